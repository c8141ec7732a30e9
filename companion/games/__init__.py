"""The log of each game, and who may act in it."""

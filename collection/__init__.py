"""The catalogue and what you own."""

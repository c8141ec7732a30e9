"""Computer seats in stored games, hints, and games that are played on screen."""

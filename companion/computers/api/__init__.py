"""The REST routes of computer seats, hints and games on screen."""

"""The REST routes of games."""

"""The REST routes of catalogue."""

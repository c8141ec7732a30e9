"""The REST routes of photos."""

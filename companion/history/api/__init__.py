"""The REST routes of history."""

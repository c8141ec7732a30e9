"""The REST routes of trades."""

"""The REST routes of table."""

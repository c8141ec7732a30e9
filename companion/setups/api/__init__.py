"""The REST routes of setups."""

"""The REST routes of holdings."""

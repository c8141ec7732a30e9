"""Comparing with a friend, trading, and the page for the card shop."""

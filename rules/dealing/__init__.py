"""Boards and opening hands from a stock of owned cards (U1 to U5). All randomness is passed in."""

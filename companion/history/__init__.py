"""Past games and records."""

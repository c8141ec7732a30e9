"""Setups and games."""

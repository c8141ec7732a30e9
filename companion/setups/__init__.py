"""Dealt boards and hands, and getting them onto the table."""

"""Backups: one zip that holds every table as JSON lines, so that it fits either database, and every file."""

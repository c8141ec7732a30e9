"""All that the table screen shows, worked out here so that the browser holds no rules."""

from rules.screen.table import Screen, screen_of

__all__ = ["Screen", "screen_of"]

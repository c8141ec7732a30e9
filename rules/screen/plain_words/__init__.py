"""A card's effects as a player would say them, made from its data."""

from rules.screen.plain_words.folding import Reading, reading_of
from rules.screen.plain_words.lines import describe, describe_effect, describe_play

__all__ = ["Reading", "describe", "describe_effect", "describe_play", "reading_of"]

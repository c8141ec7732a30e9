"""Comparing words, and putting them into sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=8192)
def fold(words: str) -> str:
    """Words without case, accents or punctuation, for comparing."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", plain))


def listed(names: Iterable[str], joiner: str = "and") -> str:
    """Joins names as a person would: "Ann, Ben and Cy"."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"

"""Comparing typed words without regard to case, accents, spacing or punctuation."""

import html
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from .outcomes import MAX_LINE

TOTAL = re.compile(r"\W*((grand|sub)[ -]?)?(totals?|totale|sum|summe|gesamt)\b|\W*(\w+ ){1,3}(sub)?total\W*$", re.I)


def fold(text: str) -> str:
    return _fold(text) if len(text) <= MAX_LINE else ""


@lru_cache(maxsize=32_768)
def _fold(text: str) -> str:
    if "â€" in text or "Ã" in text or "Â" in text:
        with suppress(UnicodeError):  # UTF-8 that a spreadsheet opened as Windows text and saved again.
            text = text.encode("cp1252").decode()
    plain = unicodedata.normalize("NFKD", html.unescape(text).replace("\u02bc", "")).casefold().replace("&", "and")
    return "".join(filter(str.isalnum, plain))


def vocabulary(spellings: dict[str, str]) -> dict[str, str]:
    """From {"meaning": "word, another word"} to a look-up by folded word, in the order given."""
    return {fold(word): meaning for meaning, words in spellings.items() for word in words.split(",")}


def is_total(text: str) -> bool:
    return len(text) <= MAX_LINE and bool(TOTAL.match(text))

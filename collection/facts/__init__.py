"""Our own model-labelled facts about the real cards, keyed by card id. docs/card-facts.md gives the format."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path

import msgspec

from rules.cards.reading import Facts


def _files() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.toml"))


@cache
def load_facts() -> dict[str, Facts]:
    """Raises ValueError, naming the file and the card, for an entry outside the vocabulary."""
    facts: dict[str, Facts] = {}
    for file in _files():
        for card, entry in tomllib.loads(file.read_text(encoding="utf-8")).items():
            if card in facts:
                raise ValueError(f"{file.name}: {card} has an entry in another file too")
            try:
                facts[card] = msgspec.convert(entry, Facts)
            except msgspec.ValidationError as fault:
                raise ValueError(f"{file.name}: {card}: {fault}") from None
    return facts


@cache
def facts_version() -> str:
    """Changes whenever a facts file does, and is much quicker than loading them."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in _files())).hexdigest()[:16]

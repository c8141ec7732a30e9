"""Tells the community list's cards, which our facts describe, from other lists' cards that share their ids."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from collection.catalogue.models import Card
from rules.words import fold


def mark(card_id: str, name: str) -> str:
    """A short digest of an id with its name. `community.txt` holds one for each card that our facts were read from."""
    return hashlib.sha256(f"{card_id} {fold(name)}".encode()).hexdigest()[:8]


@cache
def known_marks() -> frozenset[str]:
    return frozenset(Path(__file__).with_suffix(".txt").read_text(encoding="ascii").split())


def recognised(cards: Sequence[Card]) -> set[str]:
    """The ids of the cards that we know, and of all others in a set that we mostly know, such as a renamed one."""
    known = {card.pk for card in cards if mark(card.pk, card.name) in known_marks()}
    lead: Counter[str] = Counter()
    for card in cards:
        lead[card.set] += 1 if card.pk in known else -1
    return known | {card.pk for card in cards if lead[card.set] > 0}

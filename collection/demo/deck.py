"""Reads the demo cards from cards/*.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from rules.cards.card import Card
from rules.cards.reading import Facts, Printed, read_card
from rules.cards.stats import Stat

SET_NAME = "Starter"

Pattern = Literal["rays", "dots", "stripes", "checks", "sparkles", "clouds", "split"]


class Art(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the art window shows: a patterned sky, then drawings from back to front."""

    sky: tuple[str, str]
    pattern: Pattern
    parts: tuple[str, ...]
    colours: dict[str, str] = {}


class DemoCard(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    type: str
    rarity: str
    copies: int  # How many "Try the demo" owns.
    text: str
    facts: Facts
    art: Art
    cells: dict[Stat, str] = {}
    skills: str = ""
    requirements: str = ""
    categories: str = ""
    uses: str = ""

    @property
    def printed(self) -> Printed:
        """The card as a row of a card list."""
        row = {field: getattr(self, field, "") for field in Printed.__struct_fields__}
        return msgspec.convert(row | self.cells, Printed)

    @property
    def definition(self) -> Card:
        return read_card(self.printed, self.facts)


@cache
def demo_cards() -> tuple[DemoCard, ...]:
    """Every demo card, in order of id."""
    entries: dict[str, dict[str, Any]] = {}
    for path in Path(__file__).with_name("cards").glob("*.toml"):
        entries |= tomllib.loads(path.read_text(encoding="utf-8"))
    return tuple(
        # The text of a demo card says only what its effects do, so each is fully computed.
        msgspec.convert({**entry, "id": card_id, "facts": {"automation": "full", **entry["facts"]}}, DemoCard)
        for card_id, entry in sorted(entries.items())
    )

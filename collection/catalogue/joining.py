"""Joins what is known about a card. A member's edit wins over our facts, and our facts win over the list."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.urls import reverse

from collection.catalogue.merging import first_facts, merged
from collection.catalogue.models import CELLS, HEADINGS, Card, Edit
from rules.cards import card as cards
from rules.cards.card import Automation, CardType, Gender
from rules.cards.reading import Facts, Printed, read_card
from rules.cards.stats import STATS

logger = logging.getLogger(__name__)

# The facts that stand in for cells of the list.
CORRECTIONS = ("type", "cells", "skills", "categories", "requires", "uses")
LISTS = ("effects", "plays", "befalls")
RARITIES = ("Common", "Uncommon", "Rare", "Ultra Rare", "Promotional")
_RARITY_WORDS = {rarity.casefold(): rarity for rarity in RARITIES}


@dataclass(frozen=True, eq=False)
class Entry:
    """A card as one member sees it."""

    id: str
    source: str
    listed: Mapping[str, str]  # The cells exactly as the list gives them.
    cells: Mapping[str, str]  # The same after corrections and edits, with every standard column present.
    facts: Facts  # What is known beyond the cells.
    definition: cards.Card
    scan: str = ""
    thumbnail: str = ""
    edited: bool = False
    own_scan: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.definition.name

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Its name, other spellings, and for a Combat card each half and both halves in either order."""
        names = [self.name, self.listed["name"], *self.definition.other_names]
        if self.definition.type is CardType.COMBAT:
            for halves in [[half.strip() for half in name.split(" / ")] for name in names]:
                names += [*halves, " / ".join(reversed(halves))]
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def set(self) -> str:
        return self.cells["set"]

    @property
    def set_name(self) -> str:
        return self.set.replace("_", " ")

    @property
    def rarity(self) -> str:
        return _RARITY_WORDS.get(self.cells["rarity"].casefold(), self.cells["rarity"])

    @property
    def type(self) -> str:
        """The card list's word. A type that the rules do not know keeps its word, and plays as an Item."""
        return known_type(self.cells["type"]) or self.cells["type"] or CardType.ITEM.value

    @property
    def tone(self) -> str:
        """The name of its colour and icon."""
        return "haven" if self.definition.type is CardType.HAVEN else self.definition.type.family

    @property
    def gender(self) -> Gender | None:
        return self.definition.gender

    @property
    def series(self) -> tuple[str, ...]:
        return self.definition.series

    @property
    def automation(self) -> Automation:
        return self.definition.automation

    @property
    def stats(self) -> dict[str, str]:
        """The stat cells that are not blank, as printed."""
        return {stat: self.cells[stat] for stat in STATS if self.cells[stat]}

    @cached_property
    def url(self) -> str:
        return reverse("catalogue:card", args=[self.id])

    @cached_property
    def face_url(self) -> str:
        """Empty for a card with no picture, as `thumbnail_url` is."""
        return self.scan and f"{reverse('catalogue:face', args=[self.id])}?v={self.face_version}"

    @cached_property
    def thumbnail_url(self) -> str:
        return self.scan and f"{reverse('catalogue:thumbnail', args=[self.id])}?v={self.face_version}"

    @property
    def face_version(self) -> str:
        """Changes when the picture does."""
        return Path(self.scan).stem[:12]

    @property
    def face_path(self) -> Path | None:
        return Path(settings.MEDIA_ROOT, self.scan) if self.scan else None

    @property
    def thumbnail_path(self) -> Path | None:
        return Path(settings.MEDIA_ROOT, self.thumbnail) if self.thumbnail else None


def known_type(word: str) -> str | None:
    try:
        return CardType.named(word).value
    except ValueError:
        return None


def join(card: Card, ours: Facts | None = None) -> Entry:
    """A stored card with our facts about it, or else with those that it came with."""
    facts = ours or _layered(Facts(), card.facts, card.pk)
    cells = dict.fromkeys((*HEADINGS, *CELLS), "") | card.row | _corrections(facts)
    # Corrections now live in the cells, where an edit can replace them one by one.
    facts = msgspec.structs.replace(facts, **dict.fromkeys(CORRECTIONS))
    definition = _read(card.pk, cells, facts)
    return Entry(card.pk, card.source, card.row, cells, facts, definition, *_face(card))


def with_edit(entry: Entry, edit: Edit) -> Entry:
    cells = {**entry.cells, **edit.cells}
    stated = brought_up_to_date(entry, edit)
    facts = _layered(entry.facts, stated, entry.id)
    if facts.automation == "full" and "automation" not in stated and outruns_effects(entry, edit.cells):
        facts = msgspec.structs.replace(facts, automation="partial")
    return Entry(
        entry.id,
        entry.source,
        entry.listed,
        cells,
        facts,
        _read(entry.id, cells, facts),
        *(_face(edit) if edit.scan else (entry.scan, entry.thumbnail)),
        edited=bool(edit.cells or edit.facts),
        own_scan=bool(edit.scan),
    )


def brought_up_to_date(entry: Entry, edit: Edit) -> dict[str, Any]:
    """Gives an edit's facts with our newer effects in place of those that the member left alone."""
    stated, lists = dict(edit.facts), [name for name in LISTS if edit.facts.get(name) is not None]
    first = {} if edit.based_on or not (stated and entry.facts.automation) else first_facts().get(entry.id, {})
    based_on = edit.based_on or first
    if not based_on:
        return stated

    def as_read(facts: Mapping[str, Any]) -> dict[str, Any]:
        given = msgspec.convert({"automation": "full", **{name: facts.get(name, []) for name in lists}}, Facts)
        return lists_of(_read(entry.id, entry.cells, given))

    try:
        base, theirs, ours = as_read(based_on), as_read(stated), lists_of(entry.definition)
    except msgspec.ValidationError:
        return stated  # `_layered` reports it.
    stated |= {name: merged(base[name], theirs[name], ours[name]) for name in lists}
    if first and theirs == base and stated.get("automation") == first["automation"] and not edit.cells:
        del stated["automation"]  # Version 1 stored the mark with any change of a limit.
    elif stated.get("automation") == "reminder" and any(stated[name] != theirs[name] for name in lists):
        stated["automation"] = "partial"
    return stated


def lists_of(card: cards.Card) -> dict[str, Any]:
    """Gives a card's effects and plays as JSON has them."""
    return {name: msgspec.json.decode(msgspec.json.encode(getattr(card, name))) for name in LISTS}


def outruns_effects(entry: Entry, changed: Mapping[str, str]) -> bool:
    """Whether an edit changed words or bonuses that the card's effects were read from."""
    has_own_stats = entry.definition.type.family in ("character", "disaster", "location")
    return not changed.keys().isdisjoint(("text", "type", *(() if has_own_stats else STATS)))


def _corrections(facts: Facts) -> dict[str, str]:
    corrected = {
        "type": facts.type and facts.type.value,
        "skills": None if facts.skills is None else ", ".join(facts.skills),
        "categories": None if facts.categories is None else ", ".join(facts.categories),
        "requirements": facts.requires,
        "uses": None if facts.uses is None else str(facts.uses),
    }
    return {column: cell for column, cell in (*corrected.items(), *(facts.cells or {}).items()) if cell is not None}


def _layered(below: Facts, stored: Mapping[str, Any], card_id: str) -> Facts:
    """Stored facts over others. A stored null takes the fact below away."""
    if not stored:
        return below
    try:
        return msgspec.convert({**msgspec.to_builtins(below), **stored}, Facts)
    except msgspec.ValidationError as fault:
        # One unreadable card must not take the catalogue down. What is stored stays as it is.
        logger.warning("The stored effects of %s are ignored: %s", card_id, fault)
        return below


def _read(card_id: str, cells: Mapping[str, str], facts: Facts) -> cards.Card:
    kind = known_type(cells["type"]) or CardType.ITEM.value
    return read_card(Printed(card_id, cells["name"], kind, **{column: cells[column] for column in CELLS}), facts)


def _face(row: Card | Edit) -> tuple[str, str]:
    return row.scan.name or "", row.thumbnail.name or ""

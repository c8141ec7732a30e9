"""Loads a card list: pictures first, then every card in one short transaction.

So a list appears whole or not at all, and a load that was cut short resumes with the pictures it had not made yet.
"""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.db import transaction
from rapidfuzz import fuzz

from collection.catalogue import faces
from collection.catalogue.download import download
from collection.catalogue.errors import CatalogueError
from collection.catalogue.joining import known_type
from collection.catalogue.lackey import Row
from collection.catalogue.models import CUSTOM_PREFIX, HEADINGS, ID_LENGTH, Back, Card, Revision
from collection.catalogue.plugins import Plugin, open_plugin
from collection.pictures import PictureError
from rules.words import fold, listed, plural

Progress = Callable[[int, int, str], None]
"""Is told how much is done, out of how much, and of what."""

_STORED = (*HEADINGS, "cells", "facts", "scan", "thumbnail")
_SAME_NAME = 70  # Per cent alike. A corrected spelling is well above this, and another card's name well below.


def quietly(done: int, total: int, doing: str) -> None:
    """Progress that nobody watches."""


@dataclass
class Loaded:
    cards: int = 0
    added: int = 0
    updated: int = 0
    scans: int = 0
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = f"{plural(self.cards, 'card')} and {plural(self.scans, 'scan')}"
        return f"Loaded {counts}: {self.added} new, {self.updated} updated."


def load_address(address: str, progress: Progress = quietly) -> Loaded:
    with tempfile.TemporaryDirectory(prefix="animayhem-") as folder:
        file = Path(folder, "download")
        download(address, file, lambda done, total: progress(done // 1024, total // 1024, "Downloading the card list"))
        try:
            return load_list(file, progress)
        except CatalogueError as error:
            advice = "Try again, or fetch the zip in a browser and load that file."
            raise CatalogueError(f"What was downloaded cannot be loaded. {error} {advice}") from error


def load_list(path: Path, progress: Progress = quietly) -> Loaded:
    """Add or update the cards of a folder, a zip or a bare list. No card is ever removed, and no edit is touched."""
    loaded = Loaded()
    with open_plugin(path) as plugin:
        cards = _cards_of(plugin.rows, loaded)
        _store_faces(plugin, cards, loaded, progress)
        backs = _store_backs(plugin)
    with transaction.atomic():
        save_shared(cards, loaded)
        Back.objects.bulk_create(backs, update_conflicts=True, update_fields=["scan"], unique_fields=["name"])
    return loaded


@transaction.atomic
def save_shared(cards: Sequence[Card], loaded: Loaded) -> None:
    """Write those of these cards that are new or differ. A card that comes with no picture keeps the one it has."""
    stored = {card.pk: card for card in Card.objects.filter(owner=None)}
    changed, replaced = [], []
    for card in cards:
        before = stored.get(card.pk)
        if before and before.source != card.source:
            raise CatalogueError(f"The id {card.pk} is taken by {before.name}, a {before.source} card.")
        if before and not card.scan:
            card.scan, card.thumbnail = faces.Face.of(before)
        if not before or any(getattr(before, name) != getattr(card, name) for name in _STORED):
            changed.append(card)
        if before and before.scan != card.scan:
            replaced.append(faces.Face.of(before))
    if changed:
        Card.objects.bulk_create(changed, 500, update_conflicts=True, update_fields=_STORED, unique_fields=["id"])
        Revision.touch_cards(None)
        faces.discard(replaced)
    loaded.cards, loaded.scans = len(cards), sum(bool(card.scan) for card in cards)
    loaded.updated = sum(card.pk in stored for card in changed)
    loaded.added = len(changed) - loaded.updated


def _cards_of(rows: Sequence[Row], loaded: Loaded) -> list[Card]:
    stored = {card.pk: card for card in Card.objects.only("source", "name", "set")}
    cards: dict[str, Card] = {}
    moved = []
    for row in rows:
        card = Card(id=row.id)
        if row.set_apart().id in stored or not _may_take(row, stored):
            card.id = row.set_apart().id
            moved.append(f"{row.get('name')} (now {card.id})")
        if card.id in cards or (card.id in stored and stored[card.id].source != Card.Source.LIST):
            raise CatalogueError(f"Line {row.line} of the card list needs the id {card.id}, which another card has.")
        card.write_row(row.cells)
        cards[card.id] = card
    _warn(loaded, "Another list's cards have the same ids, so these got ids of their own", moved)
    strange = sorted({card.type or "(blank)" for card in cards.values() if not known_type(card.type)})
    _warn(loaded, "These types are not Ani-Mayhem's, so their cards play as Items", strange)
    return list(cards.values())


def _may_take(row: Row, stored: Mapping[str, Card]) -> bool:
    """Whether a row's id is free or already its own. Copies that people own must never turn into another card."""
    card = stored.get(row.id)
    if card is None:
        return not row.id.startswith(CUSTOM_PREFIX)
    same = fold(card.set) == fold(row.get("set")) or fuzz.ratio(fold(card.name), fold(row.get("name"))) >= _SAME_NAME
    return same and card.source == Card.Source.LIST


def _store_faces(plugin: Plugin, cards: Sequence[Card], loaded: Loaded, progress: Progress) -> None:
    missing, unreadable = [], []
    for done, (row, card) in enumerate(zip(plugin.rows, cards, strict=True)):
        progress(done, len(cards), "Making thumbnails")
        if (scan := plugin.scan_of(row)) is None:
            missing.append(card.name)
            continue
        try:
            card.scan, card.thumbnail = faces.store_shared_face(scan)
        except PictureError:
            unreadable.append(f"{card.name} ({row.picture})")
    _warn(loaded, "No scan came with these cards", missing)
    _warn(loaded, "These cards' scans are damaged or too large, and were left out", unreadable)
    progress(len(cards), len(cards), "Saving the cards")


def _store_backs(plugin: Plugin) -> list[Back]:
    backs = {}
    for name, scan in plugin.backs().items():
        try:
            backs[name[:ID_LENGTH]] = faces.store_back(scan)
        except PictureError:
            continue  # A back only helps to read photos; the list is whole without it.
    return [Back(name=name, scan=scan) for name, scan in backs.items()]


def _warn(loaded: Loaded, problem: str, names: Sequence[str]) -> None:
    if names:
        shown = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"]
        loaded.warnings.append(f"{problem}: {listed(shown)}.")

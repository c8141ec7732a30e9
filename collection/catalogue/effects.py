"""Changes a card's effects one piece at a time, as the effects page does."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, get_args

import msgspec

from collection.catalogue import editing
from collection.catalogue.entries import Entry
from collection.catalogue.errors import CatalogueError
from collection.catalogue.joining import LISTS
from collection.holdings import ledger
from collection.members import Member
from rules.cards.card import Automation, Card
from rules.cards.effects import KINDS, BaseEffect, Become, Either, Lasting, Option
from rules.cards.plays import Play

STALE = "This card's effects have changed since the page was opened. Here they are as they stand."

Piece = BaseEffect | Play | Option


@dataclass(frozen=True)
class Spot:
    """Where a piece is: "effects-0", "plays-1", or inside those, "plays-1-0". "new" stands after the last."""

    within: str
    path: tuple[int, ...]  # The pieces that it is inside, from the outermost.
    position: int | None

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = re.fullmatch(r"(effects|plays|befalls)((?:-[0-9]{1,2}){0,12})-([0-9]{1,2}|new)", text)
        if not found:
            return None
        return cls(found[1], tuple(map(int, found[2].split("-")[1:])), None if found[3] == "new" else int(found[3]))

    def kinds(self, card: Card) -> Mapping[str, type[Piece]]:
        """The kinds of piece that may stand here."""
        holder = self._holder(card)
        if isinstance(holder, Either):
            return {"": Option}
        if holder is None and self.within != "effects":
            return {"": Play}
        lasting = holder is None or isinstance(holder, Become)
        return {name: kind for name, kind in KINDS.items() if not lasting or kind in get_args(Lasting)}

    def piece_of(self, card: Card) -> Piece | None:
        """What is here now, or None at the end of a list. Raises IndexError if the card has no such place."""
        pieces = self.pieces(card)
        return None if self.position is None else pieces[self.position]

    def pieces(self, card: Card) -> tuple[Piece, ...]:
        """The list that it is in."""
        holder = self._holder(card)
        pieces = getattr(card, self.within) if holder is None else inside(holder)
        if pieces is None:
            raise IndexError(self)
        return pieces

    def _holder(self, card: Card) -> Piece | None:
        return Spot(self.within, self.path[:-1], self.path[-1]).piece_of(card) if self.path else None


def inside(piece: Piece) -> tuple[Piece, ...] | None:
    """Gives a piece's steps or options, or None if it is of a kind that has none."""
    return piece.options if isinstance(piece, Either) else getattr(piece, "effects", None)


def version_of(card: Card) -> str:
    """Spots are positions, so a form must know that the lists are still the ones it showed."""
    return hashlib.sha256(msgspec.json.encode([getattr(card, name) for name in LISTS])).hexdigest()[:16]


def behaviour_of(card: Card) -> dict[str, Any]:
    """What a card does, spelled out. Stating any of it stops the rest being read from the cells, so it goes as one."""
    return {name: editing.plain(getattr(card, name)) for name in (*LISTS, "energy", "automation")}


def put(member: Member, card_id: str, spot: Spot, piece: Piece | None, version: str) -> Entry:
    """Put a piece at a spot, or with None take out what is there."""
    with ledger.locked(member.pk):
        card = editing.entry_of(member, card_id).definition
        if version != version_of(card):
            raise CatalogueError(STALE)
        facts = behaviour_of(card)
        pieces = facts[spot.within]
        for place in spot.path:
            pieces = pieces[place].get("options") or pieces[place].setdefault("effects", [])
        if piece is None and isinstance(spot.piece_of(card), Option) and len(pieces) == 2:
            raise CatalogueError("A choice needs two options. Remove the choice itself instead.")
        at = len(pieces) if spot.position is None else spot.position
        pieces[at : at + 1] = [] if piece is None else [editing.plain(piece)]
        if facts == behaviour_of(card):
            return editing.entry_of(member, card_id)
        return editing.change_card(member, card_id, {}, facts | {"automation": _safe_mark(card, facts)})


def set_limits(member: Member, card_id: str, limits: dict[str, Any]) -> None:
    """Set a card's mark, its duration and the like."""
    with ledger.locked(member.pk):
        entry = editing.entry_of(member, card_id)
        card = entry.definition
        if changed := {name: value for name, value in limits.items() if value != getattr(card, name)}:
            read_from_cells = behaviour_of(card) if entry.facts.automation is None else {}
            editing.change_card(member, card_id, {}, read_from_cells | changed)


def _safe_mark(card: Card, facts: dict[str, Any]) -> Automation:
    """Only the member can tell whether changed effects still cover all of the text."""
    if not card.text.strip():
        return "partial" if card.automation != "full" else "full"
    computes = facts["effects"] or any(play.get("effects") for play in facts["plays"] + facts["befalls"])
    return "partial" if computes else "reminder"

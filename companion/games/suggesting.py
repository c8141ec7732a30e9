"""Naming a card at the table: type-ahead and look-up."""

from collections import Counter
from collections.abc import Collection
from typing import Any

import msgspec
from django.urls import reverse

from collection import shelf
from companion.games.access import Visit
from rules.cards.card import Card
from rules.cards.stats import Value
from rules.screen.plain_words import describe, reading_of
from rules.state.game import Game

MATCHES = 12
MAX_OFFERED = 300


class Dealt(Value, frozen=True):
    """Which cards a setup left face down, in no order."""

    board: tuple[str, ...] = ()
    draw_pile: tuple[str, ...] = ()
    hands: tuple[str, ...] = ()  # Never offered, only told apart from what is drawn later.


def suggestions(
    visit: Visit, text: str, families: Collection[str] = (), *, drawing: bool = False
) -> list[dict[str, Any]]:
    """This game's unseen cards, then owned ones, then all. With no text, only the first of those, by name."""
    seen, owner = visit.sheets.game, visit.game.owner
    deal = _deal_known_to(visit)
    unseen = unseen_cards(visit, drawing=drawing)
    first = set(unseen) if deal.board else set(seen.cards)
    catalogue = shelf.catalogue_for(owner)
    only = {id for id, entry in catalogue.items() if entry.definition.type.family in families} if families else None
    if text.strip():
        found = shelf.suggest(owner, text, first, MATCHES, only)
    else:
        found = shelf.suggest(owner, "", unseen, MAX_OFFERED, set(unseen) if only is None else only & set(unseen))
    expected = _expected(seen, drawing=drawing)
    offered = [suggestion(visit, entry, expected=entry.id == expected) for entry in found]
    return sorted(offered, key=lambda each: not each["expected"])


def unseen_cards(visit: Visit, *, drawing: bool = False) -> Counter[str]:
    """What is still face down on the board, or in the draw pile, as far as this viewer may know."""
    seen, deal = visit.sheets.game, _deal_known_to(visit)
    if drawing:
        return _undrawn(deal, seen)
    put_back = Counter(each.card for pile in seen.piles.values() for each in pile.cards if each.card and deal.board)
    return (Counter(deal.board) - _turned_up(seen)) | put_back


def look_up(visit: Visit, card_id: str) -> dict[str, Any] | None:
    """A card as this game plays it, or else as the host's catalogue has it."""
    card = visit.sheets.game.cards.get(card_id) or shelf.definitions(visit.game.owner, [card_id]).get(card_id)
    if card is None:
        return None
    seen = visit.sheets
    reading = reading_of(card, map(seen.game.card, seen.live), draw_pile=seen.game.options.draw_pile)
    words = {"plain_words": describe(card), "reading": reading._asdict()}
    return _named(visit, card) | {"face": _face(visit, card.id), "definition": card, **words}


def _deal_known_to(visit: Visit) -> Dealt:
    """Where cards are hidden, a guest learns nothing of the deal: what is not on the board would be in a hand."""
    if not visit.game.deal or (visit.position.secretive and not visit.viewer.host):
        return Dealt()
    return msgspec.json.decode(visit.game.deal, type=Dealt)


def _turned_up(seen: Game) -> Counter[str]:
    return Counter(piece.card for piece in seen.pieces.values() if piece.found_on and piece.zone != "face_down")


def _undrawn(deal: Dealt, seen: Game) -> Counter[str]:
    held = Counter(piece.card for piece in seen.pieces.values() if not piece.found_on)
    return Counter(deal.draw_pile) - (held - Counter(deal.hands))


def _expected(seen: Game, *, drawing: bool) -> str | None:
    """The next card, if this viewer has seen it."""
    pile = seen.pile(seen.players[seen.active].at)
    cards = seen.draw_pile if drawing else pile.cards if pile else ()
    return cards[0].card if cards else None


def suggestion(visit: Visit, entry: shelf.Entry, *, expected: bool = False) -> dict[str, Any]:
    return _named(visit, entry.definition) | {"detail": entry.set_name, "expected": expected}


def _named(visit: Visit, card: Card) -> dict[str, Any]:
    thumbnail = f"{_face(visit, card.id)}?small=true"
    return {"id": card.id, "name": card.name, "type": card.type, "family": card.type.family, "thumbnail": thumbnail}


def _face(visit: Visit, card_id: str) -> str:
    return reverse("game-face", args=[visit.game.pk, card_id])

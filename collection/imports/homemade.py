"""Home-made cards in an export. A cell describes the card, so that any catalogue can make it again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from collection.catalogue import editing
from collection.catalogue.errors import CatalogueError
from collection.catalogue.models import Card
from collection.holdings.copies import ChangeRefused
from collection.members import Member

from .reading.outcomes import Outcome


class Description(msgspec.Struct):
    cells: dict[str, str]
    facts: dict[str, Any] = {}


def descriptions(member: Member) -> dict[str, str]:
    """The cell for each of a member's own cards, by id."""
    return {card.pk: _cell({"cells": card.row, "facts": card.facts}) for card in Card.objects.filter(owner=member)}


def _cell(description: object) -> str:
    return json.dumps(description, sort_keys=True)


def recognise(member: Member, outcomes: Sequence[Outcome]) -> None:
    """Point rows at the cards that an earlier import made from the same description."""
    if described := [outcome for outcome in outcomes if outcome.homemade]:
        known = {cell: card_id for card_id, cell in descriptions(member).items()}
        for outcome in described:
            if outcome.homemade in known:
                outcome.card, outcome.homemade = known[outcome.homemade], ""


@contextmanager
def made(member: Member, outcomes: Sequence[Outcome]) -> Iterator[None]:
    """Make the cards that rows describe, and point the rows at them. They go again if the import fails."""
    recognise(member, outcomes)
    new: dict[str, Card] = {}
    try:
        for outcome in outcomes:
            if outcome.card and outcome.homemade:
                if outcome.homemade not in new:
                    new[outcome.homemade] = _make(member, outcome)
                outcome.card = new[outcome.homemade].pk
        yield
    except Exception:
        for card in new.values():
            card.delete()
        raise


def _make(member: Member, outcome: Outcome) -> Card:
    try:
        described = msgspec.json.decode(outcome.homemade, type=Description)
        return editing.add_card(member, described.cells, facts=described.facts)
    except (msgspec.MsgspecError, RecursionError, CatalogueError) as error:
        raise ChangeRefused(f"{outcome.where} describes a home-made card that cannot be made: {error}") from error

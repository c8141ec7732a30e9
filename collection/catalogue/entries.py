"""The catalogue as one member sees it, joined in memory and kept until its revision changes.

Our facts are joined here and never stored, so those of a new version apply as soon as it runs.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from uuid import UUID

from collection.catalogue.community import recognised
from collection.catalogue.joining import Entry, join, with_edit
from collection.catalogue.models import Card, Edit, Revision
from collection.facts import load_facts
from collection.members import Member
from rules.cards.reading import Facts
from rules.words import fold

__all__ = ["Catalogue", "Entry", "catalogue_at", "catalogue_for", "shared_catalogue"]

MEMBERS_KEPT = 32


class Catalogue(Mapping[str, Entry]):
    """Entries by id, in order of name. It never changes, so things worked out from it can be cached on its identity."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {entry.id: entry for entry in sorted(entries, key=lambda entry: (fold(entry.name), entry.id))}

    def __getitem__(self, card_id: str) -> Entry:
        return self._entries[card_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def sources(self) -> frozenset[str]:
        return frozenset(entry.source for entry in self.values())


def catalogue_for(member: Member) -> Catalogue:
    """The shared cards with this member's edits, and their own cards. One query, unless something changed."""
    shared, own, _ = Revision.tokens(member.pk)
    return catalogue_at(member.pk, shared, own)


def shared_catalogue() -> Catalogue:
    """The installation's cards, as they are before anybody's edits."""
    return _shared(Revision.tokens(0)[0])


def catalogue_at(member_id: int, shared: UUID | None, own: UUID | None) -> Catalogue:
    """For a caller that has read the revision's tokens already."""
    return _shared(shared) if own is None else _personal(member_id, shared, own)


@lru_cache(maxsize=2)
def _shared(token: UUID | None) -> Catalogue:
    cards = list(Card.objects.filter(owner=None)) if token else []
    described = recognised([card for card in cards if card.source == Card.Source.LIST])
    return Catalogue(join(card, load_facts().get(card.pk) if card.pk in described else _demo(card)) for card in cards)


def _demo(card: Card) -> Facts | None:
    """A demo card that was loaded with another text keeps the facts of that text, since its picture shows it."""
    if card.source != Card.Source.DEMO:
        return None
    from collection.demo import demo_cards  # It is slow to import, and most catalogues do without.

    return next((demo.facts for demo in demo_cards() if (demo.id, demo.text) == (card.pk, card.row.get("text"))), None)


@lru_cache(maxsize=MEMBERS_KEPT)
def _personal(member_id: int, shared: UUID | None, own: UUID) -> Catalogue:
    entries = dict(_shared(shared))
    entries |= {card.pk: join(card) for card in Card.objects.filter(owner=member_id)}
    for edit in Edit.objects.filter(owner=member_id):
        if edit.card_id in entries:  # A list may have been loaded since the token was read.
            entries[edit.card_id] = with_edit(entries[edit.card_id], edit)
    return Catalogue(entries.values())

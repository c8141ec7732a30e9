"""A member's real cards or their demo cards, never both at once."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from collection.catalogue.entries import Catalogue, Entry, catalogue_for
from collection.catalogue.models import Card
from collection.members import Member
from collection.search.filters import combined
from collection.search.finding import search

from .counts import totals
from .models import Holding


@dataclass(frozen=True)
class Scope:
    owner: Member
    catalogue: Catalogue
    demo: bool
    owned: dict[str, int]
    """Copies by card id, for the owned cards in scope."""
    copies_outside: int

    @cached_property
    def cards(self) -> list[Entry]:
        """Every card in scope, owned or not, by name."""
        return [card for card in self.catalogue.values() if (card.source == Card.Source.DEMO) == self.demo]

    def search(self, query: str, sort: str = "name") -> list[Entry]:
        """Raises QueryError. A search leaves demo cards out unless it asks for them, so here it asks."""
        found = list(search(self.owner, query, sort))
        if self.demo and not any(card.source == Card.Source.DEMO for card in found):
            found += search(self.owner, combined(query, ["is:demo"]), sort)
        return found

    @property
    def holdings(self) -> QuerySet[Holding]:
        holdings = Holding.objects.filter(owner=self.owner)
        if not self.copies_outside:
            return holdings
        demo = {"card__source": Card.Source.DEMO}
        return holdings.filter(**demo) if self.demo else holdings.exclude(**demo)


def scope_of(owner: Member, demo: bool | None = None) -> Scope:
    """Unless `demo` says which, demo cards stand in only for somebody who has nothing else."""
    counts = list(totals(owner).values_list("card", "quantity"))
    catalogue = catalogue_for(owner)
    owned: dict[bool, dict[str, int]] = {True: {}, False: {}}
    for card_id, quantity in counts:
        if card := catalogue.get(card_id):
            owned[card.source == Card.Source.DEMO][card_id] = quantity
    if demo is None:
        demo = not owned[False] and (bool(owned[True]) or catalogue.sources == {Card.Source.DEMO})
    return Scope(owner, catalogue, demo, owned[demo], sum(owned[not demo].values()))

"""What one member's searches run over: their catalogue and their copies, each cached until its revision changes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from uuid import UUID

import numpy as np

from collection.catalogue.entries import MEMBERS_KEPT, Catalogue, Entry, catalogue_at
from collection.catalogue.models import Revision
from collection.holdings.models import Holding, Place, Total
from collection.members import Member
from collection.search.index import Numbers, index_of
from collection.search.names import Mask


class Viewpoint:
    """Copies are read only when a search asks about them."""

    def __init__(self, member_id: int, catalogue: Catalogue) -> None:
        self.member_id, self.catalogue, self.index = member_id, catalogue, index_of(catalogue)
        self._kept_in: dict[int, Mask] = {}

    @cached_property
    def owned(self) -> Numbers:
        owned = np.zeros(self.index.size)
        totals = dict(Total.objects.filter(owner=self.member_id, quantity__gt=0).values_list("card", "quantity"))
        if totals:
            owned[:] = [totals.get(card_id, 0) for card_id in self.index.positions]
        return owned

    def owned_of(self, entries: Iterable[Entry]) -> dict[str, int]:
        """The copies of a page of cards. A long list is cheaper to answer from the whole collection."""
        ids = [entry.id for entry in entries]
        if len(ids) > 500 or "owned" in vars(self):
            return {card_id: int(self.owned[self.index.positions[card_id]]) for card_id in ids}
        totals = Total.objects.filter(owner=self.member_id, card__in=ids).values_list("card", "quantity")
        return dict.fromkeys(ids, 0) | dict(totals)

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(Place.objects.filter(owner=self.member_id).values_list("name", "pk"))

    def kept_in(self, names: Iterable[str]) -> Mask:
        wanted = {self.places[name] for name in names}
        if unread := wanted - self._kept_in.keys():
            cards = defaultdict(list)
            for place, card in Holding.objects.filter(place__in=unread).values_list("place", "card").distinct():
                cards[place].append(card)
            self._kept_in |= {place: self.index.mask(cards[place]) for place in unread}
        return self.any_of(self._kept_in[place] for place in wanted)

    @cached_property
    def tags(self) -> dict[str, Mask]:
        cards = defaultdict(list)
        tagged = Holding.objects.filter(owner=self.member_id).exclude(tags="")
        for tags, card in tagged.values_list("tags", "card").distinct():
            for tag in tags.split(", "):
                cards[tag].append(card)
        return {tag: self.index.mask(ids) for tag, ids in cards.items()}

    def any_of(self, masks: Iterable[Mask]) -> Mask:
        found = self.index.mask(())
        for mask in masks:
            found |= mask
        return found

    def collects_list_cards(self) -> bool:
        return bool((self.index.marked("list") & (self.owned > 0)).any())


def viewpoint_of(member: Member) -> Viewpoint:
    shared, own, copies = Revision.tokens(member.pk)
    return _viewpoint(member.pk, catalogue_at(member.pk, shared, own), copies)


@lru_cache(maxsize=MEMBERS_KEPT)
def _viewpoint(member_id: int, catalogue: Catalogue, copies: UUID | None) -> Viewpoint:
    return Viewpoint(member_id, catalogue)

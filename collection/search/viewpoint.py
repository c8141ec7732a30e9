"""What one member's searches run over: their catalogue and their copies, each cached until its revision changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from uuid import UUID

import numpy as np

from collection.catalogue.entries import MEMBERS_KEPT, Catalogue, Entry, catalogue_at
from collection.catalogue.models import Revision
from collection.holdings.models import Holding, Place, Total
from collection.members import Member
from collection.search.index import Numbers, Positions, index_of
from collection.search.text import Mask

FEW = 120  # Up to here, asking about some cards is cheaper than reading the whole collection.


class Viewpoint:
    """Copies are read only when a search asks about them."""

    def __init__(self, member_id: int, catalogue: Catalogue) -> None:
        self.member_id, self.catalogue, self.index = member_id, catalogue, index_of(catalogue)
        self._owned = np.full(self.index.size, np.nan)  # NaN: not read yet.
        self._kept_in: dict[int, Mask] = {}

    @property
    def owned(self) -> Numbers:
        """The copies of every card."""
        if np.isnan(self._owned).any():
            self._read_owned(np.arange(self.index.size))
        return self._owned

    def owned_at(self, positions: Positions) -> Numbers:
        if np.isnan(self._owned[positions]).any():
            self._read_owned(positions if len(positions) <= FEW else np.arange(self.index.size))
        return self._owned[positions]

    def with_owned(self, entries: Sequence[Entry]) -> list[tuple[Entry, int]]:
        positions = np.array([self.index.positions[entry.id] for entry in entries], np.intp)
        return list(zip(entries, map(int, self.owned_at(positions).tolist()), strict=True))

    def _read_owned(self, positions: Positions) -> None:
        ids = [self.index.entries[position].id for position in positions.tolist()]
        totals = Total.objects.filter(owner=self.member_id, quantity__gt=0)
        owned = dict((totals.filter(card__in=ids) if len(ids) <= FEW else totals).values_list("card", "quantity"))
        self._owned[positions] = [owned.get(card_id, 0) for card_id in ids]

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

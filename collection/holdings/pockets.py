"""Putting copies in a binder's pockets. A pocket holds copies of one card."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from collection.catalogue.models import Card

from .copies import ChangeRefused, Copies
from .models import MAX_PAGE, Holding, Place

Pocket = tuple[int, int]
"""A page, and a pocket on it."""


class Clash(NamedTuple):
    """Copies that were meant for a pocket which holds another card."""

    at: int
    """Their position among those that were to be put away."""
    message: str


class Pocketed(NamedTuple):
    copies: list[Copies]
    clashes: list[Clash]


class Binder:
    """Which cards are in which pocket, counting those that are about to be put there."""

    def __init__(self, place: Place, *, emptied: bool = False, leaving: Iterable[int] = ()) -> None:
        self.place = place
        self.present: dict[Pocket, set[str]] = defaultdict(set)
        self.arrived: dict[Pocket, str] = {}
        self._free: dict[int | None, Iterator[Pocket]] = {}
        gone = set(leaving)
        filled = Holding.objects.filter(place=place, page__isnull=False, pocket__isnull=False)
        for pk, page, pocket, card_id in [] if emptied else filled.values_list("pk", "page", "pocket", "card"):
            if pk not in gone:
                self.present[page or 0, pocket or 0].add(card_id)

    def empty_pockets(self, page: int | None = None) -> Iterator[Pocket]:
        """In order, from the start of `page`, or else from after the last that is filled."""
        size = self.place.pockets
        last_page, last_pocket = max([*self.present, *self.arrived], default=(1, 0))
        for index in count((last_page - 1) * size + min(last_pocket, size) if page is None else (page - 1) * size):
            pocket = index // size + 1, index % size + 1
            if pocket[0] > MAX_PAGE:
                raise ChangeRefused(f"{self.place} is full: a binder has at most {MAX_PAGE:,} pages.")
            if pocket not in self.present and pocket not in self.arrived:
                yield pocket

    def take_next(self, card_id: str, page: int | None = None) -> Pocket:
        if page not in self._free:
            self._free[page] = self.empty_pockets(page)
        pocket = next(self._free[page])
        self.arrived[pocket] = card_id
        return pocket


def put_in_pockets(
    owner_id: int, arriving: Iterable[Copies], *, fill: bool = True, emptied: bool = False, leaving: Iterable[int] = ()
) -> Pocketed:
    """The same copies in the same order, as they can be stored, and the clashes to tell the member about.

    Copies whose pocket holds another card stay in the binder and on their page, with no pocket. Two arriving cards
    that name one empty pocket both get it. With `fill`, copies that name no pocket take the next empty one.
    The pockets of the holdings whose ids are in `leaving` count as empty, and with `emptied` all pockets do.
    """
    copies, leaving = list(arriving), list(leaving)
    named = {one.place_id for one in copies}
    places = Place.including_removed.filter(owner_id=owner_id, kind=Place.Kind.BINDER)
    binders = {place.pk: Binder(place, emptied=emptied, leaving=leaving) for place in places if place.pk in named}
    in_binders = [(at, one, binders[one.place_id]) for at, one in enumerate(copies) if one.place_id in binders]
    clashing = []
    for at, one, binder in in_binders:
        if one.page and one.pocket:
            there = binder.present.get((one.page, one.pocket))
            if there and one.card_id not in there:
                copies[at] = one._replace(pocket=None)
                clashing.append((at, one, binder, min(there), "has no pocket yet"))
            elif (first := binder.arrived.setdefault((one.page, one.pocket), one.card_id)) != one.card_id:
                clashing.append((at, one, binder, first, "shares it"))
    for at, one, binder in in_binders if fill else ():
        if one.pocket is None:
            page, pocket = binder.take_next(one.card_id, one.page)
            copies[at] = one._replace(page=page, pocket=pocket)
    names = dict(Card.objects.values_list("pk", "name")) if clashing else {}
    return Pocketed(
        copies,
        [
            Clash(at, f"{_holds(binder.place, one.page, one.pocket, names[other])}, so {names[one.card_id]} {result}.")
            for at, one, binder, other, result in clashing
        ],
    )


Filled = set[tuple[int | None, int | None, int | None, str]]
"""Place ids, pages and pockets, each with a card that is there."""


def filled_near(pockets: Filled) -> Filled:
    """What is now on the pages of these pockets."""
    pages = [page for _, page, *_ in pockets if page]
    if not pages:
        return set()
    near = Holding.objects.filter(place__in={place for place, *_ in pockets}, page__range=(min(pages), max(pages)))
    return set(near.values_list("place", "page", "pocket", "card"))


def refuse_intruders(arrived: Filled, before: Filled) -> None:
    """Raises `ChangeRefused` if a card that is new to a pocket now shares it with one that was there before."""
    new = {(place, page, pocket) for place, page, pocket, _ in arrived - before}
    contested = {filled for filled in before if filled[:3] in new}
    if stayed := contested & filled_near(contested):
        place_id, page, pocket, card_id = min(stayed)
        holds = _holds(Place.including_removed.get(pk=place_id or 0), page, pocket, Card.objects.get(pk=card_id).name)
        raise ChangeRefused(f"{holds}. Move that card first, or choose an empty pocket.")


def _holds(binder: Place, page: int | None, pocket: int | None, name: str) -> str:
    return f"{binder}, page {page}, pocket {pocket} holds {name}"

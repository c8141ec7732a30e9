"""Binders and boxes."""

from collections.abc import Iterator
from itertools import count

from django.db.models import Max

from collection.catalogue.models import Revision
from collection.members import Member

from . import ledger
from .copies import ChangeRefused, Copies, one_line, tidy
from .models import MAX_NAME, MAX_POCKETS, Change, Holding, Place


def place_name(typed: str) -> str:
    if not (name := tidy(one_line(typed), "A place's name", MAX_NAME)):
        raise ChangeRefused("Give the place a name.")
    return name


def make_place(owner: Member, name: str, kind: str = Place.Kind.BOX, pockets: int = 9) -> Place:
    name = place_name(name)
    with ledger.locked(owner.pk):
        place = Place.including_removed.filter(owner=owner, name=name, in_use=False).first() or Place(owner=owner)
        edit_place(place, name, kind, pockets)
        change = ledger.draft(owner.pk, {}, f"Made the {kind} {name}")
        change.opened_places.add(place)
        ledger.publish(change)
    place.in_use = True
    return place


def edit_place(place: Place, name: str, kind: str, pockets: int) -> Place:
    name = place_name(name)
    if not 1 <= pockets <= MAX_POCKETS:
        raise ChangeRefused(f"A page has from 1 to {MAX_POCKETS} pockets.")
    with ledger.locked(place.owner_id):
        others = Place.including_removed.filter(owner_id=place.owner_id).exclude(pk=place.pk)
        if others.filter(name__iexact=name, in_use=True).exists():
            raise ChangeRefused(f"You already have a place called {name}.")
        if place.pk and (last := place.holdings.aggregate(last=Max("pocket"))["last"] or 0) > pockets < place.pockets:
            raise ChangeRefused(f"Pocket {last} is in use, so a page needs at least {last} pockets.")
        for removed in others.filter(name=name):
            removed.name = f"{name[: MAX_NAME - 32]} (removed, {removed.pk})"
            removed.save(update_fields=["name"])
        place.name, place.kind, place.pockets = name, kind, pockets
        place.save()
        Revision.touch_copies(place.owner_id)
    return place


def remove_place(place: Place) -> Change:
    """Remove a place. Its copies stay in the collection, with no place."""
    amounts = []
    for holding in place.holdings.all():
        copies = Copies.of(holding)
        loose = copies._replace(place_id=None, page=None, pocket=None, divider="")
        amounts += [(copies, -holding.quantity), (loose, holding.quantity)]
    change = ledger.draft(place.owner_id, ledger.net(amounts), f"Removed the {place.kind} {place.name}")
    change.closed_places.add(place)
    return ledger.publish(change)


def free_pockets(binder: Place, page: int | None = None, pocket: int = 1) -> Iterator[tuple[int, int]]:
    """Empty (page, pocket) pairs in order, from the one given, or else from after the last that is filled."""
    filled = Holding.objects.filter(place=binder, page__isnull=False, pocket__isnull=False)
    taken = {((on or 1) - 1) * binder.pockets + (at or 1) - 1 for on, at in filled.values_list("page", "pocket")}
    start = max(taken, default=-1) + 1 if page is None else (page - 1) * binder.pockets + pocket - 1
    return ((index // binder.pockets + 1, index % binder.pockets + 1) for index in count(start) if index not in taken)

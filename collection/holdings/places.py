"""Binders and boxes."""

from collections.abc import Iterator
from typing import Any

from collection.members import Member

from . import changes, ledger
from .copies import ChangeRefused, one_line, tidy
from .models import MAX_NAME, Change, Holding, Place, PlaceEdit
from .pockets import Binder, Pocket


def place_name(typed: str) -> str:
    if not (name := tidy(one_line(typed), "A place's name", MAX_NAME)):
        raise ChangeRefused("Give the place a name.")
    return name


def make_place(owner: Member, name: str, kind: str = Place.Kind.BOX, pockets: int = 9) -> Place:
    name = place_name(name)
    with ledger.locked(owner.pk):
        place = Place.including_removed.filter(owner=owner, name=name, in_use=False).first() or Place(owner=owner)
        ledger.describe_place(place, name, kind, pockets)
        change = ledger.draft(owner.pk, {}, f"Made the {kind} {name}")
        change.opened_places.add(place)
        ledger.publish(change)
    place.in_use = True
    return place


def description_of(place: Place) -> dict[str, Any]:
    return {"name": place.name, "kind": place.kind, "pockets": place.pockets}


def edit_place(place: Place, name: str | None = None, kind: str | None = None, pockets: int | None = None) -> Place:
    """What is not given stays as it is."""
    given = {"name": name if name is None else place_name(name), "kind": kind, "pockets": pockets}
    with ledger.locked(place.owner_id):
        place.refresh_from_db()
        before = description_of(place)
        after = before | {field: value for field, value in given.items() if value is not None}
        if before != after:
            summary = (
                f"Changed the {after['kind']} {place}"
                if after["name"] == place.name
                else f"Renamed {place} to {after['name']}"
            )
            change = ledger.draft(place.owner_id, {}, summary, PlaceEdit.SOURCE)
            PlaceEdit.objects.create(change=change, place=place, before=before, after=after)
            ledger.publish(change)
            place.refresh_from_db()
    return place


def remove_place(place: Place, origin: changes.Origin = changes.BY_HAND) -> Change:
    """Remove a place. Its copies stay in the collection, with no place."""
    held = changes.all_of(Holding.objects.filter(place=place))
    amounts = ledger.net((copies.unplaced(), quantity) for copies, quantity in held)
    amounts.subtract(dict(held))
    summary = f"Removed the {place.kind} {place.name}"
    change = ledger.draft(
        place.owner_id, amounts, summary, origin.source, lambda done: origin.progress(done, len(amounts))
    )
    change.closed_places.add(place)
    return ledger.publish(change)


def free_pockets(binder: Place, page: int | None = None) -> Iterator[Pocket]:
    """Empty pockets in order, from the start of `page`, or else from after the last that is filled."""
    return Binder(binder).empty_pockets(page)

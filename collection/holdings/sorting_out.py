"""Changes to many copies at once, and putting copies away in order."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from collection.catalogue.entries import catalogue_for
from collection.members import Member

from . import changes, ledger
from .changes import BY_HAND, ChangeRefused, Copies, Origin, Some
from .copies import join_tags, one_line
from .counts import totals
from .lists import spare_copies, spares
from .models import Change, Condition, Holding, Place
from .places import free_pockets
from .pockets import put_in_pockets
from .scope import Scope

Edit = Callable[[Copies], Copies]
ACTIONS = {
    "move": "Move",
    "tag": "Add tags",
    "untag": "Remove tags",
    "grade": "Set the condition",
    "offer": "Offer for trade",
    "withdraw": "Stop offering",
    "remove": "Remove",
}


def act_on(
    owner: Member,
    some: Some,
    action: str,
    *,
    place: Place | None = None,
    page: int | None = None,
    divider: str = "",
    tags: Iterable[str] = (),
    condition: str = "",
    origin: Origin = BY_HAND,
) -> Change:
    """Do one of `ACTIONS` to these copies, as one change."""
    if not (some := list(some)):
        raise ChangeRefused("Choose some copies first.")
    if action == "remove":
        return changes.remove(owner, some, origin=origin)
    if action == "move" and not (place and place.is_binder):
        return changes.move(owner, some, place, divider=divider if place else "", origin=origin)
    if action == "move" and place:
        edit, summary = _pocketing(place, page), f"Moved {{}} to {place}"
    elif action in ("tag", "untag"):
        if not (named := {one_line(tag) for text in tags for tag in text.split(",")} - {""}):
            raise ChangeRefused("Type a tag first.")
        edit, summary = _retagging(named, action == "tag"), f"{action.title()}ged {{}} as {join_tags(named)}"
    elif action == "grade":
        edit = _setting(condition=condition)
        summary = f"Graded {{}} as {Condition(condition).label if condition else 'ungraded'}"
    else:
        edit = _setting(for_trade=action == "offer")
        summary = "Offered {} for trade" if action == "offer" else "Stopped offering {}"
    return changes.amend(owner, some, edit, summary=summary, origin=origin)


def _setting(**fields: Any) -> Edit:
    return lambda copies: copies._replace(**fields)


def _pocketing(binder: Place, page: int | None) -> Edit:
    """Each holding takes the next empty pocket."""
    pockets = free_pockets(binder, page)

    def pocketed(copies: Copies) -> Copies:
        on, at = next(pockets)
        return copies._replace(place_id=binder.pk, page=on, pocket=at, divider="")

    return pocketed


def _retagging(tags: set[str], adding: bool) -> Edit:
    @cache
    def after(listed: str) -> str:
        before = set(listed.split(", "))
        return join_tags(before | tags if adding else before - tags)

    return lambda copies: copies._replace(tags=after(copies.tags))


def add_in_order(owner: Member, copies: Copies, quantity: int, place: Place | None, source: str = "") -> Change:
    """Add copies. In a binder, with no pocket named, they go into the next empty one."""
    with ledger.locked(owner.pk):
        return changes.add(owner, [(_placed(copies, place), quantity)], source=source)


def revise_in_order(holding: Holding, copies: Copies, quantity: int, affected: int | None = None) -> Change:
    """As `changes.revise`. Copies that move to a binder take the next empty pocket, unless they name one.

    The page and pocket that they had in their old binder count as named only if that pocket is free in the new one.
    """
    with ledger.locked(holding.owner_id):
        if copies.place_id != holding.place_id and (place := Place.objects.filter(pk=copies.place_id or 0).first()):
            is_carried_over = (copies.page, copies.pocket) == (holding.page, holding.pocket)
            if is_carried_over and put_in_pockets(holding.owner_id, [copies], fill=False).clashes:
                copies = copies._replace(page=None, pocket=None)
            copies = _placed(copies, place)
        return changes.revise(holding, copies, quantity, affected)


def _placed(copies: Copies, place: Place | None) -> Copies:
    if place and place.is_binder and copies.pocket is None:
        page, pocket = next(free_pockets(place, copies.page))
        copies = copies._replace(page=page, pocket=pocket)
    return copies._replace(place_id=place.pk if place else None)


def own_set(owner: Member, set_key: str) -> Change:
    """Add one copy of each card of a set that is not owned yet, so saying it twice adds nothing."""
    cards = [card for card in catalogue_for(owner).values() if set_key in (card.set, card.set_name)]
    if not cards:
        raise ChangeRefused("There is no such set.")
    title = cards[0].set_name or "no set"
    with ledger.locked(owner.pk):
        owned = set(totals(owner).values_list("card", flat=True))
        if not (lacking := [(Copies(card.id), 1) for card in cards if card.id not in owned]):
            raise ChangeRefused(f"You already own every card of {title}.")
        return changes.add(owner, lacking, summary=f"Completed {title}, adding {len(lacking):,}")


def offer_spares(scope: Scope, only: Iterable[str] | None = None, origin: Origin = BY_HAND) -> Change:
    """Offer for trade the copies above the keep count, of every card or `only` of these."""
    counts = {card.id: quantity for card, quantity in spares(scope)}
    counts = counts if only is None else {card_id: counts[card_id] for card_id in only if card_id in counts}
    if not (some := [(copies, taken) for copies, taken in spare_copies(scope, counts) if not copies.for_trade]):
        raise ChangeRefused("Every spare is on your trade list already." if counts else "You have no spares.")
    return act_on(scope.owner, some, "offer", origin=origin)

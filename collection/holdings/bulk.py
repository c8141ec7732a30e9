"""Changes to all the holdings that match something. One that would keep a page waiting becomes a job."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from . import browsing, changes, places, sorting_out
from .changes import ChangeRefused, Origin
from .models import Change, Holding, Place
from .scope import Scope

AT_ONCE = 2000
"""The most holdings that are changed while a page waits."""
STALE = "Those copies have changed since the page was opened, so nothing was done. Look again."


def act_on_all(
    scope: Scope, origin: Origin, *, filters: dict[str, Any], tally: str, place: int | None, **deed: Any
) -> Change:
    """`tally` is `browsing.tally` of the holdings as the member saw them."""
    found = browsing.find_holdings(scope, **filters)
    # Only a move cares for the order, which becomes that of the pockets.
    chosen = changes.all_of(found if deed["action"] == "move" else found.order_by())
    if tally != browsing.tally(found)[1]:
        raise ChangeRefused(STALE)
    return sorting_out.act_on(scope.owner, chosen, place=_place(scope, place) if place else None, origin=origin, **deed)


def remove_place(scope: Scope, origin: Origin, *, place: int) -> Change:
    return places.remove_place(_place(scope, place), origin)


def offer_spares(scope: Scope, origin: Origin, *, cards: list[str]) -> Change:
    return sorting_out.offer_spares(scope, cards, origin)


def is_large(holdings: QuerySet[Holding]) -> bool:
    return holdings.order_by()[AT_ONCE:].exists()


def _place(scope: Scope, pk: int) -> Place:
    if place := browsing.mine(Place, scope.owner).filter(pk=pk).first():
        return place
    raise ChangeRefused("You have no such binder or box.")


DEEDS: dict[str, Callable[..., Change]] = {
    "act_on_all": act_on_all,
    "remove_place": remove_place,
    "offer_spares": offer_spares,
}

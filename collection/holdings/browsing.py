"""Finding holdings and changes. Everything of a member's is reached through `mine`."""

import operator
from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Count, Exists, Model, OuterRef, Q, QuerySet, Sum, Value
from django.db.models.functions import Concat, Lower, StrIndex

from collection.members import Member

from .copies import ChangeRefused, Copies
from .counts import in_storage_order
from .models import MAX_COPIES, Change, Entry, Holding, Place
from .scope import Scope

M = TypeVar("M", bound=Model)
NO_PLACE = 0
SORTS = {"name": "By name", "place": "By place", "quantity": "Most copies", "newest": "Newest"}


def mine(model: type[M], owner: Member) -> QuerySet[M]:
    """A member's rows, without empty holdings and removed places."""
    rows: QuerySet[M] = model.objects.filter(owner=owner)  # type: ignore[attr-defined]
    return rows


def history(owner: Member) -> QuerySet[Change]:
    return mine(Change, owner).exclude(state=Change.State.DRAFT)


def find_holdings(
    scope: Scope,
    *,
    q: str = "",
    card: str = "",
    place: int | None = None,
    condition: str = "",
    tag: str = "",
    for_trade: bool | None = None,
    sort: str = "",
) -> QuerySet[Holding]:
    """Raises QueryError for a bad `q`. Naming a card or a place asks for its copies, demo cards' too."""
    holdings = mine(Holding, scope.owner) if card or place else scope.holdings
    if q:
        holdings = holdings.filter(card__in=[entry.id for entry in scope.search(q)])
    if card:
        holdings = holdings.filter(card=card)
    if place is not None:
        holdings = holdings.filter(place=None if place == NO_PLACE else place)
    if condition:
        holdings = holdings.filter(condition=condition)
    if tag:
        position = StrIndex(Concat(Value(", "), "tags", Value(", ")), Value(f", {tag}, "))
        holdings = holdings.alias(position=position).filter(position__gt=0)
    if for_trade is not None:
        holdings = holdings.filter(for_trade=for_trade)
    if sort == "place":
        return in_storage_order(holdings)
    first = {"quantity": ["-quantity"], "newest": ["-pk"]}.get(sort, [])
    return holdings.select_related("place").order_by(*first, Lower("card__name"), "card", "pk")


def tags_in_use(owner: Member) -> list[str]:
    spellings = mine(Holding, owner).exclude(tags="").values_list("tags", flat=True).distinct()[:2000]
    return sorted({tag for tags in spellings for tag in tags.split(", ")}, key=str.casefold)


def copies_by_place(owner: Member) -> dict[int | None, int]:
    return dict(mine(Holding, owner).values_list("place").annotate(Sum("quantity")))


def places_of(owner: Member) -> QuerySet[Place]:
    return mine(Place, owner).order_by(Lower("name"))


def holdings_by_id(owner: Member, ids: Sequence[int]) -> list[Holding]:
    """In the order asked for. One that has gone, or is somebody else's, refuses them all."""
    found = mine(Holding, owner).in_bulk(ids)
    if len(found) < len(set(ids)):
        raise ChangeRefused("Some of those copies have since been moved or removed. Choose again.")
    return [found[pk] for pk in dict.fromkeys(ids)]


def tally(holdings: QuerySet[Holding]) -> tuple[int, str]:
    """The number of copies, and a mark that differs once these holdings have changed."""
    sums = holdings.aggregate(rows=Count("pk"), copies=Sum("quantity", default=0), ids=Sum("pk", default=0))
    return sums["copies"], "-".join(map(str, sums.values()))


def successor(holding: Holding) -> Holding | None:
    """The holding that has these copies now, since describing copies anew gives them another."""
    seen = set()
    while not holding.quantity and holding.pk not in seen:
        seen.add(holding.pk)
        left = Q(change__state=Change.State.DONE, copies__lt=0) | Q(change__state=Change.State.UNDONE, copies__gt=0)
        if not (taken := holding.entries.filter(left).order_by("-change_id").first()):
            return None
        given = Entry.objects.filter(
            change=taken.change_id, holding__card=holding.card_id, copies__range=_opposite(taken)
        )
        if not (takers := [entry.holding for entry in given.select_related("holding")]):
            return None
        before = Copies.of(holding)
        holding = max(takers, key=lambda taker: sum(map(operator.eq, before, Copies.of(taker))))
    return holding if holding.quantity else None


def _opposite(entry: Entry) -> tuple[int, int]:
    return (1, MAX_COPIES) if entry.copies < 0 else (-MAX_COPIES, -1)


def lately_added(owner: Member, most: int) -> list[str]:
    """Card ids, newest first. Copies that were only moved or described anew are not new."""
    takes = Exists(Entry.objects.filter(change=OuterRef("pk"), copies__lt=0))
    latest = mine(Change, owner).filter(Q(source__in=["import", "photos"]) | ~takes, state=Change.State.DONE)
    given = Entry.objects.filter(change__in=list(latest.values_list("pk", flat=True)[:most]), copies__gt=0)
    return list(
        dict.fromkeys(given.order_by("-change_id", "-holding_id").values_list("holding__card", flat=True)[:most])
    )


def entries_of(change: Change) -> QuerySet[Entry]:
    return change.entries.select_related("holding__place").order_by(
        "holding__card__name", "holding__card", "copies", "pk"
    )

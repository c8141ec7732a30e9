"""Finding holdings and changes. Everything of a member's is reached through `mine`."""

from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet, Sum, Value
from django.db.models.functions import Concat, Lower, StrIndex

from collection.members import Member
from collection.search.finding import search

from .copies import ChangeRefused
from .counts import in_storage_order
from .models import Change, Entry, Holding, Place
from .scope import Scope

M = TypeVar("M", bound=Model)
NO_PLACE = 0
SORTS = {"name": "By name", "place": "By place", "quantity": "Most copies", "newest": "Newest"}


def mine(model: type[M], owner: Member) -> QuerySet[M]:
    return model._default_manager.filter(owner=owner)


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
        found = [*search(scope.owner, q)]
        if scope.demo and scope.copies_outside:
            found += search(scope.owner, f"is:demo ({q})")
        holdings = holdings.filter(card__in=[entry.id for entry in found])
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

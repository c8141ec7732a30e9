"""Cheap questions about a collection, for search, the grid and setups."""

from django.db.models import Expression, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Lower

from collection.members import Member

from .models import Holding, Place, Total


def owned_count(owner: Member, card: str = "pk") -> Expression:
    """For `cards.annotate(owned=owned_count(user))`: one index look-up a card."""
    return Coalesce(Subquery(Total.objects.filter(owner=owner, card=OuterRef(card)).values("quantity")), 0)


def totals(owner: Member) -> QuerySet[Total]:
    """A row for each owned card, with `card` and `quantity`."""
    return Total.objects.filter(owner=owner, quantity__gt=0)


def kept_in(owner: Member, name: str) -> Q:
    """For `cards.filter(...)`: the cards with a copy in a place whose name holds `name`."""
    places = Place.objects.filter(owner=owner, name__icontains=name)
    return Q(pk__in=Holding.objects.filter(place__in=places).values("card"))


def in_storage_order(holdings: QuerySet[Holding]) -> QuerySet[Holding]:
    """Place by place, then by page, pocket and divider; copies with no place come last."""
    return holdings.select_related("place").order_by(
        Lower("place__name").asc(nulls_last=True),
        F("page").asc(nulls_last=True),
        F("pocket").asc(nulls_last=True),
        Lower("divider"),
        "card__name",
        "pk",
    )


def copies_of(owner: Member, card_id: str) -> int:
    return totals(owner).filter(card=card_id).values_list("quantity", flat=True).first() or 0

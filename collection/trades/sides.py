"""A trade as one of its two people sees it."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from collection.catalogue.entries import Catalogue, catalogue_for
from collection.catalogue.joining import RARITIES
from collection.holdings.lists import Line
from collection.holdings.models import Change
from collection.members import Member

from .models import Trade


class Balance(NamedTuple):
    rarity: str
    give: int
    get: int


def lines_of(counts: dict[str, int], catalogue: Catalogue) -> list[Line]:
    return sorted(
        (Line(catalogue[card], n) for card, n in counts.items() if card in catalogue), key=lambda x: x[0].name
    )


def balance_of(give: list[Line], get: list[Line]) -> list[Balance]:
    given, got = Counter[str](), Counter[str]()
    for counts, lines in ((given, give), (got, get)):
        for card, quantity in lines:
            counts[card.rarity or "No rarity"] += quantity
    rarities = dict.fromkeys([*RARITIES, *given, *got])
    return [Balance(rarity, given[rarity], got[rarity]) for rarity in rarities if given[rarity] or got[rarity]]


@dataclass(frozen=True)
class Side:
    trade: Trade
    member: Member

    def __str__(self) -> str:
        return f"Trade with {self.partner or 'a friend'}"

    def get_absolute_url(self) -> str:
        return reverse("trades:trade", args=[self.trade.pk])

    @property
    def is_owner(self) -> bool:
        return self.trade.owner_id == self.member.pk

    @property
    def partner(self) -> str:
        return self.trade.partner if self.is_owner else str(self.trade.owner)

    def field(self, way: str) -> str:
        """The trade's field for what this member would "give" or "get"."""
        return way if self.is_owner else {"give": "get", "get": "give"}[way]

    def counts(self, way: str) -> dict[str, int]:
        return dict(getattr(self.trade, self.field(way)))

    def on_offer(self, way: str) -> dict[str, int]:
        return dict(getattr(self.trade, f"could_{self.field(way)}"))

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_for(self.member)

    @property
    def give(self) -> list[Line]:
        return lines_of(self.counts("give"), self.catalogue)

    @property
    def get(self) -> list[Line]:
        return lines_of(self.counts("get"), self.catalogue)

    @property
    def balance(self) -> list[Balance]:
        return balance_of(self.give, self.get)

    @property
    def is_even(self) -> bool:
        return all(row.give == row.get for row in self.balance)

    @property
    def answer(self) -> Trade | None:
        """The friend's record of it."""
        answer: Trade | None = getattr(self.trade, "answer", None)
        return answer

    @property
    def change(self) -> Change | None:
        """The change to this member's own collection."""
        record = self.trade if self.is_owner else self.answer
        return record.change if record else None

    @property
    def is_settled(self) -> bool:
        """Once either has recorded it, its cards stay as they are."""
        return bool(self.trade.change_id or self.answer)

    @property
    def state(self) -> str:
        if not self.change:
            return "draft"
        return "recorded" if self.change.state == Change.State.DONE else "undone"

    @property
    def when(self) -> datetime:
        return self.change.made if self.change else self.trade.made

    @property
    def terms(self) -> str:
        """Changes whenever a card does, so that nobody records what they were not shown."""
        cards = (sorted(self.trade.give.items()), sorted(self.trade.get.items()))
        return hashlib.sha256(ascii(cards).encode()).hexdigest()[:16]


def trades_of(member: Member) -> QuerySet[Trade]:
    """The member's own, and those that a friend has shown them. A trade between two members is there once."""
    own = Q(owner=member, answers=None)
    return Trade.objects.filter(own | Q(friend=member, is_shown=True)).select_related(
        "owner", "change", "answer__change"
    )


def side_of(member: Member, pk: int) -> Side:
    """Raises `Trade.DoesNotExist`."""
    return Side(trades_of(member).get(pk=pk), member)

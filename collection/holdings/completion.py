"""How complete a collection is, by set, series, rarity and type."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import DecimalField, F, Sum

from collection.catalogue.entries import Entry
from collection.catalogue.joining import RARITIES

from . import lists
from .copies import CENT
from .scope import Scope

SET_ORDER = ["Set_Zero", "Set_One", "Set_Two"]


@dataclass(frozen=True)
class Completion:
    key: str
    cards: int
    owned: int
    copies: int

    @property
    def label(self) -> str:
        return self.key.replace("_", " ") or "No set"

    @property
    def missing(self) -> int:
        return self.cards - self.owned

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means complete."""
        return self.owned * 100 // self.cards if self.cards else 0


def overall(scope: Scope) -> Completion:
    return Completion("All cards", len(scope.cards), len(scope.owned), sum(scope.owned.values()))


def by_set(scope: Scope) -> list[Completion]:
    return _grouped(scope, lambda card: [card.set], SET_ORDER)


def by_series(scope: Scope) -> list[Completion]:
    return _grouped(scope, lambda card: card.series, [])


def by_rarity(scope: Scope) -> list[Completion]:
    return _grouped(scope, lambda card: filter(None, [card.rarity]), RARITIES)


def by_type(scope: Scope) -> list[Completion]:
    return _grouped(scope, lambda card: [card.type], [])


def paid(scope: Scope) -> Decimal:
    cost = Sum(F("price") * F("quantity"), output_field=DecimalField(max_digits=24, decimal_places=2))
    return Decimal(scope.holdings.aggregate(paid=cost)["paid"] or 0).quantize(CENT)


def dashboard(scope: Scope) -> dict[str, Any]:
    """All of the dashboard's figures."""
    return {
        "demo": scope.demo,
        "overall": overall(scope),
        "sets": by_set(scope),
        "series": by_series(scope),
        "rarities": by_rarity(scope),
        "types": by_type(scope),
        "paid": paid(scope),
        "keep": lists.keep_of(scope.owner),
        "spares": sum(line.quantity for line in lists.spares(scope)),
        "wanted": len(lists.wants(scope)),
    }


def _grouped(scope: Scope, keys_of: Callable[[Entry], Iterable[str]], first: Sequence[str]) -> list[Completion]:
    groups = defaultdict(list)
    for card in scope.cards:
        for key in keys_of(card):
            groups[key].append(scope.owned.get(card.id, 0))
    order = [key for key in first if key in groups] + sorted(groups.keys() - set(first))
    return [Completion(key, len(groups[key]), sum(map(bool, groups[key])), sum(groups[key])) for key in order]

"""Lists for collecting and trading: owned, missing, spare, wanted and offered cards, and a friend's beside yours."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from django.db.models import Sum

from collection.catalogue.entries import Entry
from collection.members import Member

from .counts import copies_of
from .models import Collector, Share, Want
from .scope import Scope

MOST_WANTED = 999
MOST_KEPT = 999


class Line(NamedTuple):
    card: Entry
    quantity: int


def owned(scope: Scope) -> list[Line]:
    return _lines(scope, scope.owned)


def missing(scope: Scope) -> list[Line]:
    return [Line(card, 1) for card in scope.cards if card.id not in scope.owned]


def spares(scope: Scope) -> list[Line]:
    keep = keep_of(scope.owner)
    return _lines(scope, {card_id: quantity - keep for card_id, quantity in scope.owned.items()})


def wants(scope: Scope) -> list[Line]:
    """Copies still to find. A card leaves the list by itself once enough are owned."""
    goals = Want.objects.filter(owner=scope.owner).values_list("card", "quantity")
    return _lines(scope, {card_id: goal - scope.owned.get(card_id, 0) for card_id, goal in goals})


def trades(scope: Scope) -> list[Line]:
    offered = scope.holdings.filter(for_trade=True).values_list("card").annotate(Sum("quantity"))
    return _lines(scope, dict(offered))


LISTS: dict[str, Callable[[Scope], list[Line]]] = {
    "missing": missing,
    "spares": spares,
    "wants": wants,
    "trades": trades,
    "owned": owned,
}


def shared_lists(share: Share, scope: Scope) -> dict[str, list[Line]]:
    """All that a share link shows, by title."""
    if share.shows == Share.Shows.COLLECTION:
        return {"Cards": owned(scope)}
    return {"For trade": trades(scope), "Wanted": wants(scope)}


def keep_of(owner: Member) -> int:
    return (Collector.objects.filter(owner=owner).first() or Collector()).keep


def set_keep(owner: Member, keep: int) -> None:
    Collector.objects.update_or_create(owner=owner, defaults={"keep": keep})


def set_wants(owner: Member, goals: Mapping[str, int]) -> None:
    """How many copies of each card the member would like to own in all; 0 takes it off the list."""
    Want.objects.filter(owner=owner, card__in=[card_id for card_id, goal in goals.items() if not goal]).delete()
    wanted = [Want(owner=owner, card_id=card_id, quantity=goal) for card_id, goal in goals.items() if goal]
    Want.objects.bulk_create(wanted, update_conflicts=True, update_fields=["quantity"], unique_fields=["owner", "card"])


def want_more(owner: Member, card_id: str, more: int) -> None:
    """Want so many more copies than are owned now."""
    set_wants(owner, {card_id: more and copies_of(owner, card_id) + more})


def want_missing(scope: Scope, set_key: str | None = None) -> int:
    """Put one of each missing card on the want list, and say how many were not there before."""
    already = {line.card.id for line in wants(scope)}
    new = [card.id for card, _ in missing(scope) if card.id not in already and set_key in (None, card.set)]
    set_wants(scope.owner, dict.fromkeys(new, 1))
    return len(new)


def clear_wants(scope: Scope, set_key: str | None = None) -> int:
    """Empty the want list, or one set's part of it, and say how many cards left it."""
    gone = [card.id for card, _ in wants(scope) if set_key in (None, card.set)]
    set_wants(scope.owner, dict.fromkeys(gone, 0))
    return len(gone)


class Comparison(NamedTuple):
    only_theirs: list[Line]
    """Their copies of cards that you lack, or want more of."""
    only_yours: list[Line]
    in_common: int


def compare(scope: Scope, theirs: Mapping[str, int]) -> Comparison:
    wanted = {line.card.id for line in wants(scope)}
    lacking = {card: count for card, count in theirs.items() if card not in scope.owned or card in wanted}
    extra = {card: count for card, count in scope.owned.items() if card not in theirs}
    return Comparison(_lines(scope, lacking), _lines(scope, extra), len(scope.owned.keys() & theirs.keys()))


def as_text(lines: Iterable[Line], catalogue: Mapping[str, Entry]) -> str:
    """A typed list that imports again. A card whose name is not its own alone gets its id."""
    uses = Counter(name.casefold() for card in catalogue.values() for name in card.names)
    return "".join(
        f"{quantity}x {' '.join(card.name.split())}{f' [{card.id}]' if uses[card.name.casefold()] > 1 else ''}\n"
        for card, quantity in lines
    )


def _lines(scope: Scope, counts: Mapping[str, int]) -> list[Line]:
    return [Line(card, counts[card.id]) for card in scope.cards if counts.get(card.id, 0) > 0]

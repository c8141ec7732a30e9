"""Lists for collecting and trading: owned, missing, spare, wanted and offered cards, and a friend's beside yours."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from django.db.models import Sum

from collection.catalogue.entries import Entry
from collection.members import Member

from . import changes, ledger
from .copies import Copies
from .counts import copies_of
from .models import Collector, Share, Want
from .scope import Scope

MAX_WANTED = 999
MAX_KEPT = 999
SORTS = {"name": "By name", "set": "By set", "type": "By type", "-rarity": "Rarest first", "-quantity": "Most copies"}
_WORST_FIRST = ["damaged", "heavily_played", "moderately_played", "lightly_played", "", "near_mint", "mint"]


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


def spare_copies(scope: Scope, counts: Mapping[str, int]) -> list[tuple[Copies, int]]:
    """Which copies to part with, for so many of each card. Those that the member would miss least go first."""
    left, some = dict(counts), []
    held = changes.all_of(scope.holdings.filter(card__in=left) if len(left) < 500 else scope.holdings)
    for copies, quantity in sorted(held, key=lambda one: _dearness(one[0])):
        if taken := min(left.get(copies.card_id, 0), quantity):
            left[copies.card_id] -= taken
            some.append((copies, taken))
    return some


def _dearness(copies: Copies) -> tuple[object, ...]:
    is_marked, is_scanned = bool(copies.notes or copies.tags), bool(copies.front or copies.back)
    where = bool(copies.place_id), bool(copies.pocket), -(copies.page or 0), -(copies.pocket or 0)
    return not copies.for_trade, is_marked, _WORST_FIRST.index(copies.condition), copies.price or 0, is_scanned, where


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


def narrowed(
    scope: Scope, lines: Iterable[Line], q: str = "", sort: str = "", set_key: str | None = None
) -> list[Line]:
    """The lines of one set or of all that match a search, in the order of one of `SORTS`. Raises QueryError."""
    by_card = {line.card.id: line for line in lines if set_key in (None, line.card.set)}
    found = scope.search(q, "name" if sort in ("", "-quantity") else sort)
    matching = [by_card[card.id] for card in found if card.id in by_card]
    return sorted(matching, key=lambda line: -line.quantity) if sort == "-quantity" else matching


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


def wanted_of(owner: Member, card_id: str) -> int:
    """How many copies of a card are still to find."""
    in_all = Want.objects.filter(owner=owner, card=card_id).values_list("quantity", flat=True).first() or 0
    return max(in_all - copies_of(owner, card_id), 0)


def wanted_cards(owner: Member) -> set[str]:
    """The ids of the cards with a want, which may have been met."""
    return set(Want.objects.filter(owner=owner).values_list("card", flat=True))


def step_want(owner: Member, card_id: str, by: int = 0, at_least: int = 0) -> int:
    """Change how many copies are wanted, from whatever that is now, and return the new number."""
    with ledger.locked(owner.pk):
        more = min(max(wanted_of(owner, card_id) + by, at_least), MAX_WANTED)
        want_more(owner, card_id, more)
    return more


def want_one_of_each(owner: Member, missing_cards: Iterable[Entry]) -> int:
    """Put cards of which no copy is owned on the want list, and say how many were not there before."""
    already = wanted_cards(owner)
    new = [Want(owner=owner, card_id=card.id) for card in missing_cards if card.id not in already]
    Want.objects.bulk_create(new, ignore_conflicts=True)
    return len(new)


def want_missing(scope: Scope, set_key: str | None = None, q: str = "") -> int:
    return want_one_of_each(scope.owner, [card for card, _ in narrowed(scope, missing(scope), q, set_key=set_key)])


def clear_wants(scope: Scope, set_key: str | None = None, q: str = "", up_to: int | None = None) -> int:
    """Empty the want list or a part of it, and say how many cards left. Wants with ids above `up_to` stay.

    Wants that have been met go too, or they would come back when a copy is traded away.
    """
    rows = Want.objects.filter(owner=scope.owner)
    stored = dict.fromkeys((rows if up_to is None else rows.filter(pk__lte=up_to)).values_list("card", flat=True), 1)
    gone = {card.id for card, _ in narrowed(scope, _lines(scope, stored), q, set_key=set_key)}
    listed = sum(card.id in gone for card, _ in wants(scope))
    set_wants(scope.owner, dict.fromkeys(gone, 0))
    return listed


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


def as_text(lines: Iterable[Line], catalogue: Mapping[str, Entry], title: str = "") -> str:
    """A typed list that imports again. A card whose name is not its own alone gets its id.

    A list of cards that are not owned needs its `title`, such as "Wanted", or Import would add them.
    """
    uses = Counter(name.casefold() for card in catalogue.values() for name in card.names)
    return (title and f"{title}:\n") + "".join(
        f"{quantity}x {' '.join(card.name.split())}{f' [{card.id}]' if uses[card.name.casefold()] > 1 else ''}\n"
        for card, quantity in lines
    )


def _lines(scope: Scope, counts: Mapping[str, int]) -> list[Line]:
    return [Line(card, counts[card.id]) for card in scope.cards if counts.get(card.id, 0) > 0]

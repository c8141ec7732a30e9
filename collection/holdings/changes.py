"""Every way to change a collection. Each makes one `Change` that `undo` takes back, or raises `ChangeRefused`."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from collection.catalogue.models import Card
from collection.members import Member

from . import ledger
from .copies import ChangeRefused, Copies
from .models import Change, Entry, Holding, Place
from .pockets import put_in_pockets
from .signals import redoing

__all__ = [
    "ChangeRefused",
    "Copies",
    "Origin",
    "Some",
    "add",
    "all_of",
    "amend",
    "move",
    "redo",
    "remove",
    "revise",
    "step",
    "undo",
    "whole",
]

Some = Iterable[tuple[Holding | Copies, int]]
"""So many copies of each holding, which a description may stand for."""
SECOND_THOUGHTS = timedelta(hours=1)
"""How long after a minus a plus still brings back the very copy that went."""


class Origin(NamedTuple):
    """What makes a change, and who is told how many of its entries are written, out of how many."""

    source: str = ""
    progress: Callable[[int, int], None] = lambda done, total: None


BY_HAND = Origin()


def add(
    owner: Member, copies: Iterable[tuple[Copies, int]], *, instead_of: Some = (), summary: str = "", source: str = ""
) -> Change:
    """Add so many copies of each description, as in `add(user, [(Copies(card.pk), 3)])`; those `instead_of` go."""
    amounts = ledger.net(copies)
    if any(amount < 1 for amount in amounts.values()):
        raise ChangeRefused("Add at least one copy.")
    summary = summary or f"Added {_counted(amounts)}"
    amounts.subtract(ledger.net(_described(owner, instead_of)))
    return _make(owner, amounts, summary, Origin(source))


def remove(owner: Member, some: Some, *, summary: str = "", origin: Origin = BY_HAND) -> Change:
    """Remove so many copies from each holding; `whole(holdings)` stands for all their copies."""
    amounts: Counter[Copies] = Counter()
    for copies, amount in _described(owner, some):
        amounts[copies] -= amount
    return _make(owner, amounts, summary or f"Removed {_counted(amounts)}", origin)


def amend(
    owner: Member,
    some: Some,
    edit: Callable[[Copies], Copies],
    *,
    summary: str = "Changed {}",
    origin: Origin = BY_HAND,
) -> Change:
    """Describe copies anew. `{}` in the summary stands for the cards."""
    before = _described(owner, some)
    amounts = ledger.net((edit(copies), amount) for copies, amount in before)
    summary = summary.replace("{}", _counted(amounts), 1)
    for copies, amount in before:
        amounts[copies] -= amount
    return _make(owner, amounts, summary, origin)


def revise(holding: Holding, copies: Copies, quantity: int, affected: int | None = None) -> Change:
    """Make a holding read as given. With `affected`, only so many of its copies are replaced and the rest stay."""
    [(before, taken)] = _described(holding.owner, [(holding, holding.quantity if affected is None else affected)])
    amounts = ledger.net([(before, -taken), (copies, quantity)])
    if before == copies.checked() or not quantity:
        summary = f"{'Added' if quantity > taken else 'Removed'} {_counted({before: quantity - taken})}"
    else:
        summary = f"Changed {_counted({before: quantity})}"
        if copies.page and copies.pocket and (copies.place_id, copies.pocket) != (before.place_id, before.pocket):
            summary += f", now on page {copies.page} in pocket {copies.pocket}"
    with ledger.locked(holding.owner_id):
        if not Holding.objects.filter(pk=holding.pk, quantity=holding.quantity).exists():
            raise ChangeRefused("Those copies were changed at the same moment. Look them over, and save again.")
        return _make(holding.owner, amounts, summary)


def move(
    owner: Member,
    some: Some,
    place: Place | None,
    *,
    page: int | None = None,
    pocket: int | None = None,
    divider: str = "",
    origin: Origin = BY_HAND,
) -> Change:
    def moved(copies: Copies) -> Copies:
        return copies._replace(place_id=place.pk if place else None, page=page, pocket=pocket, divider=divider)

    return amend(owner, some, moved, summary=f"Moved {{}} to {place or 'no place'}", origin=origin)


def step(owner: Member, card: Card, by: int) -> Change:
    """Plus or minus on a card. Minus takes the copies that least is recorded about, and plus takes that back."""
    with ledger.locked(owner.pk):
        if by > 0:
            back = _lately_taken(owner, card, by)
            plain = [(Copies(card.pk), rest)] if (rest := by - sum(amount for _, amount in back)) else []
            return add(owner, back + plain, source="step")
        plainest_first = Holding.objects.filter(owner=owner, card=card).order_by(
            "front",
            "back",
            "notes",
            F("price").asc(nulls_first=True),
            F("place_id").asc(nulls_first=True),
            "tags",
            "condition",
            "for_trade",
            "-pk",
        )
        some, left = [], -by
        for holding in plainest_first[:left]:
            if taken := min(left, holding.quantity):
                some.append((holding, taken))
                left -= taken
        if left:
            raise ChangeRefused(f"You own {-by - left or 'no copies'} of {card.name}.")
        return remove(owner, some, origin=Origin("step"))


def _lately_taken(owner: Member, card: Card, most: int) -> list[tuple[Copies, int]]:
    """Up to `most` of the copies that minus has just taken, the latest first, as they can go back."""
    recent = Entry.objects.filter(
        holding__in=Holding.including_empty.filter(owner=owner, card=card),
        change__state=Change.State.DONE,
        change__made__gt=timezone.now() - SECOND_THOUGHTS,
    )
    back, given_back = [], 0
    for entry in recent.select_related("change", "holding__place").order_by("-change_id", "-holding_id")[:200]:
        if entry.change.source != "step":
            break
        given_back += entry.copies
        if amount := min(max(-given_back, 0), most):
            copies, place = Copies.of(entry.holding), entry.holding.place
            back.append((copies.unplaced() if place and not place.in_use else copies, amount))
            given_back, most = 0, most - amount
    pocketed = put_in_pockets(owner.pk, [copies for copies, _ in back], fill=False).copies if back else []
    return [(copies, amount) for copies, (_, amount) in zip(pocketed, back, strict=True)]


def all_of(holdings: QuerySet[Holding]) -> list[tuple[Copies, int]]:
    """As `whole`, and several times quicker, since it makes no model instances."""
    return [(Copies._make(row[1:]), row[0]) for row in holdings.values_list("quantity", *Copies._fields)]


def whole(holdings: Iterable[Holding]) -> list[tuple[Holding, int]]:
    return [(holding, holding.quantity) for holding in holdings]


def undo(change: Change) -> Change:
    """Take a change back, whatever came after it, unless its copies have since gone. Repeating it is harmless."""
    return ledger.take_back(change)


def redo(change: Change) -> Change:
    with ledger.locked(change.owner_id):
        if change.state == Change.State.UNDONE:
            redoing.send(Change, change=change)
        return ledger.publish(change)


def _described(owner: Member, some: Some) -> list[tuple[Copies, int]]:
    described = []
    for holding, amount in some:
        if isinstance(holding, Copies):
            described.append((holding, amount))
            continue
        if holding.owner_id != owner.pk:
            raise ChangeRefused("Those copies are not in your collection.")
        if not 1 <= amount <= holding.quantity:
            raise ChangeRefused(f"Choose from 1 to {holding.quantity} of those copies of {holding.card.name}.")
        described.append((Copies.of(holding), amount))
    return described


def _make(owner: Member, amounts: Mapping[Copies, int], summary: str, origin: Origin = BY_HAND) -> Change:
    if not any(amounts.values()):
        raise ChangeRefused("That would change nothing.")
    _check_places(owner, [copies for copies, amount in amounts.items() if amount > 0])
    # A large change is drafted in short transactions of its own, so that it holds up nobody.
    with nullcontext() if len(amounts) > ledger.BATCH else ledger.locked(owner.pk):
        drafted = ledger.draft(
            owner.pk, amounts, summary, origin.source, lambda done: origin.progress(done, len(amounts))
        )
        return ledger.publish(drafted)


def _check_places(owner: Member, arriving: list[Copies]) -> None:
    if named := {copies.place_id for copies in arriving if copies.place_id is not None}:
        places = Place.objects.filter(owner=owner).in_bulk()
        if named - places.keys():
            raise ChangeRefused("You have no such binder or box.")
        for copies in arriving:
            place = places.get(copies.place_id)
            if place and place.is_binder and (copies.pocket or 0) > place.pockets:
                raise ChangeRefused(f"A page of {place} has {place.pockets} pockets.")


def _counted(amounts: Mapping[Copies, int]) -> str:
    """The card by name when there is one, and a count when there are several."""
    cards = {copies.card_id for copies in amounts}
    number = sum(abs(amount) for amount in amounts.values())
    if len(cards) == 1:
        return f"{number:,} × {Card.objects.get(pk=cards.pop()).name}"
    return f"{number:,} copies of {len(cards):,} cards"

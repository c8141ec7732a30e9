"""The only writer of quantities: a change is drafted in short transactions, unseen, then published in one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice

from django.db import connection, transaction
from django.db.models import F, Max, Model, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from collection.catalogue.models import Revision

from . import pockets
from .copies import ChangeRefused, Copies
from .models import MAX_COPIES, MAX_NAME, MAX_POCKETS, Change, Collector, Entry, Holding, Place, PlaceEdit, Total

BATCH = 400


@contextmanager
def locked(owner_id: int) -> Iterator[None]:
    """A transaction in which nobody else changes this collection."""
    with transaction.atomic():
        Collector.objects.select_for_update().get_or_create(owner_id=owner_id)
        yield


def draft(
    owner_id: int,
    amounts: Mapping[Copies, int],
    summary: str,
    source: str = "",
    progress: Callable[[int], None] = lambda written: None,
) -> Change:
    """Write down a change without making it. `amounts` holds checked descriptions and signed numbers of copies."""
    change = Change.objects.create(owner_id=owner_id, summary=summary[:400], source=source)
    pending = [(copies.fingerprint(owner_id), copies, amount) for copies, amount in amounts.items() if amount]
    if len(pending) > BATCH:
        # A batch then touches a narrow part of each index, so a row costs the same however many there are.
        pending.sort(key=lambda row: (row[0][0], row[1].card_id))
    written = 0
    while batch := pending[written : written + BATCH]:
        _write_entries(change, batch)
        written += len(batch)
        progress(written)
    counted = set(Total.objects.filter(owner_id=owner_id).values_list("card", flat=True)) if written > 1 else set()
    new_cards = iter({copies.card_id for copies in amounts} - counted)
    while totals := [Total(owner_id=owner_id, card_id=card) for card in islice(new_cards, BATCH)]:
        Total.objects.bulk_create(totals, ignore_conflicts=True)
    return change


def _write_entries(change: Change, batch: list[tuple[str, Copies, int]]) -> None:
    if any(abs(amount) > MAX_COPIES for *_, amount in batch):
        raise _too_many()
    columns = ["owner_id", "quantity", "fingerprint", *Copies._fields]
    holdings = [(change.owner_id, 0, key, *copies) for key, copies, _ in batch]
    entries = [(change.pk, amount, key) for key, _, amount in batch]
    # `bulk_create` prepares its rows while it holds SQLite's write lock, which keeps taps at a table waiting.
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.executemany(
            f"{_insert_into(Holding, columns)} VALUES ({', '.join(['%s'] * len(columns))}) ON CONFLICT DO NOTHING",
            holdings,
        )
        cursor.executemany(
            f"{_insert_into(Entry, ['change_id', 'copies', 'holding_id'])} "
            f"SELECT %s, %s, id FROM {Holding._meta.db_table} WHERE fingerprint = %s",
            entries,
        )


def _insert_into(model: type[Model], columns: list[str]) -> str:
    table, *names = map(connection.ops.quote_name, [model._meta.db_table, *columns])
    return f"INSERT INTO {table} ({', '.join(names)})"


def publish(change: Change) -> Change:
    """Make a drafted change, or make an undone one again."""
    return _turn(change, Change.State.DONE)


def take_back(change: Change) -> Change:
    return _turn(change, Change.State.UNDONE)


def _turn(change: Change, state: Change.State) -> Change:
    sign = 1 if state == Change.State.DONE else -1
    with locked(change.owner_id):
        change.refresh_from_db(fields=["state"])
        if change.state == state:
            return change
        entries = Entry.objects.filter(change=change)
        after = entries.annotate(after=F("holding__quantity") + F("copies") * sign)
        if wrong := after.exclude(after__range=(0, MAX_COPIES)).select_related("holding__card")[:1]:
            raise _too_many() if wrong[0].after > 0 else _gone(wrong[0].holding, change)
        arriving = _arriving_in_pockets(change, sign)
        before = pockets.filled_near(arriving)
        Holding.including_empty.filter(pk__in=entries.values("holding")).update(
            quantity=F("quantity") + Subquery(entries.filter(holding=OuterRef("pk")).values("copies")) * sign
        )
        pockets.refuse_intruders(arriving, before)
        _recount(change)
        _settle_places(change, sign)
        if change.source == PlaceEdit.SOURCE:
            edit = PlaceEdit.objects.get(change=change)
            describe_place(edit.place, **(edit.after if sign > 0 else edit.before))
        Revision.touch_copies(change.owner_id)
        change.state = state
        change.save(update_fields=["state"])
    return change


def _arriving_in_pockets(change: Change, sign: int) -> pockets.Filled:
    given = change.entries.filter(copies__gt=0) if sign > 0 else change.entries.filter(copies__lt=0)
    pocketed = given.filter(
        holding__place__kind=Place.Kind.BINDER, holding__page__isnull=False, holding__pocket__isnull=False
    )
    return set(pocketed.values_list("holding__place", "holding__page", "holding__pocket", "holding__card"))


def _recount(change: Change) -> None:
    owned = Holding.objects.filter(owner_id=change.owner_id, card=OuterRef("card")).values("card")
    Total.objects.filter(owner_id=change.owner_id, card__in=change.entries.values("holding__card")).update(
        quantity=Coalesce(Subquery(owned.annotate(sum=Sum("quantity")).values("sum")), 0)
    )


def _settle_places(change: Change, sign: int) -> None:
    """Show or hide the places that the change made or removed. A place with copies in it is never hidden."""
    links = (Change.opened_places.through, Change.closed_places.through)
    show, hide = (link.objects.filter(change=change).values("place") for link in links[::sign])
    places = Place.including_removed.filter(owner_id=change.owner_id)
    places.filter(pk__in=hide).update(in_use=False)
    places.filter(pk__in=show).update(in_use=True)
    filled = Holding.objects.filter(place__in=places.filter(in_use=False)).values("place")
    if places.filter(pk__in=filled).update(in_use=True) and not change.entries.exists():
        raise ChangeRefused("That place has cards in it. Move them out first, or remove it on its own page.")


def describe_place(place: Place, name: str, kind: str, pockets: int) -> None:
    """Write a place's own fields, while `locked`. A removed place gives up its name to one in use."""
    if not 1 <= pockets <= MAX_POCKETS:
        raise ChangeRefused(f"A page has from 1 to {MAX_POCKETS} pockets.")
    others = Place.including_removed.filter(owner_id=place.owner_id).exclude(pk=place.pk)
    if any(other.casefold() == name.casefold() for other in others.filter(in_use=True).values_list("name", flat=True)):
        raise ChangeRefused(f"You already have a place called {name}.")
    last = Holding.objects.filter(place=place.pk or 0).aggregate(last=Max("pocket", default=0))["last"]
    if last > pockets < place.pockets:
        raise ChangeRefused(f"Pocket {last} is in use, so a page needs at least {last} pockets.")
    for removed in others.filter(name=name):
        removed.name = f"{name[: MAX_NAME - 32]} (removed, {removed.pk})"
        removed.save(update_fields=["name"])
    place.name, place.kind, place.pockets = name, kind, pockets
    place.save()


def _too_many() -> ChangeRefused:
    return ChangeRefused(f"A holding can have at most {MAX_COPIES:,} copies.")


def _gone(holding: Holding, change: Change) -> ChangeRefused:
    if change.state == Change.State.DRAFT:
        return ChangeRefused(f"You have only {holding.quantity} of those copies of {holding.card.name}.")
    others = Change.objects.filter(entries__holding=holding, entries__copies__lt=0, state=Change.State.DONE)
    later = others.exclude(pk=change.pk).first()
    advice = f" Undo “{later.summary}” first." if later else ""
    return ChangeRefused(f"Those copies of {holding.card.name} have since been moved, changed or removed.{advice}")


def net(amounts: Iterable[tuple[Copies, int]]) -> Counter[Copies]:
    """Add up signed amounts by description."""
    summed: Counter[Copies] = Counter()
    for copies, amount in amounts:
        summed[copies.checked()] += amount
    return summed


def discard(change: Change) -> None:
    """Throw a draft away, in short transactions. The empty holdings that it made are unseen, and a retry uses them."""
    drafted = Entry.objects.filter(change=change, change__state=Change.State.DRAFT)
    while batch := list(drafted.values_list("pk", flat=True)[: BATCH * 2]):
        Entry.objects.filter(pk__in=batch).delete()
    Change.objects.filter(pk=change.pk, state=Change.State.DRAFT).delete()


def discard_abandoned() -> int:
    """Throw away the drafts that a crash left behind, and say how many there were."""
    abandoned = list(Change.objects.filter(state=Change.State.DRAFT, made__lt=timezone.now() - timedelta(hours=1)))
    for change in abandoned:
        discard(change)
    return len(abandoned)

"""Putting a list that has been read into the collection, whole or not at all."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils import timezone

from collection.catalogue.entries import Catalogue, catalogue_for
from collection.catalogue.models import Card, Revision
from collection.holdings import ledger, pockets
from collection.holdings.copies import ChangeRefused, Copies, one_line
from collection.holdings.counts import totals
from collection.holdings.models import Change, Holding, Place
from collection.members import Member
from collection.refusals import Conflict

from . import homemade, reports
from .models import Import
from .reading.matching import Matcher
from .reading.outcomes import Outcome, Reading, Unreadable

MAX_PLACES = 2000
SOURCE = "import"
Progress = Callable[[int, int, str], None]


@dataclass(frozen=True)
class Options:
    replace: bool = False
    again: bool = False
    skip_unmatched: bool = False
    removing: int | None = None
    """How many copies the member was told that replacing would remove."""


class ImportRefused(Conflict):
    """Nothing was written. `reason` is "question", "rows", "repeat", "wants" or "other"."""

    def __init__(self, message: str, reason: str = "other") -> None:
        super().__init__(message)
        self.reason = reason


def matcher_for(member: Member) -> Matcher:
    if not (catalogue := catalogue_for(member)):
        raise Unreadable("There are no cards in the catalogue to match against. Load the card list first.")
    return _matcher(catalogue)


@lru_cache(maxsize=4)
def _matcher(catalogue: Catalogue) -> Matcher:
    return Matcher(catalogue.values())


def new_import(member: Member, name: str, data: bytes) -> Import:
    name = one_line(name)[:200] or "A pasted list"
    return Import(owner=member, name=name, size=len(data), checksum=hashlib.sha256(data).hexdigest())


def earlier_import(upload: Import) -> Import | None:
    """An import of the same file that still stands."""
    same = Import.objects.filter(owner_id=upload.owner_id, checksum=upload.checksum, change__state=Change.State.DONE)
    return same.exclude(pk=upload.pk).first()


def check(upload: Import, reading: Reading, options: Options) -> None:
    """Raises `ImportRefused` if applying would be refused."""
    if reading.question:
        raise ImportRefused(reading.question, "question")
    problems = sum(outcome.is_problem for outcome in reading.outcomes)
    if problems and not options.skip_unmatched:
        raise ImportRefused(f"{problems:,} {'row is' if problems == 1 else 'rows are'} unmatched or invalid.", "rows")
    wish = next((outcome.wish for outcome in reading.outcomes if outcome.wish), None)
    if wish and not any(outcome.card for outcome in reading.outcomes):
        raise ImportRefused(f"The cards of this file are under “{wish.under}”, so none of them is owned.", "wants")
    if options.replace and not any(outcome.card for outcome in reading.outcomes):
        raise ImportRefused("This file has no cards, so replacing would only empty your collection.")
    if len({outcome.details.place.casefold() for outcome in reading.outcomes} - {""}) > MAX_PLACES:
        raise ImportRefused(f"This file names more than {MAX_PLACES:,} places. Check which column is the place.")
    if options.replace and options.removing is not None and removed_by(upload.owner, reading) > options.removing:
        raise ImportRefused("Your collection has grown since the preview, so replacing would remove more than it said.")
    _check_repeat(upload, options)


def removed_by(member: Member, reading: Reading) -> int:
    """How many owned copies would go if this list replaced the collection."""
    listed, is_replaced = reports.copies_by_card(reading.outcomes), _same_kind(member, reading.outcomes)
    owned = totals(member).values_list("card", "quantity")
    return sum(max(quantity - listed[card], 0) for card, quantity in owned if is_replaced(card))


def _same_kind(member: Member, outcomes: Sequence[Outcome]) -> Callable[[str], bool]:
    """Real and demo cards replace only their own kind."""
    demo = {card.id for card in catalogue_for(member).values() if card.source == Card.Source.DEMO}
    kinds = {outcome.card in demo for outcome in outcomes if outcome.card}
    return lambda card_id: (card_id in demo) in kinds


def _check_repeat(upload: Import, options: Options) -> None:
    if not (options.again or options.replace) and (earlier := earlier_import(upload)):
        raise ImportRefused(f"This file was already imported on {timezone.localdate(earlier.made)}.", "repeat")


def apply(upload: Import, reading: Reading, options: Options, progress: Progress = lambda *_: None) -> Change:
    """Raises `ImportRefused`. The copies are drafted unseen, and appear in the one short transaction at the end."""
    check(upload, reading, options)
    ledger.discard_abandoned()
    rows = [outcome for outcome in reading.outcomes if outcome.card]
    try:
        with homemade.made(upload.owner, rows):
            return _apply(upload, rows, options, progress)
    except ChangeRefused as error:
        raise ImportRefused(str(error)) from error


def _apply(upload: Import, rows: Sequence[Outcome], options: Options, progress: Progress) -> Change:
    places, opened = _places(upload.owner_id, rows)
    amounts: Counter[Copies] = Counter()
    asked = list(_amounts(rows, places))
    put = pockets.put_in_pockets(upload.owner_id, (one for one, _ in asked), fill=False, emptied=options.replace)
    for copies, (_, amount) in zip(put.copies, asked, strict=True):
        amounts[copies] += amount
    counted = f"{amounts.total():,} {'copy' if amounts.total() == 1 else 'copies'} from {upload.name}"
    summary = f"Replaced the collection with {counted}" if options.replace else f"Imported {counted}"
    if clashing := sum(asked[clash.at][1] for clash in put.clashes):
        summary += f"; {clashing:,} named a pocket that another card has"
    before = Revision.tokens(upload.owner_id)[2]
    if options.replace:
        _take_away_the_rest(upload.owner, amounts, _same_kind(upload.owner, rows))
    change = ledger.draft(
        upload.owner_id, amounts, summary, SOURCE, lambda done: progress(done, len(amounts) + 1, "Adding the cards")
    )
    change.opened_places.add(*opened)
    _publish(upload, change, options, before)
    return change


def _publish(upload: Import, change: Change, options: Options, revision_before: object) -> None:
    try:
        with ledger.locked(upload.owner_id):
            _check_repeat(upload, options)
            if Import.objects.filter(pk=upload.pk, change__isnull=False).exists():
                raise ImportRefused("This import has been made already.")
            if options.replace and Revision.tokens(upload.owner_id)[2] != revision_before:
                raise ImportRefused("Your collection changed while it was being replaced. Try again.")
            upload.change = ledger.publish(change)
            upload.save(update_fields=["change"] if upload.pk else None)
    except (ImportRefused, ChangeRefused):
        ledger.discard(change)
        raise


def _places(owner_id: int, rows: Sequence[Outcome]) -> tuple[dict[str, int], list[Place]]:
    """Ids by folded name, and the places among them that are new. Those stay hidden until the change is made."""
    stored = Place.including_removed.filter(owner_id=owner_id)
    known = {place.name.casefold(): place for place in stored.order_by("in_use")}
    new: dict[str, Place] = {}
    for said in (row.details for row in rows if row.details.place):
        key = said.place.casefold()
        if key not in known:
            known[key] = Place(owner_id=owner_id, name=said.place, in_use=False)
        if not (place := known[key]).in_use:
            if key not in new:
                new[key], place.kind, place.pockets = place, Place.Kind.BOX, said.pockets or 9
            place.kind = Place.Kind.BINDER if said.place_kind == Place.Kind.BINDER else place.kind
            place.pockets = max(place.pockets, said.pocket or 0)
    for key, place in new.items():
        new[key], _ = Place.including_removed.update_or_create(
            owner_id=owner_id,
            name=place.name,
            defaults={"kind": place.kind, "pockets": place.pockets},
            create_defaults={"kind": place.kind, "pockets": place.pockets, "in_use": False},
        )
    return {key: place.pk for key, place in (known | new).items()}, list(new.values())


def _amounts(rows: Sequence[Outcome], places: dict[str, int]) -> Iterator[tuple[Copies, int]]:
    for row in rows:
        said = row.details
        where = (places.get(said.place.casefold()), said.page, said.pocket, said.divider)
        copies = Copies(row.card or "", said.condition, *where, said.notes, said.tags, said.price)
        if said.for_trade:
            yield copies._replace(for_trade=True), said.for_trade
        if row.quantity > said.for_trade:
            yield copies, row.quantity - said.for_trade


def _take_away_the_rest(owner: Member, amounts: Counter[Copies], is_replaced: Callable[[str], bool]) -> None:
    """Turn "these copies" into "these copies and no others"."""
    held = Holding.objects.filter(owner=owner).order_by("-front", "-back").values_list("quantity", *Copies._fields)
    for quantity, *fields in held:
        copies = Copies(*fields)
        if not is_replaced(copies.card_id):
            continue
        # No list carries scans, so copies that the list describes keep theirs.
        unscanned = copies._replace(front="", back="")
        kept = min(quantity, max(amounts[unscanned], 0))
        if kept:
            amounts[unscanned] -= kept
        if kept < quantity:
            amounts[copies] -= quantity - kept

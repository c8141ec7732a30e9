"""From ticked sightings to owned copies, and back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction

from collection.catalogue.editing import set_scan
from collection.catalogue.entries import catalogue_for
from collection.holdings import changes, ledger
from collection.holdings.changes import Copies
from collection.holdings.models import Change, Holding, Place
from collection.holdings.places import free_pockets
from collection.holdings.scans import store_scan
from collection.photos import files, layout
from collection.photos.models import Photo, PhotoRefused, Sighting

Pocket = tuple[int | None, int | None]


@dataclass(frozen=True)
class Filing:
    """Where the copies go. In a binder they go after the last filled pocket, or onto `page`."""

    place: Place | None = None
    page: int | None = None
    keep_layout: bool = True  # A photo of a whole page takes a page of its own, with the same pockets left empty.
    condition: str = ""
    already_counted: bool = False  # As after an import: the photo shows copies that are in the collection.


def confirm(photo: Photo, filing: Filing) -> Change:
    """Add a copy for every ticked card that has not been added, each with its crop as its scan."""
    due = [sighting for sighting in _sightings(photo) if sighting.is_due]
    scans = {sighting.crop.name: store_scan(photo.owner, files.read_stored(sighting.crop)) for sighting in due}
    with ledger.locked(photo.owner_id):
        photo.lock()
        sightings = _sightings(photo)
        # Read again under the lock, so that a double tap adds each card once.
        due = [sighting for sighting in sightings if sighting.is_due and sighting.crop.name in scans]
        if not due:
            raise PhotoRefused("No card in this photo is ticked and waiting to be added.")
        copies = [
            Copies(
                str(sighting.card_id),
                filing.condition,
                filing.place.pk if filing.place else None,
                *pocket,
                front=scans[sighting.crop.name],
            )
            for sighting, pocket in zip(due, _pockets(photo, sightings, due, filing), strict=False)
        ]
        change = _add(photo, copies, filing.already_counted)
        Sighting.objects.filter(pk__in=[sighting.pk for sighting in due]).update(change=change)
    _lend_faces(photo, due)
    return change


def undo(photo: Photo) -> None:
    """Take back every copy that was added from this photo."""
    made = Change.objects.filter(pk__in=photo.sightings.values("change"), state=Change.State.DONE)
    with transaction.atomic():
        for change in made:
            changes.undo(change)


def in_reading_order(sightings: Iterable[Sighting]) -> list[Sighting]:
    sightings = list(sightings)
    return [sightings[at] for at in layout.reading_order([sighting.corners for sighting in sightings])]


def _sightings(photo: Photo) -> list[Sighting]:
    return in_reading_order(Sighting.objects.filter(photo=photo).select_related("change"))


def _add(photo: Photo, copies: list[Copies], already_counted: bool) -> Change:
    listed = _unscanned(photo, copies) if already_counted else []
    taken: Counter[Holding] = Counter()
    arriving = []
    for one in copies:
        if held := next((held for held in listed if held.card_id == one.card_id and taken[held] < held.quantity), None):
            taken[held] += 1
        arriving.append((_with_details(one, Copies.of(held)) if held else one, 1))
    summary = f"Added {len(copies)} {'card' if len(copies) == 1 else 'cards'} from the photo {photo.name}"
    summary += f", {taken.total()} of them counted already" if taken else ""
    return changes.add(photo.owner, arriving, instead_of=taken.items(), summary=summary, source="photos")


def _unscanned(photo: Photo, copies: list[Copies]) -> list[Holding]:
    """Copies that the photo could be showing: first those kept where it is filed, then those with no place."""
    held = Holding.objects.filter(owner=photo.owner, card__in=[one.card_id for one in copies], front="", pocket=None)
    return sorted(held, key=lambda one: (one.place_id != copies[0].place_id, bool(one.place_id), one.for_trade, one.pk))


def _with_details(seen: Copies, listed: Copies) -> Copies:
    """What was recorded stays, unless the photo's filing says otherwise."""
    if seen.place_id and (seen.pocket or seen.place_id != listed.place_id):
        listed = listed._replace(place_id=seen.place_id, page=seen.page, pocket=seen.pocket, divider="")
    return listed._replace(condition=seen.condition or listed.condition, front=seen.front)


def _pockets(photo: Photo, sightings: list[Sighting], due: list[Sighting], filing: Filing) -> Iterable[Pocket]:
    binder = filing.place
    if binder is None or not binder.is_binder:
        return [(None, None)] * len(due)
    outlines = [sighting.corners for sighting in sightings]
    if not filing.keep_layout or layout.page_size(outlines) != binder.pockets:
        return free_pockets(binder, filing.page)
    page = filing.page
    if page is None and photo.place_id == binder.pk:
        # The rest of a page joins the cards that were added first, and an undone page goes back where it was.
        is_begun = any(sighting.is_added for sighting in sightings)
        page = photo.page if is_begun or not binder.holdings.filter(page=photo.page).exists() else None
    if page is None:
        last, pocket = next(free_pockets(binder))
        page = last + (pocket > 1)
    Copies("", page=page).checked()
    Photo.objects.filter(pk=photo.pk).update(place=binder, page=page)
    pockets = dict(zip(sightings, layout.pockets(outlines), strict=True))
    return [(page, pockets[sighting]) for sighting in due]


def _lend_faces(photo: Photo, added: list[Sighting]) -> None:
    """A card that has no picture takes its first copy's, and is recognised from then on."""
    catalogue = catalogue_for(photo.owner)
    for card_id, sighting in {str(sighting.card_id): sighting for sighting in reversed(added)}.items():
        if not catalogue[card_id].scan:
            set_scan(photo.owner, card_id, files.read_stored(sighting.crop))

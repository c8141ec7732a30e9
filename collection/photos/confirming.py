"""From ticked sightings to owned copies, and back."""

from collections import Counter
from collections.abc import Mapping

from django.db import transaction

from collection.catalogue.editing import set_scan
from collection.catalogue.entries import catalogue_for
from collection.catalogue.faces import path_of
from collection.holdings import changes, ledger
from collection.holdings.changes import Copies
from collection.holdings.models import Change
from collection.holdings.scans import store_scan
from collection.members import Member
from collection.photos import files
from collection.photos.filing import Filing, Plan, plan, sightings_of
from collection.photos.models import CHANGE_SOURCE, Photo, PhotoRefused, Sighting
from collection.pictures import read_picture


def confirm(photo: Photo, filing: Filing) -> Change:
    """Add a copy for every ticked card that has not been added, each with its crop as its scan."""
    due = [sighting for sighting in sightings_of(photo) if sighting.is_due]
    scans = {sighting.crop.name: store_scan(photo.owner, files.read_stored(sighting.crop)) for sighting in due}
    with ledger.locked(photo.owner_id):
        photo.lock()
        # Read again under the lock, so that a double tap adds each card once.
        sightings = sightings_of(photo)
        due = [sighting for sighting in sightings if sighting.is_due]
        if not due:
            raise PhotoRefused("No card in this photo is ticked and waiting to be added.")
        if any(sighting.crop.name not in scans for sighting in due):
            raise PhotoRefused("This photo changed just now. Look at it, and add it again.")
        planned = plan(photo, sightings, filing)
        _check_pockets(planned)
        copies = [(_described(sighting, scans[sighting.crop.name], filing, planned), 1) for sighting in due]
        summary = f"Added {len(copies)} {'card' if len(copies) == 1 else 'cards'} from the photo {photo.name}"
        summary += f", {len(planned.counted)} of them counted already" if planned.counted else ""
        counted = Counter(planned.counted.values()).items()
        change = changes.add(photo.owner, copies, instead_of=counted, summary=summary, source=CHANGE_SOURCE)
        Sighting.objects.filter(pk__in=[sighting.pk for sighting in due]).update(change=change)
        if planned.page:
            Photo.objects.filter(pk=photo.pk).update(place=filing.place, page=planned.spots[due[0]][0])
    lend_faces(photo.owner, {str(sighting.card_id): scans[sighting.crop.name] for sighting in reversed(due)})
    return change


def undo(photo: Photo) -> None:
    """Take back every copy that was added from this photo."""
    made = Change.objects.filter(pk__in=photo.sightings.values("change"), state=Change.State.DONE)
    with transaction.atomic():
        for change in made:
            changes.undo(change)


def lend_faces(owner: Member, scans: Mapping[str, str]) -> None:
    """A card that has no picture takes its first copy's scan, and is recognised from then on."""
    catalogue = catalogue_for(owner)
    for card_id, scan in scans.items():
        if not catalogue[card_id].scan:
            set_scan(owner, card_id, read_picture(path_of(scan)))


def _check_pockets(planned: Plan) -> None:
    for (page, pocket), cards in Counter(planned.spots.values()).items():
        if cards > 1:
            raise PhotoRefused(f"Two of these cards would go into page {page}, pocket {pocket}. Move one of them.")
        if name := planned.filled.get((page, pocket)):
            raise PhotoRefused(f"Page {page}, pocket {pocket} holds {name}. Choose another page or pocket.")


def _described(sighting: Sighting, scan: str, filing: Filing, planned: Plan) -> Copies:
    """What was recorded of a copy that is counted already stays, unless the filing says otherwise."""
    held = planned.counted.get(sighting)
    copies = Copies.of(held) if held else Copies(str(sighting.card_id))
    page, pocket = planned.spots.get(sighting, (None, None))
    if filing.place and (pocket or filing.place.pk != copies.place_id):
        copies = copies._replace(place_id=filing.place.pk, page=page, pocket=pocket, divider="")
    return copies._replace(condition=filing.condition or copies.condition, front=scan)

"""What a member can do to the cards in a photo before adding them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from collection.catalogue.editing import add_card
from collection.catalogue.entries import catalogue_for
from collection.catalogue.errors import CatalogueError
from collection.photos import files, outline
from collection.photos.models import MAX_SIGHTINGS, Photo, PhotoRefused, Sighting
from collection.photos.uploads import queue_reading


def name(sighting: Sighting, card_id: str) -> None:
    if card_id not in catalogue_for(sighting.photo.owner):
        raise PhotoRefused(f"There is no card with the id “{card_id}”.")
    with _editing(sighting):
        sighting.card_id, sighting.ticked, sighting.reviewed = card_id, True, True


def tick(sighting: Sighting, ticked: bool) -> None:
    with _editing(sighting):
        if ticked and sighting.card_id is None:
            raise PhotoRefused("Name this card first.")
        sighting.ticked, sighting.reviewed = ticked, True


def turn(sighting: Sighting, quarters: int) -> None:
    """Turn the crop clockwise."""
    corners = outline.turned(sighting.corners, quarters)
    with files.new_files(sighting.photo.owner_id) as new:
        crop = new.jpeg(outline.crop(files.read_stored(sighting.photo.picture), corners))
        with _editing(sighting):
            files.discard([sighting.crop])
            sighting.corners, sighting.crop = corners, crop


def remove(sighting: Sighting) -> None:
    """For an outline that holds no card."""
    with transaction.atomic():
        _lock(sighting)
        files.discard([sighting.crop])
        sighting.delete()


def draw(photo: Photo, tapped: outline.Corners) -> Sighting:
    """Crop a card that was missed, and have the worker try to name it."""
    picture = files.read_stored(photo.picture)
    try:
        corners = outline.drawn(tapped, picture.size)
    except outline.BadOutline as error:
        raise PhotoRefused(str(error)) from error
    with files.new_files(photo.owner_id) as new:
        crop = new.jpeg(outline.crop(picture, corners))
        with transaction.atomic():
            photo.lock()
            if Sighting.objects.filter(photo=photo).count() >= MAX_SIGHTINGS:
                raise PhotoRefused(f"A photo can hold at most {MAX_SIGHTINGS} cards.")
            queue_reading(photo, search=False, quick=True)
            return Sighting.objects.create(photo=photo, corners=corners, crop=crop)


def make_card(sighting: Sighting, card_name: str, card_type: str) -> None:
    """Add a card to the member's catalogue with this crop as its face, so that it is recognised from now on."""
    photo, face = sighting.photo, files.read_stored(sighting.crop)
    with _editing(sighting):
        try:
            card = add_card(photo.owner, {"name": card_name, "type": card_type}, face=face)
        except CatalogueError as error:
            raise PhotoRefused(str(error)) from error
        sighting.card, sighting.ticked, sighting.reviewed = card, True, True
        queue_reading(photo, search=False, quick=True)  # Its duplicates often lie beside it.


@contextmanager
def _editing(sighting: Sighting) -> Iterator[None]:
    with transaction.atomic():
        _lock(sighting)
        yield
        sighting.save()


def _lock(sighting: Sighting) -> None:
    sighting.photo.lock()
    sighting.refresh_from_db()
    if sighting.is_added:
        raise PhotoRefused("This card is in your collection already. Undo that to change it here.")

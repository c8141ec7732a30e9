"""Noticing what a digest of the file cannot: a copy that was resized on its way, or a page that was taken twice."""

import hashlib
from collections.abc import Iterator

from django.db.models import Count

from collection.photos.models import Photo, Sighting

A_PAGEFUL = 4  # different cards
MOSTLY = 0.75  # Glare hides other cards in each take of a page.
SAME_SPOT = 0.004  # of the photo's width


def notice(photo: Photo) -> None:
    """Point a photo that has just been read at an earlier one that seems to show the same cards."""
    named = list(Sighting.objects.filter(photo=photo).exclude(card=None))
    if not named:
        return
    photo.contents = hashlib.sha256(repr(sorted(str(one.card_id) for one in named)).encode()).hexdigest()
    photo.repeats = next((other for other in _lookalikes(photo, named) if not other.is_cleared or other.is_added), None)
    photo.save(update_fields=["contents", "repeats"])


def _lookalikes(photo: Photo, named: list[Sighting]) -> Iterator[Photo]:
    earlier = Photo.objects.filter(owner=photo.owner_id, pk__lt=photo.pk).with_sightings()
    cards = {sighting.card_id for sighting in named}
    if len(cards) < A_PAGEFUL:
        # Another copy of a card is no repeat, unless it lies in the very same spot.
        yield from (other for other in earlier.filter(contents=photo.contents) if _lie_alike(photo, named, other))
        return
    sharing = earlier.filter(sightings__card__in=cards).annotate(shared=Count("sightings__card", distinct=True))
    for other in sharing.filter(shared__gte=MOSTLY * len(cards)).order_by("pk"):
        theirs = {sighting.card_id for sighting in other.sightings.all()} - {None}
        if len(cards & theirs) >= max(MOSTLY * len(theirs), A_PAGEFUL):
            yield other


def _lie_alike(photo: Photo, named: list[Sighting], other: Photo) -> bool:
    spots = [complex(*sighting.corners[0]) / other.width for sighting in other.sightings.all()]
    mine = [complex(*sighting.corners[0]) / photo.width for sighting in named]
    return all(any(abs(spot - one) < SAME_SPOT for spot in spots) for one in mine)

"""The worker's part: from an upload to its sightings. Every step is safe to repeat after a crash."""

from contextlib import suppress

from django.db import transaction
from PIL import Image

from collection.catalogue.faces import path_of
from collection.catalogue.models import Card
from collection.photos import files, outline, repeats
from collection.photos.identifying import Seen, find_in, name_in
from collection.photos.models import MAX_SIGHTINGS, Photo, Sighting
from collection.pictures import OutOfMemory, PictureError, read_picture
from collection.recognition.recogniser import Recogniser

PICTURE_SIDE = 4096
PREVIEW_SIDE = 1400
THUMBNAIL_SIDE = 360


def read(photo: Photo, recogniser: Recogniser, *, search: bool) -> None:
    with suppress(Photo.DoesNotExist):  # Its owner deleted it meanwhile.
        picture = _develop(photo) if photo.upload else files.read_stored(photo.picture) if photo.picture else None
        if picture is None:
            return
        for sighting in photo.sightings.filter(crop=""):  # The photo was cleared away, and then sent again.
            _crop_again(photo, sighting, picture)
        for sighting in photo.sightings.filter(card=None):
            _name(photo, sighting, picture, name_in(recogniser, picture, sighting.corners))
        if search:
            _keep(photo, picture, find_in(recogniser, picture))


def _develop(photo: Photo) -> Image.Image | None:
    """Swap the file as it was sent, with its GPS position and whatever else it holds, for the bare picture."""
    picture, fields = None, dict[str, object]()
    with files.new_files(photo.owner_id) as new:
        try:
            picture = read_picture(path_of(photo.upload.name or ""), longest=PICTURE_SIDE)
        except OutOfMemory:
            raise
        except PictureError as error:
            fields["refusal"] = str(error)
        else:
            fields |= {"picture": new.jpeg(picture), "width": picture.width, "height": picture.height}
            small = picture.reduce(max(max(picture.size) // PREVIEW_SIDE, 1))
            fields |= {"preview": new.jpeg(small, PREVIEW_SIDE, 82), "thumbnail": new.jpeg(small, THUMBNAIL_SIDE, 80)}
        if not Photo.objects.filter(pk=photo.pk, upload=photo.upload.name).update(upload="", **fields):
            raise Photo.DoesNotExist
    files.discard([photo.upload])
    photo.refresh_from_db()
    return picture


def _crop_again(photo: Photo, sighting: Sighting, picture: Image.Image) -> None:
    with files.new_files(photo.owner_id) as new:
        crop = new.jpeg(outline.crop(picture, sighting.corners))
        with transaction.atomic():
            photo.lock()
            if not photo.sightings.filter(pk=sighting.pk, crop="").update(crop=crop):
                files.discard([crop])


def _name(photo: Photo, sighting: Sighting, picture: Image.Image, seen: Seen) -> None:
    if not seen["card"]:
        Sighting.objects.filter(pk=sighting.pk).update(candidates=seen["candidates"] or sighting.candidates)
        return
    with files.new_files(photo.owner_id) as new:
        crop = new.jpeg(outline.crop(picture, seen["corners"]))
        with transaction.atomic():
            photo.lock()
            # The member may have named or removed it meanwhile.
            current = photo.sightings.filter(pk=sighting.pk, card=None).first()
            if current is None:
                files.discard([crop])
                return
            files.discard([current.crop])
            ticked = seen["sure"] and (current.ticked or not current.reviewed)
            photo.sightings.filter(pk=sighting.pk).update(**_fields(seen, crop) | {"ticked": ticked})


def _keep(photo: Photo, picture: Image.Image, found: list[Seen]) -> None:
    with files.new_files(photo.owner_id) as new:
        crops = [new.jpeg(outline.crop(picture, seen["corners"])) for seen in found[:MAX_SIGHTINGS]]
        with transaction.atomic():
            photo.lock()
            known = [sighting.corners for sighting in photo.sightings.all()]
            for number, (seen, crop) in enumerate(zip(found, crops, strict=False)):
                sighting = Sighting(photo=photo, **_fields(seen, crop))
                middle = outline.centre(seen["corners"])
                if len(known) + number >= MAX_SIGHTINGS or any(outline.contains(old, middle) for old in known):
                    files.discard([crop])
                else:
                    sighting.save()
            repeats.notice(photo)


def _fields(seen: Seen, crop: str) -> dict[str, object]:
    card = Card.objects.filter(pk=seen["card"]).first()  # It may have been deleted since the index was read.
    sure = seen["sure"] and card is not None
    return {**seen, "card": card, "crop": crop, "sure": sure, "ticked": sure}

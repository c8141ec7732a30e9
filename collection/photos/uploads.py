"""Taking photos in, and letting them go."""

import hashlib
from typing import IO

from django.db import IntegrityError, transaction

from collection.holdings.copies import one_line
from collection.jobs import queue
from collection.jobs.models import Job
from collection.members import Member
from collection.photos import files, tasks
from collection.photos.models import NAME_LENGTH, Photo, PhotoRefused
from collection.pictures import check_whole


def receive(owner: Member, stream: IO[bytes], name: str) -> tuple[Photo, bool]:
    """Keep a photo and queue its reading. A file that was sent before gives the earlier photo, and False.

    Raises PictureError for a file that is no usable picture.
    """
    check_whole(stream)
    digest = hashlib.sha256()
    while chunk := stream.read(2**20):
        digest.update(chunk)
    same = Photo.objects.filter(owner=owner, digest=digest.hexdigest())
    if earlier := same.kept().first():
        return earlier, False
    try:
        with files.new_files(owner.pk) as new:
            upload = new.copy(stream, ".upload")
            with transaction.atomic():
                photo = same.select_for_update().first()
                if photo is None or not photo.is_cleared:
                    photo = Photo(owner=owner, digest=digest.hexdigest())
                photo.name, photo.upload = one_line(name)[:NAME_LENGTH] or "Photo", upload
                photo.save()
                queue_reading(photo)
    except IntegrityError:  # The same file arrived twice at once.
        return same.get(), False
    return photo, not photo.is_added


def queue_reading(photo: Photo, *, search: bool = True, quick: bool = False) -> None:
    """Have the worker name the photo's nameless cards, and with `search` look for cards that it has not got."""
    arguments = {"photo_id": photo.pk, "search": search}
    title, url = f"Reading {photo.name}", photo.get_absolute_url()
    photo.job = queue.start(tasks.read_photo, photo.owner, title=title, arguments=arguments, next_url=url, quick=quick)
    photo.save(update_fields=["job"])


def read_again(photo: Photo) -> None:
    """Look again, after a failure or with cards that were not known before. What the member decided stays."""
    if photo.refusal:
        raise PhotoRefused(photo.refusal)
    with transaction.atomic():
        if not photo.is_busy:
            queue_reading(photo, quick=True)


def delete(photo: Photo) -> None:
    """Copies that were added from it stay in the collection, with their scans, and it is noticed if it comes again."""
    with transaction.atomic():
        photo.lock()
        crops = [sighting.crop for sighting in photo.sightings.all()]
        files.discard([photo.upload, photo.picture, photo.preview, photo.thumbnail, *crops])
        if photo.job_id:
            Job.objects.filter(pk=photo.job_id).exclude(state=Job.State.RUNNING).delete()
        if photo.is_added:
            photo.sightings.update(crop="")
            Photo.objects.filter(pk=photo.pk).update(upload="", picture="", preview="", thumbnail="", job=None)
        else:
            photo.delete()

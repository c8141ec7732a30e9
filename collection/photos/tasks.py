"""The web process imports this to queue work, so each task imports OpenCV and the index only when it runs."""

import json
from functools import partial

from collection.disk import write_whole
from collection.jobs.models import Job, JobFailed
from collection.jobs.tasks import job_task
from collection.photos.models import Photo, PhotoRefused
from collection.photos.tickets import answer_file, frame_answer_file, picture_file
from collection.pictures import OutOfMemory, PictureError


@job_task
def learn_faces(job: Job) -> None:
    from collection.photos.indexing import current_index

    current_index(partial(_report_learning, job))


@job_task
def read_photo(job: Job, *, photo_id: int, search: bool) -> None:
    from collection.photos.indexing import recogniser_for
    from collection.photos.reading import read

    if photo := Photo.objects.of(job.owner).filter(pk=photo_id).first():
        try:
            read(photo, recogniser_for(job.owner, partial(_report_learning, job)), search=search)
        except (PhotoRefused, OutOfMemory) as refusal:
            raise JobFailed(str(refusal)) from refusal


@job_task(urgent=True)
def read_frame(job: Job, *, ticket: str, among: list[str], only: str) -> None:
    """A camera sends a frame or two a second, so this deletes its own job too, and leaves only the answer."""
    from collection.photos.identifying import identify_held
    from collection.photos.indexing import recogniser_for

    if (file := picture_file(ticket)).exists():
        try:
            answer = {"cards": identify_held(recogniser_for(job.owner), file, among, only), "error": ""}
        except PictureError as error:
            answer = {"cards": [], "error": str(error)}
        write_whole(frame_answer_file(job.owner_id, ticket), json.dumps(answer).encode())
        file.unlink()
    Job.objects.filter(pk=job.pk).delete()


@job_task(urgent=True)
def read_snapshot(job: Job, *, ticket: str) -> None:
    _answer(job, ticket)


@job_task
def learn_and_read_snapshot(job: Job, *, ticket: str) -> None:
    """Learning the faces takes too long for the urgent lane."""
    _answer(job, ticket)


def _answer(job: Job, ticket: str) -> None:
    from collection.photos.identifying import identify
    from collection.photos.indexing import recogniser_for

    file = picture_file(ticket)
    if not file.exists():
        if answer_file(ticket).exists():  # An earlier attempt was cut off at its very end.
            return
        raise JobFailed("That photo is no longer here. Take it again.")
    try:
        recogniser = recogniser_for(job.owner, partial(_report_learning, job))
        cards = identify(recogniser, file)
    except PictureError as error:
        file.unlink(missing_ok=True)
        raise JobFailed(str(error)) from error
    answer_file(ticket).write_text(json.dumps(cards))
    file.unlink(missing_ok=True)


def _report_learning(job: Job, done: int, total: int) -> None:
    job.report(done, total, "Learning the cards’ faces" if done < total else "")

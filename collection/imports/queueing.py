"""Handing an uploaded list to a worker: to read it when it is large, and to import it."""

from dataclasses import asdict
from typing import Any

from collection.holdings import ledger
from collection.jobs import queue
from collection.jobs.models import Job

from . import clashes, uploads
from .applying import ImportRefused, Options, check
from .models import Import
from .reading.outcomes import Reading, Unreadable
from .tasks import import_upload, read_upload


def preview(upload: Import) -> Reading | None:
    """Every row's outcome with the user's answers applied; None while a job reads it. Raises `Unreadable`."""
    if uploads.is_quickly_read(upload):
        reading = uploads.read(upload)
        if not upload.change_id:
            clashes.announce(upload.owner, reading)
        return reading
    with ledger.locked(upload.owner_id):
        upload.refresh_from_db()
        if not upload.is_busy:
            if upload.job and upload.job.state == Job.State.FAILED and upload.job.task == read_upload.name:
                raise Unreadable(upload.job.error)
            _start(upload, queue.start(read_upload, upload.owner, **_job(upload, "Reading")))
    return None


def ready(upload: Import) -> Reading:
    """As `preview`, but raises `ImportRefused` while a job reads the file."""
    if reading := preview(upload):
        return reading
    raise ImportRefused("This file is still being read. Ask again when its job is done.")


def start_import(upload: Import, options: Options) -> Job:
    """Raises `ImportRefused` or `Unreadable` for what can be seen beforehand."""
    uploads.check_open(upload)
    if uploads.is_quickly_read(upload):
        check(upload, uploads.read(upload), options)
    with ledger.locked(upload.owner_id):
        upload.refresh_from_db()
        uploads.check_open(upload)
        return _start(upload, queue.start(import_upload, upload.owner, **_job(upload, "Importing", **asdict(options))))


def _job(upload: Import, verb: str, **arguments: object) -> dict[str, Any]:
    return {
        "title": f"{verb} {upload.name}",
        "arguments": {**arguments, "import_id": upload.pk},
        "next_url": upload.get_absolute_url(),
        # A table's photo must not wait behind a long list.
        "quick": upload.size <= uploads.READ_AT_ONCE,
    }


def _start(upload: Import, job: Job) -> Job:
    upload.job = job
    upload.save(update_fields=["job"])
    return job

from contextlib import suppress
from typing import Any

from collection.jobs.models import Job, JobFailed
from collection.jobs.tasks import job_task

from . import uploads
from .applying import ImportRefused, Options, apply
from .models import Import
from .reading.outcomes import Unreadable


def _upload(job: Job, import_id: int) -> Import:
    if upload := Import.objects.filter(owner_id=job.owner_id, pk=import_id).first():
        job.report(0, 0, "Reading the file")
        return upload
    raise JobFailed("This import was discarded.")


@job_task
def read_upload(job: Job, *, import_id: int) -> None:
    # A refusal is cached as an outcome is, and the preview shows it.
    with suppress(Unreadable):
        uploads.read(_upload(job, import_id))


@job_task
def import_upload(job: Job, *, import_id: int, **options: Any) -> dict[str, int | None]:
    upload = _upload(job, import_id)
    if not upload.change_id:
        try:
            apply(upload, uploads.read(upload), Options(**options), job.report)
        except (ImportRefused, Unreadable) as error:
            raise JobFailed(f"{error} Nothing was imported.") from error
    job.report(1, 1)
    uploads.drop_cache(upload)
    return {"change": upload.change_id}

"""Loading as background jobs. Each is safe to run again after a crash."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings

from collection.catalogue.errors import CatalogueError
from collection.catalogue.signals import faces_changed
from collection.jobs.models import Job, JobFailed
from collection.jobs.tasks import job_task

if TYPE_CHECKING:
    from collection.catalogue.loading import Loaded


def upload_path(name: str) -> Path:
    """Where an uploaded list waits for its job."""
    return Path(settings.CACHE_DIR, "card-lists", name)


@job_task
def download_list(job: Job) -> dict[str, Any]:
    """Takes no address, so that no request can ever choose one."""
    from collection.catalogue.loading import load_address

    return _finish(job, lambda: load_address(settings.CARD_LIST_URL, job.report))


@job_task
def load_upload(job: Job, *, name: str) -> dict[str, Any]:
    from collection.catalogue.loading import load_list

    if not upload_path(name).exists():
        raise JobFailed("The uploaded file is no longer here. Choose it again.")
    return _finish(job, lambda: load_list(upload_path(name), job.report))


@job_task
def load_demo_cards(job: Job) -> dict[str, Any]:
    from collection.catalogue.demo import try_demo

    return _finish(job, lambda: try_demo(job.owner, job.report))


def _finish(job: Job, load: Callable[[], "Loaded"]) -> dict[str, Any]:
    try:
        loaded = load()
    except CatalogueError as error:
        raise JobFailed(str(error)) from error
    faces_changed.send(Job, member=job.owner)
    return asdict(loaded) | {"message": str(loaded)}

"""Starts the jobs that load cards. A list is shared by every member, so only the site's owner may load one."""

import shutil
import uuid
from typing import IO

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.urls import reverse

from collection.catalogue import tasks
from collection.catalogue.errors import CatalogueError
from collection.catalogue.plugins import open_plugin
from collection.jobs import queue
from collection.jobs.models import Job
from collection.jobs.tasks import JobTask
from collection.members import Member

_UNFINISHED = (Job.State.WAITING, Job.State.RUNNING)


def loads_of(member: Member) -> QuerySet[Job]:
    """This member's loading jobs, the latest first."""
    return queue.jobs_of(member).filter(task__startswith=f"{tasks.__name__}.").order_by("-pk")


def is_demo(job: Job) -> bool:
    return job.task == tasks.load_demo_cards.name


def start_download(member: Member) -> Job:
    _only_the_owner(member)
    return _start_once(tasks.download_list, member, "Downloading the community card list")


def start_demo(member: Member) -> Job:
    return _start_once(tasks.load_demo_cards, member, "Setting out the demo cards")


def start_upload(member: Member, upload: IO[bytes] | None) -> Job:
    """Raises CatalogueError at once for a file that is not a safe, readable card list."""
    _only_the_owner(member)
    if upload is None:
        raise CatalogueError("Choose a zip or a carddata.txt first.")
    _clear_old_uploads()
    path = tasks.upload_path(uuid.uuid4().hex)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("wb") as file:
            shutil.copyfileobj(upload, file)
        with open_plugin(path):
            pass
    except (CatalogueError, OSError):
        path.unlink(missing_ok=True)
        raise
    arguments = {"name": path.name}
    return queue.start(tasks.load_upload, member, title="Loading a card list", arguments=arguments, next_url=_welcome())


def _only_the_owner(member: Member) -> None:
    if not member.is_superuser:
        raise PermissionDenied("Only the site's owner can load a card list, since every member shares it.")


def _start_once(task: JobTask, member: Member, title: str) -> Job:
    """A second click joins the job that the first one started."""
    running = loads_of(member).filter(task=task.name, state__in=_UNFINISHED).first()
    return running or queue.start(task, member, title=title, next_url=_welcome())


def _clear_old_uploads() -> None:
    """An upload outlives its job, which may have to run again; the next upload clears it away."""
    for job in Job.objects.filter(task=tasks.load_upload.name).exclude(state__in=_UNFINISHED):
        tasks.upload_path(job.arguments["name"]).unlink(missing_ok=True)


def _welcome() -> str:
    return reverse("catalogue:welcome")

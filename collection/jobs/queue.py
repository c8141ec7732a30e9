"""Starting jobs, and getting them to a worker."""

import logging
from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules, import_string

from collection.jobs import attempts
from collection.jobs.models import Job, Lane
from collection.members import Member

if TYPE_CHECKING:
    from collection.jobs.tasks import JobTask

logger = logging.getLogger(__name__)

RESEND_AFTER = timedelta(seconds=30)
KEPT_FOR = timedelta(days=30)
REDIS_DOWN = "Redis cannot be reached. This will start by itself when it is back."

# Lets the embedded worker start at once, instead of at its next look at the table.
job_waiting = Signal()


def jobs_of(member: Member) -> QuerySet[Job]:
    return Job.objects.filter(owner=member)


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.WAITING, due__lte=timezone.now()).order_by("pk")


def celery_queue(lane: str) -> str:
    return f"animayhem.{lane}"


def start(
    task: "JobTask",
    owner: Member,
    *,
    title: str,
    arguments: Mapping[str, object] | None = None,
    next_url: str = "",
    quick: bool = False,
    after: timedelta = timedelta(),
) -> Job:
    """Records a job. A worker hears of it once the current transaction commits.

    `quick` says that somebody is waiting for it at a page. An urgent task is ahead of those too.
    `after` is a pause of a few seconds, during which it holds up no other job.
    """
    lane = Lane.URGENT if getattr(task, "urgent", False) else Lane.QUICK if quick else Lane.LONG
    job = Job.objects.create(
        owner=owner,
        title=title[:200],
        task=task.name,
        arguments=dict(arguments or {}),
        next_url=next_url,
        lane=lane,
        due=timezone.now() + after,
    )
    transaction.on_commit(lambda: announce(job), robust=True)
    return job


def retry(job: Job) -> bool:
    """Gives a failed job a fresh set of attempts. False if it had not failed."""
    retried = Job.objects.filter(pk=job.pk, state=Job.State.FAILED).update(
        state=Job.State.WAITING, attempts=0, error="", due=timezone.now(), sent=None, finished=None
    )
    job.refresh_from_db()
    if retried:
        transaction.on_commit(lambda: announce(job), robust=True)
    return bool(retried)


def announce(job: Job) -> bool:
    """Tells a worker of a waiting job. False if Redis is down, in which case `sweep` sends it later."""
    if not settings.REDIS_URL:
        job_waiting.send(Job)
        return True
    from kombu.exceptions import KombuError
    from redis import RedisError

    waiting = Job.objects.filter(pk=job.pk, state=Job.State.WAITING, attempts=job.attempts)
    eta = job.due if job.due > timezone.now() else None
    try:
        import_string(settings.CELERY_APP).send_task(
            job.task, args=[job.pk], queue=celery_queue(job.lane), eta=eta, retry=False
        )
    except (KombuError, RedisError, OSError) as error:
        if waiting.exclude(message=REDIS_DOWN).update(message=REDIS_DOWN):
            logger.warning("Redis cannot be reached, so job %s waits: %s", job.pk, error)
        return False
    waiting.update(sent=timezone.now(), message="")
    return True


def sweep() -> None:
    """Puts back jobs that were cut off, and sends again those that Redis never got or has lost."""
    attempts.recover_cut_off()
    if settings.REDIS_URL:
        for job in due_jobs().filter(Q(sent=None) | Q(sent__lt=timezone.now() - RESEND_AFTER)):
            if not announce(job):
                break


def forget_old() -> None:
    Job.objects.filter(state=Job.State.DONE, finished__lt=timezone.now() - KEPT_FOR).delete()


def run_task(job: Job) -> None:
    """Runs a job's Celery task in this thread."""
    from celery import current_app

    autodiscover_modules("tasks")
    if job.task in current_app.tasks:
        current_app.tasks[job.task](job.pk)
    else:
        attempts.give_up(job, "This release no longer does this kind of job.")

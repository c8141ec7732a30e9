"""Turns a function into a Celery task that works on a job."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from celery import shared_task

from collection.jobs.attempts import attempt

if TYPE_CHECKING:
    from celery import Task

JobTask: TypeAlias = "Task[[int], None]"


def job_task(work: Callable[..., object]) -> JobTask:
    """Decorates `work(job, **arguments)`, in an app's tasks.py.

    What it returns is kept as the job's result. It must be safe to run again after being cut off at any point.
    """

    def run(job_id: int) -> None:
        attempt(job_id, work)

    return shared_task(name=f"{work.__module__}.{work.__name__}")(run)

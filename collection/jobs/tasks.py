"""Turns a function into a Celery task that works on a job."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from collection.jobs.attempts import attempt

if TYPE_CHECKING:
    from celery import Task

JobTask: TypeAlias = "Task[[int], None]"
Work = Callable[..., object]


@overload
def job_task(work: Work, *, urgent: bool = False) -> JobTask: ...
@overload
def job_task(*, urgent: bool) -> Callable[[Work], JobTask]: ...
def job_task(work: Work | None = None, *, urgent: bool = False) -> "JobTask | Callable[[Work], JobTask]":
    """Decorates `work(job, **arguments)`, in an app's tasks.py.

    What it returns is kept as the job's result. It must be safe to run again after being cut off at any point.
    `@job_task(urgent=True)` is for work that a table waits for. Such jobs have a process to themselves and wait only
    for each other, so none may take more than a second or two.
    """
    if work is None:
        return partial(job_task, urgent=urgent)

    # Every command imports this module through the shelf, and most never need Celery.
    from celery import shared_task

    def run(job_id: int) -> None:
        attempt(job_id, work)

    # Celery makes any option of ours an attribute of the task.
    options: dict[str, Any] = {"name": f"{work.__module__}.{work.__name__}", "urgent": urgent}
    task: JobTask = shared_task(**options)(run)
    return task

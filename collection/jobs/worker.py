"""What a worker process does, apart from Celery's own part."""

import logging
from collections.abc import Callable
from threading import Event, Thread

from django.conf import settings
from django.db import close_old_connections

from collection import locks
from collection.jobs import queue
from collection.jobs.models import Lane

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2


def keep_doing(chore: Callable[[], object], every: float, wake: Event | None = None) -> None:
    """Repeats a chore on a thread of its own. A failure, such as a database that is away, never ends it."""
    wake = wake or Event()

    def repeat() -> None:
        failing = False
        while True:
            wake.clear()
            try:
                close_old_connections()
                chore()
                failing = False
            except Exception:
                if not failing:
                    logger.exception("A worker's chore failed, and will be tried again")
                failing = True
            wake.wait(every)

    Thread(target=repeat, daemon=True).start()


def lanes_by_process() -> list[list[Lane]]:
    """Urgent jobs get a process, since a busy thread slows the others. A Celery worker does one job at a time."""
    if settings.REDIS_URL:
        return [[Lane.LONG], [Lane.QUICK], [Lane.URGENT]]
    return [[Lane.LONG, Lane.QUICK], [Lane.URGENT]]


def work_through(lane: str) -> None:
    """The embedded worker's part: does the due jobs of one lane, oldest first."""
    while job := queue.due_jobs().filter(lane=lane).first():
        queue.run_task(job)


def is_running() -> bool:
    return locks.is_present("worker")

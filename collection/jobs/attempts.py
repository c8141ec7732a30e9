"""One attempt at one job: claiming it, and recording how it ended.

Whoever works on a job holds a file lock for it. The system frees the lock when a process dies, so a job
that is marked as running, but whose lock is free, was cut off.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from collection import locks
from collection.disk import DISK_FULL, is_disk_full
from collection.jobs.models import MAX_ATTEMPTS, Job, JobFailed, Lane

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=2)
RETRY_FULL_DISK_AFTER = timedelta(seconds=5)

_in_hand: set[int] = set()


def attempt(job_id: int, work: Callable[..., object]) -> None:
    """Does the job if it is waiting. Otherwise does nothing, so an id may safely be delivered twice."""
    with locks.hold(f"job-{job_id}") as held:
        waiting = Job.objects.filter(pk=job_id, state=Job.State.WAITING)
        if not held or not waiting.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, message=""):
            return
        job = Job.objects.select_related("owner").get(pk=job_id)
        _in_hand.add(job_id)
        try:
            _work_on(job, work)
        finally:
            _in_hand.discard(job_id)
    if job.state == Job.State.DONE:
        locks.lock_file(f"job-{job_id}").unlink(missing_ok=True)


def _work_on(job: Job, work: Callable[..., object]) -> None:
    # A camera sends several urgent jobs a second, which would push all else out of the log.
    level = logging.DEBUG if job.lane == Lane.URGENT else logging.INFO
    logger.log(level, "Job %s (%s) started, attempt %s", job.pk, job.task, job.attempts)
    try:
        result = work(job, **job.arguments)
        # The last report may have been too soon after the one before to be written.
        full = {"done": job.total, "total": job.total}
        job.change(state=Job.State.DONE, result=result, message="", error="", finished=timezone.now(), **full)
    except Exception as error:
        _record_failure(job, error)
    logger.log(level, "Job %s is %s", job.pk, job.state)


def _record_failure(job: Job, error: Exception) -> None:
    if is_disk_full(error):
        # Not the job's fault, so it does not count as an attempt.
        job.attempts -= 1
        _wait(job, RETRY_FULL_DISK_AFTER, f"{DISK_FULL} Free some space, and this will go on by itself.")
    elif isinstance(error, JobFailed):
        give_up(job, str(error))
    else:
        logger.error("Job %s (%s) failed", job.pk, job.task, exc_info=error)
        _try_again(job, f"{type(error).__name__}: {error}", RETRY_AFTER * job.attempts)


def _try_again(job: Job, reason: str, pause: timedelta) -> None:
    if job.attempts < MAX_ATTEMPTS:
        _wait(job, pause, "That was interrupted. Trying again.")
    else:
        give_up(job, f"Stopped after {MAX_ATTEMPTS} attempts. {reason}")


def _wait(job: Job, pause: timedelta, message: str) -> None:
    job.change(state=Job.State.WAITING, attempts=job.attempts, due=timezone.now() + pause, sent=None, message=message)


def give_up(job: Job, reason: str) -> None:
    storable = reason.replace("\0", "").encode(errors="replace").decode()[:2000]
    job.change(state=Job.State.FAILED, error=storable, message="", finished=timezone.now())


def recover_cut_off() -> int:
    """Puts back every job whose worker died, and says how many there were."""
    found = 0
    running = Job.objects.filter(state=Job.State.RUNNING)
    for job_id in running.values_list("pk", flat=True):
        with locks.hold(f"job-{job_id}") as held:
            if held and (job := running.filter(pk=job_id).first()):
                logger.warning("Job %s (%s) was cut off", job.pk, job.task)
                _try_again(job, "Its worker died each time. The computer may be short of memory.", timedelta())
                found += 1
    return found


def hand_back() -> None:
    """For a worker that is told to stop: its jobs wait for the next one, and lose no attempt."""
    Job.objects.filter(pk__in=list(_in_hand), state=Job.State.RUNNING).update(
        state=Job.State.WAITING, attempts=F("attempts") - 1, sent=None
    )

"""Jobs that do as a test tells them."""

import os
import signal
from pathlib import Path

from django.conf import settings

from collection.jobs.tasks import job_task
from companion.setups import trying
from rules.players import rating
from tests.support.waiting import wait_for


@job_task
def wait_at_gate(job, *, gate):
    """Reports half done, with its process id, and finishes once the file `gate` exists."""
    job.report(1, 2, str(os.getpid()))
    wait_for(Path(gate).exists)
    return {"pid": os.getpid()}


@job_task
def add(job, *, numbers):
    return sum(numbers)


@job_task
def die(job):
    os.kill(os.getpid(), signal.SIGKILL)


@job_task(urgent=True)
def tell_of_process(job):
    return {"pid": os.getpid(), "reads_input": not os.path.samestat(os.fstat(0), Path(os.devnull).stat())}


if settings.SETTINGS_MODULE == "tests.support.site_settings":
    # Opening a setup starts its rating, which would keep both cores from the test for half a minute.
    rating.GAMES, trying.MAX_CORES = 4, 1

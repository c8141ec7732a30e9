import multiprocessing
import os
import signal

import pytest
from django.db import connections

from collection.holdings.ledger import BATCH
from collection.holdings.models import Entry
from collection.jobs import queue

ROWS = BATCH * 3


def die_half_way(job):
    type(job).report = lambda job, done, *more: done >= ROWS / 2 and os.kill(os.getpid(), signal.SIGKILL)
    queue.run_task(job)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_import_killed_half_way_shows_nothing_and_then_finishes_once(awkward_list, owner, api, run_jobs, owned):
    def listed():
        return [api.get(f"/api/v1/{things}/").json()["count"] for things in ("holdings", "places", "changes")]

    text = "Name,Box,Notes\n" + "".join(f"Teahouse,Attic,Lot {number}\n" for number in range(ROWS))
    api.post(f"/api/v1/imports/{api.post('/api/v1/imports/', {'text': text}).json()['id']}/apply/")
    worker = multiprocessing.get_context("fork").Process(target=die_half_way, args=[queue.due_jobs().get()])
    connections.close_all()
    worker.start()
    worker.join()
    assert worker.exitcode == -signal.SIGKILL and 0 < Entry.objects.count() < ROWS
    assert listed() == [0, 0, 0] and not owned()

    queue.sweep()
    run_jobs()
    assert listed() == [ROWS, 1, 1] and owned() == {"teahouse": ROWS}

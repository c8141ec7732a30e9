import os
import signal
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from threading import Event, Thread
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from collection import locks
from collection.commands import SiteCommand
from collection.jobs import attempts, queue, worker
from collection.jobs.models import Lane
from config import logs
from config.backups import kept
from config.celery import app
from config.launcher.child import WorkerChild, nudges_from_parent


class Command(SiteCommand):
    help = "Works on jobs: as a Celery worker with REDIS_URL, and straight from the database without."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--quick", action="store_true", help="take only urgent jobs, such as a photo at the table")
        parser.add_argument("--child", nargs="+", type=Lane, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        own, *others = worker.lanes_by_process()
        if options["child"] or options["quick"]:
            own, others = options["child"] or [Lane.URGENT], []
        # Windows cannot turn over a log that another process has open.
        logs.keep_log("worker" if Lane.LONG in own else f"worker-{own[0]}")
        with locks.present_as("worker"), ExitStack() as children:
            for lanes in others:
                children.enter_context(WorkerChild(lanes))
            self._work({lane: Event() for lane in own}, is_child=bool(options["child"]))

    def _work(self, lanes: dict[Lane, Event], *, is_child: bool) -> None:
        if is_child:
            Thread(target=_follow_parent, args=[nudges_from_parent(), list(lanes.values())], daemon=True).start()
        if Lane.URGENT not in lanes and hasattr(os, "nice"):
            os.nice(5)  # the table comes first
        worker.keep_doing(queue.sweep, every=worker.SWEEP_SECONDS)
        if Lane.LONG in lanes:
            worker.keep_doing(_tidy_up, every=600)
        if settings.REDIS_URL:
            queues = ",".join(map(queue.celery_queue, lanes))
            alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
            app.start(["--quiet", "worker", f"--queues={queues}", f"--hostname={os.getpid()}@%h", *alone])
            return
        for lane, wake in lanes.items():
            # A job that another worker starts brings no nudge.
            worker.keep_doing(partial(worker.work_through, lane), every=0.25 if lane == Lane.URGENT else 1, wake=wake)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            Event().wait()
        _stop()


def _tidy_up() -> None:
    kept.back_up_daily()
    queue.forget_old()
    SessionStore.clear_expired()


def _follow_parent(nudges: Iterator[bytes], lanes: list[Event]) -> None:
    for _ in nudges:
        for wake in lanes:
            wake.set()
    _stop()


def _stop() -> NoReturn:
    # Jobs are safe to cut off. Handing them back may have to wait for the database, so it gets a moment only.
    handing_back = Thread(target=attempts.hand_back, daemon=True)
    handing_back.start()
    handing_back.join(2)
    os._exit(0)

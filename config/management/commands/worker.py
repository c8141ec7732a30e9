import os
import signal
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from functools import partial
from threading import Event, Thread
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from collection import locks
from collection.commands import SiteCommand
from collection.jobs import attempts, queue, worker
from config import logs
from config.backups import kept
from config.celery import app


class Command(SiteCommand):
    help = "Works on jobs: as a Celery worker with REDIS_URL, and straight from the database without."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--quick", action="store_true", help="take only short jobs, such as a photo at the table")
        parser.add_argument("--child", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        logs.keep_log("worker")
        with locks.present_as("worker"):
            self._work(only_quick=options["quick"], is_child=options["child"])

    def _work(self, *, only_quick: bool, is_child: bool) -> None:
        lanes = {quick: Event() for quick in ([True] if only_quick else [True, False])}
        if is_child:
            Thread(target=_follow_parent, args=[list(lanes.values())], daemon=True).start()
            if hasattr(os, "nice"):
                os.nice(5)  # taps at a table come first
        worker.keep_doing(queue.sweep, every=worker.SWEEP_SECONDS)
        if not only_quick:
            worker.keep_doing(_tidy_up, every=600)
        if settings.REDIS_URL:
            queues = ",".join(queue.QUICK_QUEUE if quick else queue.MAIN_QUEUE for quick in lanes)
            alone = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
            app.start(["--quiet", "worker", f"--queues={queues}", f"--hostname={os.getpid()}@%h", *alone])
            return
        for quick, wake in lanes.items():
            worker.keep_doing(partial(worker.work_through, quick=quick), every=1, wake=wake)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            Event().wait()
        _stop()


def _tidy_up() -> None:
    kept.back_up_daily()
    queue.forget_old()
    SessionStore.clear_expired()


def _follow_parent(lanes: list[Event]) -> None:
    """See `config.launcher.child` for the other end of standard input."""
    while os.read(0, 4096):
        for wake in lanes:
            wake.set()
    _stop()


def _stop() -> NoReturn:
    # Jobs are safe to cut off. Handing them back may have to wait for the database, so it gets a moment only.
    handing_back = Thread(target=attempts.hand_back, daemon=True)
    handing_back.start()
    handing_back.join(2)
    os._exit(0)

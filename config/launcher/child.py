"""A worker process that lives exactly as long as its parent."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Self

from collection.jobs.queue import job_waiting
from config.environment import SOURCE

logger = logging.getLogger(__name__)


class WorkerChild:
    """Runs `animayhem worker` for some lanes, and starts it again if it dies.

    The child reads a pipe from this process. A byte means that a job is waiting, and the end of the pipe,
    which even `kill -9` brings about, means that it is to stop.
    """

    def __init__(self, lanes: Iterable[str]) -> None:
        self._command = [sys.executable, "-P", "-m", "config", "worker", "--child", *lanes]
        self._stopping = Event()
        self._changing = Lock()

    def __enter__(self) -> Self:
        self._start()
        Thread(target=self._watch, daemon=True).start()
        job_waiting.connect(self._wake)
        return self

    def __exit__(self, *error: object) -> None:
        job_waiting.disconnect(self._wake)
        with self._changing:
            self._stopping.set()
            os.close(self._pipe)
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _start(self) -> None:
        reading, self._pipe = os.pipe()
        search_path = os.pathsep.join(filter(None, [str(SOURCE), os.environ.get("PYTHONPATH")]))
        # A session of its own keeps Ctrl-C from reaching it, so that it always stops in the same way.
        self._process = subprocess.Popen(
            self._command,
            stdin=reading,
            env=os.environ | {"PYTHONPATH": search_path},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
        )
        os.close(reading)

    def _watch(self) -> None:
        while True:
            status = self._process.wait()
            self._stopping.wait(1)
            with self._changing:
                if self._stopping.is_set():
                    return
                logger.warning("The worker ended with status %s. Starting another.", status)
                os.close(self._pipe)
                self._start()

    def _wake(self, **signal: object) -> None:
        with self._changing, suppress(OSError):
            os.write(self._pipe, b".")


def nudges_from_parent() -> Iterator[bytes]:
    """The child's end of the pipe. It yields when a job is waiting, and ends when the child is to stop."""
    # On Windows, NumPy's first import hangs while a thread reads standard input (numpy/numpy#24290), so the pipe moves.
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return iter(lambda: os.read(pipe, 4096), b"")

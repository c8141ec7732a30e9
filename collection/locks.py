"""File locks in the data folder. The system frees one when its process dies, so they show who is alive."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout


def lock_file(name: str) -> Path:
    return Path(settings.DATA_DIR, "locks", name)


@contextmanager
def hold(name: str) -> Iterator[bool]:
    """Takes a lock if it is free, and says whether it was."""
    lock = FileLock(lock_file(name))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


@contextmanager
def present_as(role: str) -> Iterator[None]:
    """Makes `is_present(role)` true in every process, for as long as the block lasts."""
    with FileLock(lock_file(f"{role}-{uuid.uuid4().hex}")):
        yield


def is_present(role: str) -> bool:
    for path in lock_file(role).parent.glob(f"{role}-*"):
        with hold(path.name) as free:
            if not free:
                return True
        # A new file may belong to a process that is just about to lock it.
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > 60:
                path.unlink()
    return False

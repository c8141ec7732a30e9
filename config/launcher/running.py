"""Knows whether a site is running on this data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout


@contextmanager
def sole_use(advice: str) -> Iterator[None]:
    """Keeps the data folder to this process, or refuses with `advice`."""
    lock = FileLock(Path(settings.DATA_DIR, "locks", "site"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CommandError(f"animayhem is already running on the data in {settings.DATA_DIR}. {advice}") from None
    try:
        yield
    finally:
        lock.release()

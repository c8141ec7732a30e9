"""The folder that a restore works in, and the tidying after it, however it ended."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from django.conf import settings

from collection import locks
from config import tables
from config.backups.manifest import DRAFT

PREFIX = "restoring-"
IN_DOUBT = "in-doubt.json"


@contextmanager
def work_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(dir=settings.DATA_DIR, prefix=PREFIX))
    try:
        yield folder
    finally:
        _clear(folder)


def put_in_doubt(folder: Path, names: Iterable[str]) -> None:
    """Names the files of media/ that are to go when the restore has ended, unless a row uses them by then."""
    draft = folder / f"{IN_DOUBT}{DRAFT}"
    draft.write_bytes(msgspec.json.encode(sorted(names)))
    draft.replace(folder / IN_DOUBT)


def of_killed_restores() -> list[Path]:
    return list(Path(settings.DATA_DIR).glob(f"{PREFIX}*/"))


def clear_after_a_kill() -> None:
    """The database must be sound and up to date."""
    if of_killed_restores():
        with locks.hold("restore") as none_is_running:
            for folder in of_killed_restores() if none_is_running else ():
                _clear(folder)


def _clear(folder: Path) -> None:
    with suppress(FileNotFoundError):
        names = msgspec.json.decode((folder / IN_DOUBT).read_bytes(), type=set[str])
        for name in (names & tables.stored_files()) - tables.files_in_use():
            Path(settings.MEDIA_ROOT, name).unlink()
        shutil.rmtree(settings.CACHE_DIR, ignore_errors=True)
    shutil.rmtree(folder, ignore_errors=True)

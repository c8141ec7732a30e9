"""Keeping the index in step with the catalogue. Only workers and commands import this: it loads OpenCV."""

import logging
from functools import lru_cache, partial
from pathlib import Path

import cv2
import numpy as np
from filelock import FileLock
from threadpoolctl import threadpool_limits

from collection.catalogue.faces import is_stored, path_of
from collection.members import Member
from collection.photos import gallery
from collection.pictures import OutOfMemory, PictureError, read_picture
from collection.recognition.cache import load_index, save_index
from collection.recognition.index import Index, Progress, Reference, build_index
from collection.recognition.quads import Pixels
from collection.recognition.recogniser import BACK, Recogniser

logger = logging.getLogger(__name__)

READ_FACES_AT = 470

# Taps at the table come first, so recognition keeps to one core.
cv2.setNumThreads(1)
threadpool_limits(1)  # type: ignore[no-untyped-call]
# Once it has freed a large block, glibc keeps smaller ones instead of handing them back to the system after every
# card, which would take a third of the time that the index takes to build.
np.empty(30 * 2**20, np.uint8)


def recogniser_for(member: Member, progress: Progress | None = None) -> Recogniser:
    index = current_index(progress)
    return Recogniser(index, dict.fromkeys(gallery.backs(), BACK) | gallery.faces_for(member))


def current_index(progress: Progress | None = None) -> Index:
    """The index of every stored picture: from its cache, extended, or built afresh if that is missing or damaged."""
    file = gallery.index_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock")):
        pictures, index = gallery.all_pictures(), _cached(file)
        stored = [name for name in pictures if is_stored(name)]
        if index is None or set(index.keys.tolist()) != set(stored):
            index = build_index([Reference(name, partial(_read, name)) for name in stored], index, progress)
            save_index(index, file)
        if not gallery.is_indexed(pictures):
            gallery.note_indexed(pictures)
    return index


def _cached(file: Path) -> Index | None:
    if not file.exists():
        return None
    status = file.stat()
    return _load(file, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _load(file: Path, version: tuple[int, ...]) -> Index | None:
    return load_index(file)


def _read(name: str) -> Pixels | None:
    try:
        picture = read_picture(path_of(name), longest=READ_FACES_AT)
    except OutOfMemory:
        raise
    except PictureError as error:
        logger.warning("%s cannot be used to recognise its card: %s", name, error)
        return None
    grey = np.asarray(picture.convert("L"))
    return np.ascontiguousarray(np.rot90(grey)) if picture.width > picture.height else grey

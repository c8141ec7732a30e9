"""The files of photos. A file is whole before a row names it, and goes only after the row has let go of it."""

import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO

from django.db import transaction
from django.db.models.fields.files import FieldFile
from PIL import Image

from collection.catalogue.faces import path_of
from collection.photos.models import PhotoRefused
from collection.pictures import OutOfMemory, PictureError, read_picture, to_jpeg


class NewFiles:
    def __init__(self, owner_id: int) -> None:
        self.owner_id = owner_id
        self.names: list[str] = []

    def copy(self, stream: IO[bytes], suffix: str) -> str:
        self.names.append(name := f"photos/{self.owner_id}/{uuid.uuid4().hex}{suffix}")
        path_of(name).parent.mkdir(parents=True, exist_ok=True)
        stream.seek(0)
        with path_of(name).open("wb") as file:
            shutil.copyfileobj(stream, file)
        return name

    def jpeg(self, picture: Image.Image, longest: int | None = None, quality: int = 90) -> str:
        return self.copy(BytesIO(to_jpeg(picture, longest=longest, quality=quality)), ".jpg")


@contextmanager
def new_files(owner_id: int) -> Iterator[NewFiles]:
    """Files that are deleted again if the block fails."""
    files = NewFiles(owner_id)
    try:
        yield files
    except BaseException:
        _delete(files.names)
        raise


def discard(files: Iterable[FieldFile | str]) -> None:
    names = [str(file) for file in files if file]
    transaction.on_commit(lambda: _delete(names), robust=True)


def read_stored(file: FieldFile) -> Image.Image:
    if not file.name:
        raise PhotoRefused("This photo has not been read yet.")
    try:
        return read_picture(path_of(file.name))
    except OutOfMemory as error:
        raise PhotoRefused(str(error)) from error
    except PictureError as error:
        raise PhotoRefused("A stored picture is missing or damaged. Delete this photo and send it again.") from error


def _delete(names: list[str]) -> None:
    for name in names:
        path_of(name).unlink(missing_ok=True)

"""Stores card faces and their thumbnails. A stored face never changes, so browsers may keep it for good."""

import hashlib
import io
import uuid
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from PIL import Image

from collection.catalogue.joining import Entry
from collection.catalogue.models import Card, Edit, Revised
from collection.disk import write_whole
from collection.pictures import PictureError, read_picture, to_jpeg

FACE_SIDE = 1400
THUMBNAIL_SIDE = 235  # Half a community scan, a size that JPEG decodes to directly.
_JPEG_START = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"


class Face(NamedTuple):
    """Names of two files under MEDIA_ROOT."""

    scan: str
    thumbnail: str

    @classmethod
    def named(cls, stem: str) -> "Face":
        return cls(f"faces/{stem}.jpg", f"faces/{stem}-small.jpg")

    @classmethod
    def of(cls, row: Revised) -> "Face":
        return cls(row.scan.name or "", row.thumbnail.name or "")


def path_of(name: str) -> Path:
    return Path(settings.MEDIA_ROOT, name)


def store_shared_face(data: bytes) -> Face:
    """Store a list's scan under a digest of it, so that a repeated or resumed load skips the work already done."""
    face = Face.named(f"shared/{hashlib.sha256(data).hexdigest()[:24]}")
    if not all(map(is_stored, face)):
        thumbnail = _thumbnail_of(data)
        _write(face.scan, _without_metadata(data) or to_jpeg(read_picture(data, longest=FACE_SIDE), quality=92))
        _write(face.thumbnail, thumbnail)
    return face


def store_back(data: bytes) -> str:
    name = f"faces/backs/{hashlib.sha256(data).hexdigest()[:24]}.jpg"
    if not is_stored(name):
        _write(name, to_jpeg(read_picture(data, longest=FACE_SIDE), quality=92))
    return name


def store_own_face(owner_id: int, picture: Image.Image) -> Face:
    face = Face.named(f"members/{owner_id}/{uuid.uuid4().hex}")
    _write(face.scan, to_jpeg(picture, longest=FACE_SIDE))
    _write(face.thumbnail, to_jpeg(picture, longest=THUMBNAIL_SIDE, quality=82))
    return face


def file_of(entry: Entry, *, small: bool = False) -> Path | None:
    """A card's picture on disk. A thumbnail that has gone missing is made again."""
    if not entry.scan or not is_stored(entry.scan):
        return None
    if (
        small
        and entry.thumbnail
        and (is_stored(entry.thumbnail) or remake_thumbnail(Face(entry.scan, entry.thumbnail)))
    ):
        return entry.thumbnail_path
    return entry.face_path


def remake_thumbnail(face: Face) -> bool:
    """False if the scan cannot be read, or the thumbnail cannot be written."""
    try:
        _write(face.thumbnail, _thumbnail_of(path_of(face.scan)))
    except (PictureError, OSError):
        return False
    return True


def discard(faces: Iterable[Face]) -> None:
    """Once the transaction commits, delete those of these files that no card shows any more."""
    candidates = [face for face in faces if face.scan]

    def delete_unused() -> None:
        used = {*Card.objects.values_list("scan", flat=True), *Edit.objects.values_list("scan", flat=True)}
        for name in chain.from_iterable(face for face in candidates if face.scan not in used):
            path_of(name).unlink(missing_ok=True)

    if candidates:
        transaction.on_commit(delete_unused, robust=True)


def is_stored(name: str) -> bool:
    """A power cut can leave a file empty; that counts as missing."""
    try:
        return path_of(name).stat().st_size > 0
    except OSError:
        return False


def _thumbnail_of(scan: bytes | Path) -> bytes:
    return to_jpeg(read_picture(scan, longest=THUMBNAIL_SIDE), quality=82)


def _without_metadata(data: bytes) -> bytes | None:
    """A small, plain JPEG with only the segments that hold its pixels. Encoding it again would cost sharpness."""
    with Image.open(io.BytesIO(data)) as image:
        if (image.format, image.mode) != ("JPEG", "RGB") or max(image.size) > FACE_SIDE:
            return None
        if image.info.keys() & {"exif", "icc_profile", "progressive"} or image.info.get("adobe_transform") == 0:
            return None
    kept, at = [_JPEG_START], 2
    while (marker := data[at : at + 2]) != b"\xff\xda":  # Start of scan.
        if len(marker) < 2 or marker[0] != 0xFF or marker[1] == 0xFF:
            return None
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if marker[1] < 0xE0:  # From here on they are application data and comments.
            kept.append(data[at:end])
        at = end
    end = data.find(b"\xff\xd9", at)  # Whatever follows the end of the picture goes too.
    return b"".join([*kept, data[at : end + 2]]) if end > 0 else None


def _write(name: str, data: bytes) -> None:
    target = path_of(name)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(target, data)

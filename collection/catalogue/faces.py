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

from collection.catalogue.models import Card, Edit, Revised
from collection.pictures import read_picture, to_jpeg

FACE_SIDE = 1400
THUMBNAIL_SIDE = 235  # Half a community scan, a size that JPEG decodes to directly.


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
        thumbnail = to_jpeg(read_picture(data, longest=THUMBNAIL_SIDE), quality=82)
        _write(face.scan, data if _is_plain_jpeg(data) else to_jpeg(read_picture(data, longest=FACE_SIDE), quality=92))
        _write(face.thumbnail, thumbnail)
    return face


def store_own_face(owner_id: int, picture: Image.Image) -> Face:
    face = Face.named(f"members/{owner_id}/{uuid.uuid4().hex}")
    _write(face.scan, to_jpeg(picture, longest=FACE_SIDE))
    _write(face.thumbnail, to_jpeg(picture, longest=THUMBNAIL_SIDE, quality=82))
    return face


def remake_thumbnail(face: Face) -> None:
    _write(face.thumbnail, to_jpeg(read_picture(path_of(face.scan), longest=THUMBNAIL_SIDE), quality=82))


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


def _is_plain_jpeg(data: bytes) -> bool:
    """Whether a scan can be kept as it is: encoding it again would cost time and sharpness, and remove nothing."""
    if not (data.startswith(b"\xff\xd8") and data.find(b"\xff\xd9") == len(data) - 2):
        return False
    with Image.open(io.BytesIO(data)) as image:
        segments = [(marker, len(content)) for marker, content in getattr(image, "applist", ())]
        return image.mode == "RGB" and max(image.size) <= FACE_SIDE and segments in ([], [("APP0", 14)])


def _write(name: str, data: bytes) -> None:
    target = path_of(name)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        partial.write_bytes(data)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)

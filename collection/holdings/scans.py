"""A member's own pictures of their copies."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.db.models import Q
from PIL import Image

from collection.disk import write_whole
from collection.members import Member
from collection.pictures import to_jpeg

from .models import Holding

LONGEST_SIDE = 2100


def store_scan(owner: Member, picture: Image.Image) -> str:
    """Keep a picture, without its metadata, and return the name for `Copies.front` or `Copies.back`."""
    jpeg = to_jpeg(picture, longest=LONGEST_SIDE)
    name = f"holdings/{owner.pk}/{hashlib.sha256(jpeg).hexdigest()[:32]}.jpg"
    path = Path(settings.MEDIA_ROOT, name)
    if not (path.is_file() and path.stat().st_size == len(jpeg)):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, jpeg)
    return name


def discard_unused(owner: Member, names: Iterable[str]) -> None:
    """Delete scans that were stored for a change which was then refused."""
    for name in filter(None, names):
        if not Holding.including_empty.filter(Q(front=name) | Q(back=name), owner=owner).exists():
            Path(settings.MEDIA_ROOT, name).unlink(missing_ok=True)


def file_of(holding: Holding, side: str) -> Path | None:
    name = (holding.front if side == "front" else holding.back).name
    return path if name and (path := Path(settings.MEDIA_ROOT, name)).is_file() else None

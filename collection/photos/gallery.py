"""Which pictures recognition compares a photo with, and whether its index holds them yet.

The site has one index. A member's photos are matched only with the shared pictures in it and with their own.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

from collection.catalogue.models import Back, Card, Edit
from collection.members import Member


def index_file() -> Path:
    return Path(settings.CACHE_DIR, "recognition", "index.npz")


def all_pictures() -> list[str]:
    """Names of files under MEDIA_ROOT. A file never changes, so its name is its key in the index."""
    tables = (Card.objects, Edit.objects, Back.objects)
    return sorted({name for table in tables for name in table.values_list("scan", flat=True) if name})


def faces_for(member: Member) -> dict[str, str]:
    """Card ids by picture. A member's own scan of a card counts as well as the list's."""
    faces = dict(Card.objects.visible_to(member).exclude(scan="").order_by("-pk").values_list("scan", "pk"))
    return faces | dict(Edit.objects.filter(owner=member).exclude(scan="").values_list("scan", "card_id"))


def backs() -> list[str]:
    return list(Back.objects.values_list("scan", flat=True))


def note_indexed(pictures: Iterable[str]) -> None:
    _note().write_bytes(_digest(pictures))


def is_indexed(pictures: Iterable[str]) -> bool:
    """Answered from a note beside the index, so that the web process never opens the index itself."""
    try:
        return index_file().exists() and _note().read_bytes() == _digest(pictures)
    except OSError:
        return False


def _note() -> Path:
    return index_file().with_suffix(".holds")


def _digest(pictures: Iterable[str]) -> bytes:
    return hashlib.sha256("\n".join(pictures).encode()).digest()

"""A member's own pictures of their copies."""

import hashlib

from django.http import FileResponse, Http404
from PIL import Image

from collection.catalogue.faces import path_of
from collection.disk import write_whole
from collection.members import Member
from collection.pictures import to_jpeg

from .models import Holding

LONGEST_SIDE = 2100


def store_scan(owner: Member, picture: Image.Image) -> str:
    """Keep a picture, without its metadata, and return the name for `Copies.front` or `Copies.back`."""
    jpeg = to_jpeg(picture, longest=LONGEST_SIDE)
    name = f"holdings/{owner.pk}/{hashlib.sha256(jpeg).hexdigest()[:32]}.jpg"
    file = path_of(name)
    if not file.exists() or file.stat().st_size != len(jpeg):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, jpeg)
    return name


def scan_response(holding: Holding, side: str) -> FileResponse:
    try:
        picture = (holding.front if side == "front" else holding.back).open("rb")
    except (FileNotFoundError, ValueError) as error:
        raise Http404("These copies have no such scan.") from error
    # A holding's scans never change: new ones make a new holding.
    return FileResponse(picture, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})

"""The cards in a picture, as plain data. Only workers and commands import this: it loads OpenCV."""

import math
from collections.abc import Collection
from typing import TypedDict

import numpy as np
from PIL import Image

from collection.photos.layout import reading_order
from collection.photos.outline import Corners
from collection.pictures import Source, check_picture, read_with_size
from collection.recognition.recogniser import Found, Recogniser

LONGEST_NEEDED = 2600
FRAME_SIDE = 800


class Seen(TypedDict):
    card: str | None
    sure: bool
    corners: list[list[float]]
    candidates: list[str]


def identify(recogniser: Recogniser, source: Source) -> list[Seen]:
    """The cards in a file, with corners in the pixels of the whole upright picture. Raises PictureError."""
    longest = max(check_picture(source))
    # JPEG decodes straight to a half, a quarter or an eighth, much faster than to full size.
    halvings = max(math.ceil(math.log2(longest / LONGEST_NEEDED)), 0)
    picture, size = read_with_size(source, longest=math.ceil(longest / 2**halvings))
    return find_in(recogniser, picture, max(size) / max(picture.size))


def identify_held(recogniser: Recogniser, frame: Source, among: Collection[str] = (), only: str = "") -> list[Seen]:
    """The cards held up in a camera's frame, nearest first, or else whatever shows of the `only` card."""
    picture, size = read_with_size(frame, longest=FRAME_SIDE)
    pixels = np.asarray(picture)
    found = recogniser.trace(pixels, only) if only else recogniser.find_held(pixels, among)
    return [_plain(one, max(size) / max(picture.size)) for one in found]


def find_in(recogniser: Recogniser, picture: Image.Image, scale: float = 1) -> list[Seen]:
    """The cards in a picture, in reading order."""
    seen = [_plain(found, scale) for found in recogniser.find(np.asarray(picture))]
    return [seen[at] for at in reading_order([one["corners"] for one in seen])]


def name_in(recogniser: Recogniser, picture: Image.Image, corners: Corners) -> Seen:
    return _plain(recogniser.name(np.asarray(picture), np.array(corners, np.float32) - 0.5), 1)


def _plain(found: Found, scale: float) -> Seen:
    corners = ((found.corners.astype(float) + 0.5) * scale).round(1).tolist()
    return Seen(card=found.card, sure=found.sure, corners=corners, candidates=list(found.candidates))

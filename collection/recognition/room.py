"""Where a card could still be hiding, so that the costly steps skip bare table and the cards already found."""

from collections.abc import Sequence

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.photo import Photo
from collection.recognition.quads import Pixels, Quad

CARD = 30  # a card's width on the map
SMALLEST_CARD = 1 / 14  # of the photo's long side


def room_for_cards(photo: Photo, taken: Sequence[Quad], card_width: float | None) -> Pixels:
    """A small map of the photo: 1 around every free patch that has a card's detail, and is large enough for one."""
    scale = CARD / max(card_width or 0, SMALLEST_CARD * max(photo.size))
    logs = np.log(photo.colour(scale).astype(np.float32) + 30)
    detail = logs - cv2.blur(logs, (5, 5))
    red, green, blue = cv2.split(detail)
    busy = (np.abs(green) > 0.09) | (np.abs(red - green) > 0.035) | (np.abs(blue - green) > 0.035)
    free = np.ones(busy.shape, np.uint8)
    for quad in taken:
        cv2.fillConvexPoly(free, np.rint(quads.rescaled(quad, scale)).astype(np.int32), (0,))
    clear = cv2.erode(free, _disc(CARD // 4), borderValue=(0,))
    centres = (cv2.blur((busy & (cv2.erode(free, _disc(3)) > 0)).astype(np.float32), (CARD, CARD)) > 0.15) & clear
    return np.asarray(cv2.dilate(centres, _disc(CARD // 2)) & free)


def _disc(radius: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))

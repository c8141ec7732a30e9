"""A card's place in a picture: four corners, clockwise from its own top-left."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Floats = NDArray[Any]
Quad = NDArray[Any]

CARD_SHAPE = 88 / 63


def rectangle(size: tuple[float, float]) -> Quad:
    """The outer edge of a picture of this size. Pixel centres are whole numbers, so it starts at -0.5."""
    width, height = size
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5


def rescaled(points: Floats, scale: float) -> Floats:
    """Where the points lie once their picture is resized."""
    return ((points + 0.5) * scale - 0.5).astype(np.float32)


def project(points: Floats, view: Floats) -> Floats:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), view).reshape(-1, 2)


def view_of(quad: Quad, size: tuple[int, int]) -> Floats:
    """The mapping from an upright card of this size onto the quad."""
    return cv2.getPerspectiveTransform(rectangle(size), quad.astype(np.float32))


def turned(quad: Quad, quarters: int) -> Quad:
    return np.roll(quad, quarters, axis=0)


def sides(quad: Quad) -> Floats:
    """The lengths of the top, right, bottom and left."""
    return np.asarray(np.hypot(*(quad[[1, 2, 3, 0]] - quad).T))


def area(quad: Quad) -> float:
    return cv2.contourArea(quad)


def width(quad: Quad) -> float:
    """How wide a card of this area is, whatever its tilt."""
    return float(np.sqrt(area(quad) / CARD_SHAPE))


def shared_area(one: Quad, other: Quad) -> float:
    return float(cv2.intersectConvexConvex(one, other)[0])


def overlap(one: Quad, other: Quad) -> float:
    """The share of the smaller quad that lies in the larger."""
    return shared_area(one, other) / max(min(area(one), area(other)), 1)


def likeness(one: Quad, other: Quad) -> float:
    """Shared area over joint area: 1 for the same place."""
    shared = shared_area(one, other)
    return shared / max(area(one) + area(other) - shared, 1)


def is_card_shaped(quad: Quad) -> bool:
    """Whether a flat card, seen at a usable angle and not in a mirror, could look like this."""
    if not np.isfinite(quad).all() or not cv2.isContourConvex(quad) or cv2.contourArea(quad, oriented=True) < 100:
        return False
    top, right, bottom, left = sides(quad)
    return bool(
        0.7 < (left + right) / (top + bottom) < 2.4
        and 0.55 < top / bottom < 1.8
        and 0.55 < left / right < 1.8
        and area(quad) > 0.7 * (top + bottom) * (left + right) / 4
    )


def straighten(picture: Pixels, quad: Quad, size: tuple[int, int]) -> Pixels:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, view_of(quad, size), size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def upright(corners: Quad) -> Quad:
    """Four corners in any order, put clockwise from the left of the upper short side."""
    offsets = corners - corners.mean(axis=0)
    quad = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))].astype(np.float32)
    top, right, bottom, left = sides(quad)
    quad = turned(quad, 1) if top + bottom > left + right else quad
    return turned(quad, 2) if quad[:2, 1].sum() > quad[2:, 1].sum() else quad

"""A card's outline in a photo, and the straightened crop inside it. Plain Python and Pillow, for the web process."""

import math
from collections.abc import Sequence

from PIL import Image

Corners = Sequence[Sequence[float]]
"""Four [x, y] in pixels, clockwise from the card's own top-left."""

CARD_SHAPE = 88 / 63
SMALLEST_SIDE = 16
CROP_HEIGHTS = (470, 1400)


class BadOutline(ValueError):
    pass


def centre(corners: Corners) -> complex:
    return sum(_points(corners), 0j) / 4


def axes(corners: Corners) -> tuple[complex, complex]:
    """The card's width and height, as arrows to its right and down it."""
    top_left, top_right, bottom_right, bottom_left = _points(corners)
    right, down = top_right - top_left + bottom_right - bottom_left, bottom_left - top_left + bottom_right - top_right
    return right / 2, down / 2


def cross(one: complex, other: complex) -> float:
    return (one.conjugate() * other).imag


def contains(corners: Corners, point: complex) -> bool:
    points = _points(corners)
    return all(cross(points[at] - points[at - 1], point - points[at]) >= 0 for at in range(4))


def turned(corners: Corners, quarters: int) -> list[list[float]]:
    """The same outline, with its crop turned clockwise."""
    return [list(corners[(at - quarters) % 4]) for at in range(4)]


def drawn(corners: Corners, size: tuple[int, int]) -> list[list[float]]:
    """Four corners tapped in any order, as an outline with its upper short side on top."""
    if not all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in corners):
        raise BadOutline(f"Every corner must lie inside the photo, which is {size[0]} by {size[1]} pixels.")
    middle = centre(corners)
    ring = sorted(corners, key=lambda corner: math.atan2(corner[1] - middle.imag, corner[0] - middle.real))
    if not is_card_shaped(ring):
        raise BadOutline("Those points do not make a card. Tap its four corners.")
    ways = [turned(ring, quarters) for quarters in range(4)]
    return max(ways, key=lambda way: (abs(axes(way)[1]) > abs(axes(way)[0]), axes(way)[1].imag))


def is_card_shaped(corners: Corners) -> bool:
    """Whether the corners run clockwise round something large and square enough to straighten."""
    points = _points(corners)
    sides = [points[at] - points[at - 1] for at in range(4)]
    return all(abs(sides[at]) >= SMALLEST_SIDE and _bend(sides[at - 1], sides[at]) >= 0.3 for at in range(4))


def crop(picture: Image.Image, corners: Corners) -> Image.Image:
    """The card, upright and flat, about as sharp as the photo shows it."""
    seen = abs(axes(corners)[1])
    height = round(min(max(seen, CROP_HEIGHTS[0]), CROP_HEIGHTS[1]))
    size = (round(height / CARD_SHAPE), height)
    # A transform does not average, so a card that is much too large is taken at twice the size and halved.
    factor = 2 if seen > 1.3 * height else 1
    large = (size[0] * factor, size[1] * factor)
    flat = picture.transform(large, Image.Transform.PERSPECTIVE, _perspective(corners, large), Image.Resampling.BICUBIC)
    return flat.reduce(factor)


def _perspective(corners: Corners, size: tuple[int, int]) -> list[float]:
    """Pillow's eight coefficients for mapping a rectangle onto the outline."""
    origin, right, far, down = _points(corners)
    skew, side, foot = origin - right + far - down, right - far, down - far
    g, h = cross(skew, foot) / cross(side, foot), cross(side, skew) / cross(side, foot)
    across, along = (right - origin + g * right) / size[0], (down - origin + h * down) / size[1]
    return [across.real, along.real, origin.real, across.imag, along.imag, origin.imag, g / size[0], h / size[1]]


def _bend(before: complex, after: complex) -> float:
    return cross(before, after) / max(abs(before) * abs(after), 1)


def _points(corners: Corners) -> list[complex]:
    return [complex(x, y) for x, y in corners]

"""Finding cards by their edges alone, for those that no picture in the index resembles."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.photo import Photo
from collection.recognition.pockets import neighbours, pockets_of
from collection.recognition.printing import is_printed
from collection.recognition.quads import Floats, Pixels, Quad
from collection.recognition.room import room_for_cards

LONG_SIDE = 800
SMALLEST = 1 / 350  # of the photo's area
SMALLEST_PAGE = 0.12
ALONG_A_SIDE = np.linspace(0.08, 0.92, 24)[:, None]
ACROSS_A_SIDE = np.arange(-3, 4)[:, None]
MAX_CARDS = 200


def find_outlines(photo: Photo, known: Sequence[Quad]) -> list[Quad]:
    """The cards that lie outside the known ones. Each is upright or upside down, never on its side."""
    width = float(np.median([quads.width(quad) for quad in known])) if known else None
    if not room_for_cards(photo, known, width).any():
        return []
    shapes = [quad for quad in _closed_shapes(photo, known) if is_printed(photo, quad)]
    cards = _of_one_size(_outermost(_with_pages_divided(photo, shapes)), known)
    # Cards that touch have no outline of their own, but each shows where the next one is.
    waiting = [*known, *cards]
    while waiting and len(cards) < MAX_CARDS:
        for quad in neighbours(photo, waiting.pop(0), [*known, *cards]):
            cards.append(quad)
            waiting.append(quad)
    return [quads.upright(quad) for quad in cards]


def _closed_shapes(photo: Photo, known: Sequence[Quad]) -> list[Quad]:
    scale = min(1, LONG_SIDE / max(photo.size))
    rgb = cv2.GaussianBlur(photo.colour(scale), (0, 0), 0.8)
    taken = [quads.rescaled(quad, scale) for quad in known]
    size = rgb.shape[0] * rgb.shape[1]
    smallest = 0.5 * min(map(quads.area, taken)) if taken else SMALLEST * size
    scored = [
        (_edge_support(rgb, quad), quad)
        for mask in _masks(rgb)
        for quad in _quads_in(mask, smallest, 0.97 * size)
        if all(quads.overlap(quad, other) < 0.3 for other in taken)
    ]
    distinct: list[Quad] = []
    for support, quad in sorted(scored, key=lambda pair: -pair[0]):
        if support >= 0.7 and all(quads.likeness(quad, other) < 0.9 for other in distinct):
            distinct.append(quad)
    return [quads.rescaled(quad, 1 / scale) for quad in distinct]


def _masks(rgb: Pixels) -> Iterator[Pixels]:
    for low in (20, 55):
        yield cv2.dilate(cv2.Canny(rgb, low, 2.5 * low), np.ones((2, 2), np.uint8))
    # Against a plain table, one of these levels parts card from background even where the edge is soft.
    for pick in (np.maximum, np.minimum):
        channel = pick(pick(rgb[..., 0], rgb[..., 1]), rgb[..., 2])
        low, high = np.percentile(channel[::4, ::4], (2, 98))
        for level in np.linspace(low, high, 7)[1:-1]:
            yield cv2.threshold(channel, level, 255, cv2.THRESH_BINARY)[1]
    # On a coloured one, a card of any brightness differs from it in hue.
    logs = cv2.log(rgb.astype(np.float32) + 30)
    hues = [logs[..., 0] - logs[..., 1], logs[..., 2] - logs[..., 1]]
    apart = sum(np.abs(hue - np.median(hue[::8, ::8])) for hue in hues)
    for level in (0.12, 0.25):
        yield cv2.morphologyEx(np.greater(apart, level).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))


def _quads_in(mask: Pixels, smallest: float, largest: float) -> Iterator[Quad]:
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, width, height = cv2.boundingRect(contour)
        if width * height < smallest:
            continue
        hull = cv2.convexHull(contour)
        if len(hull) < 4 or not smallest < (area := cv2.contourArea(hull)) < largest:
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and area > 0.93 * quads.area(quad):
            top, right, bottom, left = quads.sides(quad := quads.upright(quad))
            # Perspective tapers a card in proportion to how much of the photo it fills.
            taper = np.hypot(*(quad[0] - quad[1] + quad[2] - quad[3])) / quads.width(quad)
            is_flat = taper < 0.1 + 1.3 * quads.width(quad) / max(mask.shape)
            if is_flat and quads.is_card_shaped(quad) and 1.05 < (left + right) / (top + bottom) < 1.85:
                yield quad


def _edge_support(rgb: Pixels, quad: Quad) -> float:
    """How much of an outline runs along a change of colour, counting its worst side most."""
    spans = quad[[1, 2, 3, 0]] - quad
    normals = spans[:, ::-1] * (1, -1) / quads.sides(quad)[:, None]
    points = (quad[:, None] + ALONG_A_SIDE * spans[:, None])[:, :, None] + ACROSS_A_SIDE * normals[:, None, None]
    places: Floats = points.reshape(-1, len(ACROSS_A_SIDE), 2).astype(np.float32)
    colours = cv2.remap(rgb, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    steps = np.abs(colours[:, 2:].astype(int) - colours[:, :-2]).max(axis=(1, 2))
    shares = (steps > 9).reshape(4, -1).mean(axis=1)
    return float(shares.mean() + shares.min()) / 2


def _with_pages_divided(photo: Photo, shapes: list[Quad]) -> list[Quad]:
    for shape in sorted(shapes, key=quads.area, reverse=True):
        if quads.area(shape) > SMALLEST_PAGE * photo.size[0] * photo.size[1] and (cards := pockets_of(photo, shape)):
            # An outline of the card's own is closer than a ninth of the page.
            own = [next((one for one in shapes if quads.likeness(one, card) > 0.7), card) for card in cards]
            return own + [other for other in shapes if quads.overlap(other, shape) < 0.3]
    return shapes


def _outermost(found: list[Quad]) -> list[Quad]:
    """Drop the boxes printed on cards, and the pages and rows that hold cards."""
    kept: list[Quad] = []
    for quad in sorted(found, key=quads.area):
        is_part = [quads.overlap(quad, other) > 0.4 for other in kept]
        shares = [quads.area(other) / quads.area(quad) for other, inside in zip(kept, is_part, strict=True) if inside]
        alike = [share for share in shares if share > 0.7 * max(shares)]
        is_group = (len(alike) >= 3 and sum(alike) > 0.2) or (len(alike) == 2 and sum(alike) > 0.85)
        if not is_group:
            kept = [other for other, inside in zip(kept, is_part, strict=True) if not inside] + [quad]
    return kept


def _of_one_size(found: list[Quad], known: Sequence[Quad]) -> list[Quad]:
    """Cards in one photo are about as large as each other."""
    if not found:
        return []
    widths = np.sort([quads.width(quad) for quad in known or found])
    usual = widths[np.searchsorted(np.cumsum(widths), widths.sum() / 2)]
    return [quad for quad in found if 0.72 < quads.width(quad) / usual < 1.4]

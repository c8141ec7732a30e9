"""Finding cards by their edges alone, for those that no picture in the index resembles."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Pixels, Quad

LONG_SIDE = 800
SMALLEST = 1 / 350  # of the photo's area
SAMPLE = (48, 66)
ALONG = np.linspace(0.08, 0.92, 24, dtype=np.float32)[:, None]


class Outlines:
    """Corners go in and come out in the pixels of the photo given."""

    def __init__(self, rgb: Pixels) -> None:
        self.scale = min(1, LONG_SIDE / max(rgb.shape))
        small = cv2.resize(rgb, None, fx=self.scale, fy=self.scale, interpolation=cv2.INTER_AREA)
        self.rgb = cv2.GaussianBlur(small, (0, 0), 0.8)
        self.is_grey = bool(np.abs(np.diff(self.rgb[::8, ::8].astype(int), axis=2)).max() < 4)

    def find(self, known: Sequence[Quad]) -> list[Quad]:
        """The cards that lie outside the known ones. Each is upright or upside down, never on its side."""
        taken = [quads.rescaled(quad, self.scale) for quad in known]
        scored = [
            (self._edge_support(quad), quad)
            for quad in self._candidates()
            if all(quads.overlap(quad, other) < 0.3 for other in taken)
        ]
        distinct: list[Quad] = []
        for support, quad in sorted(scored, key=lambda pair: -pair[0]):
            if support >= 0.6 and all(quads.likeness(quad, other) < 0.9 for other in distinct):
                distinct.append(quad)
        cards = _outermost([quad for quad in distinct if self._is_printed(quad)])
        return [quads.rescaled(quad, 1 / self.scale) for quad in _of_one_size(cards, taken)]

    def _masks(self) -> Iterator[Pixels]:
        for low in (20, 55):
            yield cv2.dilate(cv2.Canny(self.rgb, low, 2.5 * low), np.ones((2, 2), np.uint8))
        # Against a plain table, one of these levels parts card from background even where the edge is soft.
        for channel in (np.maximum.reduce(cv2.split(self.rgb)), np.minimum.reduce(cv2.split(self.rgb))):
            low, high = np.percentile(channel[::4, ::4], (2, 98))
            for level in np.linspace(low, high, 7)[1:-1]:
                yield cv2.threshold(channel, level, 255, cv2.THRESH_BINARY)[1]

    def _candidates(self) -> Iterator[Quad]:
        size = self.rgb.shape[0] * self.rgb.shape[1]
        for mask in self._masks():
            for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                if (
                    len(contour) >= 4
                    and SMALLEST * size < cv2.contourArea(hull := cv2.convexHull(contour)) < 0.97 * size
                ):
                    if (quad := _quad_around(hull)) is not None:
                        yield quad

    def _edge_support(self, quad: Quad) -> float:
        """How much of the outline runs along a change of colour, counting the worst side most."""
        spans = quad[[1, 2, 3, 0]] - quad
        across = spans[:, ::-1] * (1, -1) / quads.sides(quad)[:, None]
        points = (quad[:, None] + ALONG * spans[:, None])[:, :, None] + np.arange(-3, 4)[:, None] * across[
            :, None, None
        ]
        places = points.reshape(-1, 7, 2).astype(np.float32)
        colours = cv2.remap(self.rgb, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        steps = np.abs(colours[:, 2:].astype(int) - colours[:, :-2]).max(axis=(1, 2))
        shares = (steps > 9).reshape(4, -1).mean(axis=1)
        return float(shares.mean() + shares.min()) / 2

    def printing(self, quad: Quad) -> tuple[float, float]:
        double = (2 * SAMPLE[0], 2 * SAMPLE[1])
        face = cv2.resize(quads.straighten(self.rgb, quad, double), SAMPLE, interpolation=cv2.INTER_AREA)
        logs = np.log(face[3:-3, 3:-3].astype(np.float32) + 30)
        light = logs.mean(axis=2)
        return _busy_share(light[..., None], 0.06), _busy_share(logs - light[..., None], 0.025)

    def _is_printed(self, quad: Quad) -> bool:
        """A card has detail nearly everywhere, and in many colours. Paper, cloth and empty pockets do not."""
        detail, colour = self.printing(quad)
        return detail > 0.42 and (self.is_grey or colour > 0.35)


def _busy_share(values: Floats, least: float) -> float:
    tiles = values.reshape(10, 6, 7, 6, -1)
    return float((tiles.std(axis=(1, 3)).max(axis=2) > least).mean())


def _quad_around(hull: Floats) -> Quad | None:
    """The four straight sides of a rounded outline, if it has four."""
    if len(hull) < 4:
        return None
    quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(quad) != 4 or cv2.contourArea(hull) < 0.93 * quads.area(quad):
        return None
    quad = quads.upright(quad)
    top, right, bottom, left = quads.sides(quad)
    return quad if quads.is_card_shaped(quad) and 1.05 < (left + right) / (top + bottom) < 1.85 else None


def _outermost(found: list[Quad]) -> list[Quad]:
    """Drop the boxes printed on cards, and the pages and rows that hold cards."""
    kept: list[Quad] = []
    for quad in sorted(found, key=quads.area):
        parts = [other for other in kept if quads.overlap(quad, other) > 0.4]
        shares = [quads.area(part) / quads.area(quad) for part in parts]
        alike = [share for share in shares if share > 0.7 * max(shares)]
        is_group = (len(alike) >= 3 and sum(alike) > 0.15) or (len(alike) == 2 and sum(alike) > 0.85)
        if not is_group:
            kept = [other for other in kept if not any(other is part for part in parts)] + [quad]
    return kept


def _of_one_size(found: list[Quad], known: list[Quad]) -> list[Quad]:
    """Cards in one photo are about as large as each other."""
    if not found:
        return []
    widths = np.sort([quads.width(quad) for quad in known or found])
    usual = widths[np.searchsorted(np.cumsum(widths), widths.sum() / 2)]
    return [quad for quad in found if 0.72 < quads.width(quad) / usual < 1.4]


def find_outlines(photo: Photo, known: Sequence[Quad]) -> list[Quad]:
    return Outlines(photo.colour(1)).find(known)

"""A photo at several sizes, so that any card in it can be straightened without aliasing."""

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.faces import shrunk
from collection.recognition.quads import Pixels, Quad

SMALLEST_HALVING = 100


class Photo:
    def __init__(self, rgb: Pixels) -> None:
        self.size = (rgb.shape[1], rgb.shape[0])
        self._colours = [rgb]
        while min((last := self._colours[-1]).shape[:2]) > 2 * SMALLEST_HALVING:
            width, height = last.shape[1] // 2, last.shape[0] // 2
            self._colours.append(shrunk(last[: 2 * height, : 2 * width], (width, height)))
        self._greys = [cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY) for colour in self._colours]
        self.is_grey = bool(np.abs(np.diff(self._colours[-1][::4, ::4].astype(int), axis=2)).max() < 4)

    def grey(self, scale: float) -> Pixels:
        return self._resized(self._greys, scale)

    def colour(self, scale: float) -> Pixels:
        return self._resized(self._colours, scale)

    def face(self, corners: Quad, size: tuple[int, int], *, in_colour: bool = False) -> Pixels:
        """The card at these corners, upright."""
        level = self._level(size[0] / max(quads.width(corners), 1))
        source = (self._colours if in_colour else self._greys)[level]
        return shrunk(quads.straighten(source, quads.rescaled(corners, 0.5**level), (2 * size[0], 2 * size[1])), size)

    def shown(self, corners: Quad) -> float:
        """The share of a card that is inside the photo."""
        return quads.shared_area(corners, quads.rectangle(self.size)) / max(quads.area(corners), 1)

    def _resized(self, halvings: list[Pixels], scale: float) -> Pixels:
        level = self._level(scale)
        source, factor = halvings[level], scale * 2**level
        if min(source.shape[:2]) * factor < 1:
            return source[:1, :1]
        way = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
        return cv2.resize(source, None, fx=factor, fy=factor, interpolation=way)

    def _level(self, scale: float) -> int:
        """The smallest halving that is at least this large."""
        return int(np.clip(np.floor(-np.log2(scale)), 0, len(self._greys) - 1))

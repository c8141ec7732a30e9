"""Judging a card by the strip of it that shows from under others.

Most of a strip is frame, which many cards share, so it is named only by what sets the best picture apart
from every one of its lookalikes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.faces import GLANCE, HALF, glance, relief, shrunk, unburnt
from collection.recognition.judge import Judge, uncovered
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Pixels, Quad

SHORTLIST = 40
LOOKALIKES = 10
GRID = np.array([(x, y) for x in np.linspace(4, 75, 15) for y in np.linspace(5, 106, 14)], np.float32)
LEAST_PATCHES = 8


@dataclass(frozen=True, eq=False)
class Strip:
    corners: Quad
    ranking: tuple[int, ...]  # pictures, best first
    whole: float  # the correlation of all that shows
    own: float  # of what is left once all that the picture shares with its lookalikes is taken out
    lead: float  # from -1 to 1: how well the photo bears out the difference from the closest lookalike

    @property
    def is_card(self) -> bool:
        return self.whole >= 0.4

    @property
    def is_named(self) -> bool:
        return self.whole >= 0.45 and self.own >= 0.5 and self.lead >= 0.3

    @property
    def is_sure(self) -> bool:
        return self.whole >= 0.55 and self.own >= 0.56 and self.lead >= 0.4

    @property
    def strength(self) -> float:
        return self.whole + self.own


def showing(corners: Quad, covers: Sequence[Quad]) -> Floats:
    """1 where a face of half size is clear of its covers and of its own edge."""
    return cv2.erode(uncovered(corners, covers), np.ones((3, 3), np.uint8), borderValue=(0,)).astype(np.float32)


class StripJudge:
    def __init__(self, photo: Photo, judge: Judge) -> None:
        self.photo, self.judge, self.index = photo, judge, judge.index

    def examine(self, corners: Quad, picture: int, covers: Sequence[Quad]) -> Strip | None:
        """Align the strip with a picture, then again with any picture that turns out to fit better."""
        best = None
        for _ in range(3):
            aligned = self._align(corners, picture, covers)
            if aligned is None:
                break
            strip = self.weigh(aligned, picture, covers)
            if best is None or strip.strength > best.strength:
                best = strip
            if strip.ranking[0] == picture or strip.whole < 0.25:
                break
            corners, picture = aligned, strip.ranking[0]
        return best

    def _align(self, corners: Quad, picture: int, covers: Sequence[Quad]) -> Quad | None:
        """As `align`, with the patches that show. They are too narrow for a perspective, so the fit is affine."""
        known = self.judge.relief_of(picture)
        for _ in range(3):
            clear = showing(corners, covers)
            grid = GRID[cv2.blur(clear, (5, 5))[GRID[:, 1].astype(int), GRID[:, 0].astype(int)] > 0.9]
            if len(grid) < LEAST_PATCHES:
                return None
            pair = [_bytes(values * clear) for values in (known, relief(self.photo.face(corners, HALF)))]
            ends, tracked, _ = cv2.calcOpticalFlowPyrLK(
                pair[0], pair[1], grid, grid.copy(), winSize=(11, 11), maxLevel=1, criteria=(3, 10, 0.03)
            )
            if (good := tracked.ravel() == 1).sum() < LEAST_PATCHES:
                return None
            fit, inliers = cv2.estimateAffine2D(grid[good], ends[good], ransacReprojThreshold=0.8, maxIters=150)
            if fit is None or inliers.sum() < max(LEAST_PATCHES, len(grid) / 4):
                return None
            before = corners
            corners = quads.project(quads.rectangle(HALF), quads.view_of(corners, HALF) @ np.vstack([fit, (0, 0, 1)]))
            if not quads.is_card_shaped(corners):
                return None
            if np.abs(corners - before).max() < 0.01 * quads.width(corners):
                break
        return corners

    def weigh(self, corners: Quad, picture: int, covers: Sequence[Quad]) -> Strip:
        face = self.photo.face(corners, HALF)
        clear = showing(corners, covers) * unburnt(face)
        pictures = np.array(list(dict.fromkeys([picture, *self._shortlist(face, clear)])))
        known = _unit(np.array([self.judge.relief_of(number)[clear > 0] for number in pictures]))
        seen = _unit(relief(face)[clear > 0])
        order = np.argsort(-(known @ seen))[: LOOKALIKES + 1]
        best, rest = known[order[0]], known[order[1:]]
        pair = np.array([seen, best])
        pair -= np.linalg.solve(rest @ rest.T + 1e-3 * np.eye(len(rest)), rest @ pair.T).T @ rest
        own = float(_unit(pair[0]) @ _unit(pair[1]))
        lead = float(((best - rest) @ seen / (1 - rest @ best + 0.02)).min(initial=1))
        return Strip(corners, tuple(pictures[order].tolist()), float(best @ seen), own, lead)

    def _shortlist(self, face: Pixels, clear: Floats) -> list[int]:
        columns = shrunk(clear, GLANCE).ravel() > 0.9
        scores = np.where(self.judge.usable, _unit(self.index.glances[:, columns]) @ glance(face)[columns], -np.inf)
        return list(np.argsort(-scores)[: min(SHORTLIST, self.judge.usable.sum())].tolist())


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6))


def _bytes(values: Floats) -> Pixels:
    return np.asarray(np.clip(128 + 48 * values, 0, 255), np.uint8)

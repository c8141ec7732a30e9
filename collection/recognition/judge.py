"""Deciding which card lies at a place, and how far to trust that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.align import align
from collection.recognition.faces import HALF, glance, relief, shrunk, unburnt
from collection.recognition.index import Index
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Quad

ART = (slice(16, 54), slice(20, 62))
INSIDE = (slice(2, -2), slice(2, -2))
LOOKALIKES = 8
TWIN_ART = 0.8
ENOUGH_ART = 0.4  # With less of it showing, agreement counts for less.


@dataclass(frozen=True, eq=False)
class Verdict:
    """Correlations between the photo and the best picture, each from -1 to 1."""

    corners: Quad
    ranking: tuple[int, ...]  # pictures, best first
    whole: float
    art: float
    own: float  # of what is left once all that the picture shares with its lookalikes is taken out
    twins: tuple[int, ...]  # other pictures with the same art, which fit as well

    @property
    def picture(self) -> int:
        return self.ranking[0]

    @property
    def is_card(self) -> bool:
        return self.whole >= 0.3 or self.is_named

    @property
    def is_named(self) -> bool:
        return self.whole >= 0.25 and self.art >= 0.25 and self.own >= 0.35 and self.art + self.own >= 0.85

    @property
    def is_likely(self) -> bool:
        """Enough for a card that is expected."""
        return self.is_sure or (self.is_named and self.art >= 0.35 and self.own >= 0.5 and self.art + self.own >= 1.05)

    @property
    def is_sure(self) -> bool:
        return self.whole >= 0.35 and self.art >= 0.45 and self.own >= 0.55 and self.art + self.own >= 1.25

    @property
    def strength(self) -> float:
        return self.whole + self.art + self.own


class Judge:
    def __init__(self, index: Index, usable: Floats) -> None:
        self.index, self.usable = index, usable
        self.relief_of = cache(self._relief)

    def examine(self, photo: Photo, corners: Quad, picture: int) -> Verdict | None:
        """Align the place with a picture, then again with any picture that turns out to fit better."""
        best = None
        for _ in range(3):
            aligned = align(photo, corners, self.index.faces[picture])
            if aligned is None:
                break
            verdict = self.weigh(photo, aligned, picture)
            if best is None or verdict.strength > best.strength:
                best = verdict
            if verdict.picture == picture:
                break
            corners, picture = verdict.corners, verdict.picture
        return best

    def first_impression(self, photo: Photo, corners: Quad) -> tuple[Quad, int]:
        """The way up and the picture that fit best with no aligning."""
        ways = [quads.turned(corners, quarters) for quarters in range(4)]
        scores = np.array([self._glance_at(photo.face(way, HALF)) for way in ways])
        way, picture = np.unravel_index(scores.argmax(), scores.shape)
        return ways[way], int(picture)

    def closest(self, photo: Photo, corners: Quad) -> list[int]:
        """The pictures that fit best with no aligning, either way up."""
        face = photo.face(corners, HALF)
        scores = np.maximum(self._glance_at(face), self._glance_at(face[::-1, ::-1]))
        return list(np.argsort(-scores)[: min(LOOKALIKES, self.usable.sum())].tolist())

    def weigh(self, photo: Photo, corners: Quad, picture: int, covers: Sequence[Quad] = ()) -> Verdict:
        """`covers` are other cards that may lie on this one. What they hide counts neither for nor against it."""
        face = photo.face(corners, HALF)
        scores, upside_down = self._glance_at(face), self._glance_at(face[::-1, ::-1])
        if upside_down.max() > scores.max():  # Some frames look the same either way up.
            corners, face, scores = quads.turned(corners, 2), face[::-1, ::-1], upside_down
        closest = np.argsort(-scores)[: min(LOOKALIKES, self.usable.sum())].tolist()
        pictures = np.array(list(dict.fromkeys([picture, *closest])))
        visible = unburnt(face) * uncovered(corners, covers)
        seen, known = relief(face) * visible, np.array([self.relief_of(number) for number in pictures]) * visible
        wholes, arts = _correlations(known, seen, INSIDE), _correlations(known, seen, ART)
        arts *= min(1, np.sqrt(visible[ART].mean() / ENOUGH_ART))
        order = np.argsort(-wholes - 0.5 * arts)
        best, rest = order[0], order[1:]
        is_twin = _correlations(known[rest], known[best], ART) > TWIN_ART
        own = _partial_correlation(seen, known[best], known[rest[~is_twin]])
        twins = [other for other in rest[is_twin] if wholes[other] > wholes[best] - 0.03]
        ranking = tuple(pictures[order].tolist())
        return Verdict(corners, ranking, float(wholes[best]), float(arts[best]), own, tuple(pictures[twins].tolist()))

    def _glance_at(self, face: Floats) -> Floats:
        return np.where(self.usable, self.index.glances @ glance(face), -1)

    def _relief(self, picture: int) -> Floats:
        return relief(shrunk(self.index.faces[picture], HALF))


def uncovered(corners: Quad, covers: Sequence[Quad]) -> Floats:
    clear = np.ones(HALF[::-1], np.uint8)
    for cover in covers:
        if (shared := cv2.intersectConvexConvex(corners, cover)[1]) is not None:
            on_face = quads.project(shared, np.linalg.inv(quads.view_of(corners, HALF)))
            cv2.fillConvexPoly(clear, np.rint(on_face).astype(np.int32), (0,))
    return cv2.erode(clear, np.ones((3, 3), np.uint8)) if covers else clear


def _correlations(known: Floats, seen: Floats, part: tuple[slice, slice]) -> Floats:
    target = seen[part].ravel()
    rows = known[:, part[0], part[1]].reshape(len(known), len(target))
    return np.asarray(rows @ target / (np.linalg.norm(rows, axis=1) * np.linalg.norm(target) + 1e-6))


def _partial_correlation(seen: Floats, face: Floats, others: Floats) -> float:
    pair = np.array([seen[INSIDE].ravel(), face[INSIDE].ravel()])
    shared = others[:, INSIDE[0], INSIDE[1]].reshape(len(others), pair.shape[1])
    pair -= np.linalg.solve(shared @ shared.T + np.eye(len(shared)), shared @ pair.T).T @ shared
    return float(pair[0] @ pair[1] / (np.linalg.norm(pair, axis=1).prod() + 1e-6))

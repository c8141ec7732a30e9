"""Guessing where cards lie. Each matched keypoint votes for a card, a centre, a size and an angle.

Votes that agree make a guess, which keeps two copies of one card apart. A guess that names the wrong card is still
useful: cards of a type share a frame, so it often gives the right place.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.faces import FACE
from collection.recognition.features import Features
from collection.recognition.index import Index
from collection.recognition.quads import Floats, Quad
from collection.recognition.vocabulary import FAR, nearest

NEIGHBOURS = 4
LEAST_VOTES = 3
MAX_PEAKS = 3000
SECTORS = 8
GRID_SHIFTS = ((0, 0, 0, 0), (0.5, 0.25, 0.75, 0.5), (0.25, 0.5, 0.5, 0.75), (0.75, 0.75, 0.25, 0.25))
MIDDLE = complex(FACE[0] - 1, FACE[1] - 1) / 2


class Guess(NamedTuple):
    picture: int
    corners: Quad
    is_weak: bool


class Votes(NamedTuple):
    """Points are complex numbers, so that one product both turns and scales them."""

    picture: Floats
    on_card: Floats
    in_photo: Floats
    turn: Floats
    weight: Floats

    @property
    def centres(self) -> Floats:
        """Where each vote puts the middle of its card."""
        return np.asarray(self.in_photo + self.turn * (MIDDLE - self.on_card))

    def only(self, rows: Floats) -> "Votes":
        return Votes(*(column[rows] for column in self))


def cast_votes(index: Index, usable: Floats, features: Features) -> Votes:
    starts = np.searchsorted(index.cells, np.arange(len(index.centres) + 1, dtype=np.int32))
    rows, distances = nearest(
        index.vocabulary, index.codes, starts, usable[index.pictures], features.descriptors, NEIGHBOURS + 1
    )
    # A match counts for more the further it stands out from the last neighbour.
    weights = 1.1 - np.sqrt(np.maximum(distances[:, :-1], 0) / np.maximum(distances[:, -1:], 1))
    seen, rank = np.nonzero(distances[:, :-1] < FAR / 2)
    here, there = features.points[seen], index.points[rows[seen, rank]]
    return Votes(
        index.pictures[rows[seen, rank]],
        there[:, 0] + 1j * there[:, 1],
        here[:, 0] + 1j * here[:, 1],
        here[:, 2] / there[:, 2] * np.exp(1j * (here[:, 3] - there[:, 3])),
        weights[seen, rank],
    )


def guesses(votes: Votes, is_taken: Callable[[complex], bool]) -> Iterator[Guess]:
    """Guesses, the best supported first, skipping those whose centre is taken by the time they come up."""
    centres = votes.centres
    unused = np.ones(len(centres), bool)
    for peak in _peaks(votes, centres):
        centre, turn = complex(centres[peak].mean()), votes.turn[peak].mean()
        if 2 * unused[peak].sum() <= len(peak) or is_taken(centre):
            continue
        rows = np.flatnonzero(votes.picture == votes.picture[peak[0]])
        near = np.abs(centres[rows] - centre) < 0.35 * FACE[0] * abs(turn)
        rows = rows[near & (np.abs(votes.turn[rows] - turn) < 0.4 * abs(turn))]
        unused[rows] = False
        if guess := _fit(votes.only(rows)):
            yield guess


def _peaks(votes: Votes, centres: Floats) -> list[Floats]:
    """The rows in the heaviest bins. Several shifted grids see to it that no cluster is cut by all of them."""
    octave, sector = np.log2(np.abs(votes.turn)), np.angle(votes.turn) / (2 * np.pi) * SECTORS
    peaks = []
    for shift in GRID_SHIFTS:
        size = np.floor(octave + shift[0])
        place = centres / (0.7 * FACE[0] * 2 ** (size - shift[0]))
        key = votes.picture.astype(np.int64)
        for part in (size, (sector + shift[1]) % SECTORS, place.real + shift[2], place.imag + shift[3]):
            key = key * 512 + np.floor(part).astype(np.int64) % 512
        order = np.argsort(key)
        starts = np.flatnonzero(np.diff(key[order], prepend=-1, append=-1))
        weights = np.diff(np.cumsum(np.append(0, votes.weight[order]))[starts])
        bins = np.flatnonzero(np.diff(starts) >= LEAST_VOTES)
        peaks += [(weights[one], order[starts[one] : starts[one + 1]]) for one in bins]
    return [rows for _, rows in sorted(peaks, key=lambda peak: -peak[0])[:MAX_PEAKS]]


def _fit(votes: Votes) -> Guess | None:
    """The pose that the votes bear out: affine where they are many and spread, else only turned and scaled."""
    votes = votes.only(np.unique(np.round(votes.in_photo), return_index=True)[1])
    if len(votes.picture) < LEAST_VOTES:
        return None
    on_card, in_photo = (np.column_stack([z.real, z.imag]).astype(np.float32) for z in (votes.on_card, votes.in_photo))
    turn = votes.turn.mean()
    slack = 0.04 * FACE[0] * abs(turn)
    fitters = [cv2.estimateAffine2D] if len(on_card) >= 6 and min(cv2.minAreaRect(on_card)[1]) > 0.2 * FACE[0] else []
    for fitter in (*fitters, cv2.estimateAffinePartial2D):
        pose, inliers = fitter(on_card, in_photo, ransacReprojThreshold=slack, maxIters=100)
        if pose is None or inliers.sum() < LEAST_VOTES:
            continue
        corners = quads.project(quads.rectangle(FACE), np.vstack([pose, (0, 0, 1)]))
        if quads.is_card_shaped(corners) and 0.7 < quads.width(corners) / (FACE[0] * abs(turn)) < 1.4:
            return Guess(int(votes.picture[0]), corners, bool(inliers.sum() < 12))
    return None

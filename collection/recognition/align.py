"""Moving a guess's corners until the photo lies exactly on a card's picture."""

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.faces import HALF, relief, shrunk
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Pixels, Quad

GRID = np.array([(x, y) for x in np.linspace(7, 72, 6) for y in np.linspace(7, 104, 8)], np.float32)
LEAST_PATCHES = 10
SETTLED = 0.008  # of the card's width
ROUNDS = 4


def align(photo: Photo, corners: Quad, face: Pixels) -> Quad | None:
    """Track a grid of patches from the picture to the photo, and fit a perspective to those that agree."""
    target = _bytes(relief(shrunk(face, HALF)))
    for _ in range(ROUNDS):
        seen = _bytes(relief(photo.face(corners, HALF)))
        ends, tracked, errors = cv2.calcOpticalFlowPyrLK(
            target, seen, GRID, GRID.copy(), winSize=(15, 15), maxLevel=2, criteria=(3, 10, 0.03)
        )
        good = (tracked.ravel() == 1) & (errors.ravel() < 36)
        if good.sum() < LEAST_PATCHES:
            return None
        correction, inliers = cv2.findHomography(GRID[good], ends[good], cv2.RANSAC, 1.0, maxIters=150)
        if correction is None or inliers.sum() < LEAST_PATCHES:
            return None
        before, corners = corners, quads.project(quads.rectangle(HALF), quads.view_of(corners, HALF) @ correction)
        if not quads.is_card_shaped(corners):
            return None
        if np.abs(corners - before).max() < SETTLED * quads.width(corners):
            break
    return corners


def _bytes(values: Floats) -> Pixels:
    return np.asarray(np.clip(128 + 48 * values, 0, 255), np.uint8)

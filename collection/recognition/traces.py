"""Whether a card that was named a moment ago is still in a camera's view. Here a doubt counts as yes."""

from itertools import product

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.faces import relief, shrunk
from collection.recognition.features import find_features
from collection.recognition.index import Index
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Pixels, Quad
from collection.recognition.votes import cast_votes, guesses

LOOK = 420  # the frame's long side
KEYPOINTS = 1500
BLUR = (20, 28)  # A face this small looks the same however the card is shaken.
HEIGHTS = np.geomspace(0.35, 1.15, 10)  # of the card, to the frame's short side
DEGREES = (0, -12, 12, -24, 24)
ALIKE = 0.5


def find_trace(photo: Photo, index: Index, pictures: Floats) -> Quad | None:
    """Where one of these pictures shows: by its keypoints, which need only a part of it, or else as a blur."""
    if not pictures.any():
        return None
    scale = LOOK / max(photo.size)
    features = find_features(photo.grey(scale), KEYPOINTS).enlarged(1 / scale)
    for guess in guesses(cast_votes(index, pictures, features), lambda _: False):
        if not guess.is_weak:
            return guess.corners
    likeness, corners = max((_as_a_blur(photo, face) for face in index.faces[pictures]), key=lambda one: one[0])
    return corners if likeness > ALIKE else None


def _as_a_blur(photo: Photo, face: Pixels) -> tuple[float, Quad]:
    pattern, best = relief(shrunk(face, BLUR), 1, 3), (0.0, quads.rectangle(BLUR))
    for height in HEIGHTS:
        scale = BLUR[1] / (height * min(photo.size))
        seen = np.pad(relief(photo.grey(scale), 1, 3), BLUR[0] // 3)
        for quarters, degrees in product(range(4), DEGREES):
            turn = cv2.getRotationMatrix2D((seen.shape[1] / 2, seen.shape[0] / 2), degrees, 1)
            turned = cv2.warpAffine(seen, turn, seen.shape[::-1])
            sought = np.ascontiguousarray(np.rot90(pattern, quarters))
            _, likeness, _, at = cv2.minMaxLoc(cv2.matchTemplate(turned, sought, cv2.TM_CCORR_NORMED))
            if likeness > best[0]:
                back = np.vstack([cv2.invertAffineTransform(turn), (0, 0, 1)])
                corners = quads.project(quads.turned(quads.rectangle(sought.shape[::-1]), quarters) + at, back)
                best = likeness, quads.rescaled(corners - BLUR[0] // 3, 1 / scale)
    return best

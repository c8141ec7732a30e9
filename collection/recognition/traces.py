"""Whether a card that was named a moment ago is still in a camera's view. Here a doubt counts as yes."""

from collections.abc import Iterator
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
CLOSER = (40, 56)
PLACES_FITTED = 10
ALIKE = 0.7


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
    """The best correlation with a face, and where. Rough places fit many things, so each is fitted more closely."""
    places = sorted(_rough_places(photo, face), key=lambda place: -place[0])[:PLACES_FITTED]
    pattern = relief(shrunk(face, CLOSER), 1, 2.5)
    return max(((_fit(photo, pattern, corners), corners) for _, corners in places), key=lambda one: one[0])


def _rough_places(photo: Photo, face: Pixels) -> Iterator[tuple[float, Quad]]:
    pattern, margin = relief(shrunk(face, BLUR), 0.8, 2), BLUR[0] // 3
    for height, degrees in product(HEIGHTS, DEGREES):
        scale = BLUR[1] / (height * min(photo.size))
        seen = np.pad(relief(photo.grey(scale), 0.8, 2), margin)
        turn = cv2.getRotationMatrix2D((seen.shape[1] / 2, seen.shape[0] / 2), degrees, 1)
        seen, back = cv2.warpAffine(seen, turn, seen.shape[::-1]), cv2.invertAffineTransform(turn)
        for quarters in range(4):
            sought = np.ascontiguousarray(np.rot90(pattern, quarters))
            _, likeness, _, at = cv2.minMaxLoc(cv2.matchTemplate(seen, sought, cv2.TM_CCORR))
            corners = cv2.transform((quads.turned(quads.rectangle(sought.shape[::-1]), quarters) + at)[None], back)[0]
            yield likeness, quads.rescaled(corners - margin, 1 / scale)


def _fit(photo: Photo, pattern: Floats, corners: Quad) -> float:
    seen = relief(photo.face(corners, CLOSER), 1, 2.5)
    same = np.eye(2, 3, dtype=np.float32)
    try:
        likeness, warp = cv2.findTransformECC(pattern, seen, same.copy(), cv2.MOTION_AFFINE, (3, 12, 0.005))
    except cv2.error:  # Its way of saying that they have nothing in common.
        return 0
    return likeness if (np.abs(warp - same) < (0.3, 0.3, CLOSER[0] / 3)).all() else 0

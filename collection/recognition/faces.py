"""Upright card faces, made comparable whatever the light."""

import cv2
import numpy as np

from collection.recognition.quads import Floats, Pixels

FACE = (160, 224)
HALF = (80, 112)
GLANCE = (30, 42)
GLANCE_LENGTH = GLANCE[0] * GLANCE[1]


def shrunk(picture: Pixels, size: tuple[int, int]) -> Pixels:
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def relief(grey: Pixels, blur: float = 0.7, reach: float = 2.5) -> Floats:
    """Detail between two sizes, at an even strength: what is left of a picture without its lighting."""
    values = grey.astype(np.float32)
    detail = cv2.GaussianBlur(values, (0, 0), blur) - cv2.GaussianBlur(values, (0, 0), reach)
    window = int(5 * reach) | 1
    strength = cv2.blur(detail * detail, (window, window))
    return np.asarray(detail / np.sqrt(np.maximum(strength, 0) + 0.05 * strength.mean() + 1))


def glance(grey: Pixels) -> Floats:
    """A face as a short unit vector, to rank every card against it in one product."""
    vector = relief(shrunk(grey, GLANCE), 0.6, 2).ravel()
    return vector / max(float(np.linalg.norm(vector)), 1e-6)


def unburnt(grey: Pixels) -> Floats:
    """0 on and beside patches that glare has burnt white, which say nothing about the card; 1 elsewhere."""
    patches = cv2.erode((grey >= 243).astype(np.uint8), np.ones((5, 5), np.uint8))
    return 1 - cv2.dilate(patches, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))).astype(np.float32)

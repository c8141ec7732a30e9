"""Keypoints: small patches of a picture that can be found again at another size and angle."""

from typing import NamedTuple

import cv2
import numpy as np

from collection.recognition.quads import Floats, Pixels, rescaled

DESCRIPTOR_LENGTH = 128


class Features(NamedTuple):
    points: Floats  # x, y, size, angle in radians
    descriptors: Floats  # RootSIFT, scaled to bytes

    def enlarged(self, factor: float) -> "Features":
        """The same keypoints, in a larger copy of their picture."""
        places, sizes, angles = self.points[:, :2], self.points[:, 2], self.points[:, 3]
        return Features(np.column_stack([rescaled(places, factor), sizes * float(factor), angles]), self.descriptors)


def even_light(grey: Pixels) -> Pixels:
    """Lift the contrast under glare and in shadow, so that those parts give keypoints too."""
    size = grey.shape[::-1]
    small = (max(size[0] // 8, 1), max(size[1] // 8, 1))

    def surroundings(values: Floats) -> Floats:
        return cv2.resize(cv2.GaussianBlur(cv2.resize(values, small, interpolation=cv2.INTER_AREA), (0, 0), 2), size)

    detail = grey.astype(np.float32)
    detail -= surroundings(detail)
    return np.asarray(np.clip(128 + 52 * detail / (surroundings(np.abs(detail)) + 14), 0, 255), np.uint8)


def find_features(grey: Pixels, most: int, where: Pixels | None = None) -> Features:
    """The strongest keypoints of a picture, or of the part of it that `where` marks."""
    lit = even_light(grey)
    if where is not None:
        lit[where == 0] = 128
    sift = cv2.SIFT.create(most, 3, 0.04, 10, 1.6, cv2.CV_32F, True)
    found, descriptors = sift.detectAndCompute(lit, None)
    if not found:
        return Features(np.zeros((0, 4), np.float32), np.zeros((0, DESCRIPTOR_LENGTH), np.uint8))
    points = np.array([(*point.pt, point.size, point.angle) for point in found], np.float32)
    points[:, 3] = np.radians(points[:, 3])
    roots = np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))
    return Features(points, np.minimum(roots * 512 + 0.5, 255).astype(np.uint8))

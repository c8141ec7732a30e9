"""Telling a printed card from whatever else has four straight sides."""

import numpy as np

from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Quad

TILE = 6
TILES = (7, 10)


def is_printed(photo: Photo, quad: Quad) -> bool:
    """A card has detail in many colours, over much of it. Paper, cloth and empty pockets do not."""
    face = photo.face(quad, ((TILES[0] + 1) * TILE, (TILES[1] + 1) * TILE), in_colour=True)
    margin = TILE // 2
    logs = np.log(face[margin:-margin, margin:-margin].astype(np.float32) + 30)
    light = logs.mean(axis=2, keepdims=True)
    detail, colour = _busy_share(light, 0.06), _busy_share(logs - light, 0.025)
    return detail > 0.65 if photo.is_grey else detail > 0.4 and colour > 0.25


def _busy_share(values: Floats, least: float) -> float:
    return float((values.reshape(TILES[1], TILE, TILES[0], TILE, -1).std(axis=(1, 3)).max(axis=2) > least).mean())

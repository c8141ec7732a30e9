"""Telling a printed card from whatever else has four straight sides."""

import numpy as np

from collection.recognition import quads
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Quad

TILE = 6
ACROSS, DOWN = 7, 10
NARROWEST = 36  # pixels


def is_printed(photo: Photo, quad: Quad) -> bool:
    """A card has detail in many colours, and large parts that differ. Paper, cloth and empty pockets do not."""
    if quads.width(quad) < NARROWEST:
        return False
    face = photo.face(quad, ((ACROSS + 1) * TILE, (DOWN + 1) * TILE), in_colour=True)
    margin = TILE // 2
    tiles = np.log(face[margin:-margin, margin:-margin].astype(np.float32) + 30).reshape(DOWN, TILE, ACROSS, TILE, 3)
    light = tiles.mean(axis=4, keepdims=True)
    if light.mean(axis=(1, 3)).std() < 0.4 * light.std():
        return False
    detail, colour = _busy_share(light, 0.06), _busy_share(tiles - light, 0.025)
    return detail > 0.65 if photo.is_grey else detail > 0.4 and colour > 0.25


def _busy_share(tiles: Floats, least: float) -> float:
    return float((tiles.std(axis=(1, 3)).max(axis=2) > least).mean())

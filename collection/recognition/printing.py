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
    if photo.is_grey:
        return detail > 0.65
    return detail > 0.4 and colour > 0.25 and _share_of_one_tint(tiles - light) < 0.6


def _share_of_one_tint(tints: Floats) -> float:
    """A page of text keeps its paper's tint, whatever lies across it."""
    pixels = tints.reshape(-1, 3)
    return float((np.abs(pixels - np.median(pixels, axis=0)).max(axis=1) < 0.02).mean())


def _busy_share(tiles: Floats, least: float) -> float:
    return float((tiles.std(axis=(1, 3)).max(axis=2) > least).mean())

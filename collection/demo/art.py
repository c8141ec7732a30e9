"""Paints a demo card's art window."""

import cmath
import math
from collections.abc import Iterator
from itertools import product
from random import Random

from PIL import Image

from collection.demo.deck import Art, Pattern
from collection.demo.palette import PALETTE, WHITE, mix
from collection.demo.shapes import Pen, corners, pixels, placed, star

CONFETTI_COLOURS = ("white", "gold", "pink", "cyan", "lime", "orange", "lilac")
CONFETTI = ("star {} 50 50 50 22 5", "star {} 50 50 55 16 4", "poly {} 50 5 92 85 8 85", "box {} 25 10 50 80")


def paint(art: Art, size: tuple[int, int], seed: str) -> Image.Image:
    chance = Random(seed)
    top, bottom = (PALETTE[name] for name in art.sky)
    place = placed(complex(*size) / 2, size[1] / 100)
    image = Image.new("RGB", size)
    pen = Pen(image, art.colours)
    for y in range(size[1]):
        image.paste(top if art.pattern == "split" else mix(top, bottom, y / size[1]), (0, y, size[0], y + 1))
    tint = bottom if art.pattern == "split" else mix(mix(top, bottom, 0.5), WHITE, 0.35)
    for shape in _pattern(art.pattern, chance):
        pen.canvas.polygon(pixels(map(place, shape)), tint)
    # Each card's own scatter of confetti gives photo recognition corners that no other card has.
    for x, y in product(range(-4, 110, 18), range(6, 100, 18)):
        spot = place(complex(x + chance.uniform(-7, 7), y + chance.uniform(-7, 7)))
        piece = chance.choice(CONFETTI).format(chance.choice(CONFETTI_COLOURS))
        if chance.random() < 0.7:
            pen.draw(piece, placed(spot, size[1] / 100 * chance.uniform(0.035, 0.07), chance.uniform(0, 360)))
    for part in art.parts:
        pen.draw(f"use {part}", place)
    return image


def _pattern(pattern: Pattern, chance: Random) -> Iterator[list[complex]]:
    tilt = placed(50 + 50j, 1, chance.uniform(-40, 40))
    match pattern:
        case "rays":
            centre = complex(chance.uniform(40, 60), chance.uniform(35, 55))
            for ray in range(14):
                start = (ray + chance.uniform(0, 0.4)) * math.tau / 14
                yield [centre, centre + cmath.rect(120, start), centre + cmath.rect(120, start + 0.19)]
        case "dots":
            for x, y in product(range(-30, 131, 12), repeat=2):
                yield [tilt(point) for point in corners("oval", [x, y, 2.8 + y / 60])]
        case "stripes":
            for y in range(-30, 131, 11):
                yield [tilt(point) for point in corners("box", [-40, y, 180, chance.uniform(1.5, 6)])]
        case "checks":
            for column, row in product(range(-2, 10), repeat=2):
                if (column + row) % 2:
                    yield [tilt(point) for point in corners("box", [13 * column, 13 * row, 13, 13])]
        case "sparkles":
            for _ in range(45):
                reach = chance.uniform(1.5, 6)
                yield star(complex(chance.uniform(-6, 106), chance.uniform(0, 100)), reach, reach / 4, 4)
        case "clouds":
            for y in range(8, 70, 12):
                left = chance.uniform(-10, 90)
                for along, radius in (0, 4), (7, 7), (15, 5.5), (21, 3.5):
                    yield corners("oval", [left + along, y - radius / 2, radius * 1.2, radius])
        case "split":
            yield corners("poly", [110, 0, 66, 36, 70, 44, 42, 56, 46, 64, -10, 104, 110, 104])

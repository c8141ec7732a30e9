"""Draws the pictures in drawings/*.toml.

A drawing is a list of steps, one to a line, on a square that runs from 0 to 100:

    oval COLOUR x y rx [ry]        box COLOUR x y width height      star COLOUR x y outer inner points
    poly COLOUR x y x y ...        blob COLOUR x y x y ...          (a blob is a smooth poly; repeat a point for a tip)
    line COLOUR width x y ...      curve COLOUR width x y ...       tube COLOUR width x y ...  (an outlined curve)
    use DRAWING [x y scale [degrees]]

Shapes are outlined and cel-shaded unless the colour ends in "!". A step after "both" is also drawn mirrored.
"""

import cmath
import math
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

from collection.demo.palette import INK, PALETTE, Colour, mix

# Points are complex numbers, so one multiplication both scales and turns them.
Placement = Callable[[complex], complex]

CENTRE = 50 + 50j
OUTLINE = 0.85
SMALLEST_SHADED = 60  # pixels


@cache
def drawings() -> dict[str, str]:
    found: dict[str, str] = {}
    for path in sorted(Path(__file__).with_name("drawings").glob("*.toml")):
        found |= tomllib.loads(path.read_text(encoding="utf-8"))
    return found


def placed(centre: complex, scale: float, degrees: float = 0) -> Placement:
    """Puts the middle of a drawing at `centre`."""
    turn = cmath.rect(scale, math.radians(degrees))
    return lambda point: centre + (point - CENTRE) * turn


def star(centre: complex, outer: float, inner: float, points: int) -> list[complex]:
    return [
        centre + cmath.rect(inner if corner % 2 else outer, math.pi * (corner / points - 0.5))
        for corner in range(2 * points)
    ]


def smooth(points: Sequence[complex], *, closed: bool) -> list[complex]:
    """A Catmull-Rom spline through the points."""
    ring = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    path = []
    for a, b, c, d in zip(ring, ring[1:], ring[2:], ring[3:], strict=False):
        for t in (0,) if b == c else (0, 1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6):
            path.append(b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2)
    return path if closed else [*path, points[-1]]


def pairs(numbers: Sequence[float]) -> list[complex]:
    return [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def pixels(points: Iterable[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def corners(shape: str, numbers: Sequence[float]) -> list[complex]:
    match shape, numbers:
        case "oval", [x, y, across, *down]:
            angles = (step * math.tau / 32 for step in range(32))
            height = down[0] if down else across
            return [complex(x + across * math.cos(angle), y + height * math.sin(angle)) for angle in angles]
        case "box", [x, y, width, height]:
            return pairs([x, y, x + width, y, x + width, y + height, x, y + height])
        case "star", [x, y, outer, inner, points]:
            return star(complex(x, y), outer, inner, int(points))
        case "poly", _:
            return pairs(numbers)
        case "blob", _:
            return smooth(pairs(numbers), closed=True)
    raise ValueError(f"Cannot draw a {shape} from {numbers}.")


class Pen:
    """Draws on one image. `colours` gives the palette colour that stands for a name such as hair."""

    def __init__(self, image: Image.Image, colours: Mapping[str, str] | None = None) -> None:
        self.image = image
        self.canvas = ImageDraw.Draw(image)
        self.colours = colours or {}

    def draw(self, steps: str, place: Placement) -> None:
        for step in steps.strip().splitlines():
            words = step.split()
            if words[0] == "both":
                del words[0]
                self._step(words, lambda point: place(100 - point.conjugate()))
            self._step(words, place)

    def _step(self, words: Sequence[str], place: Placement) -> None:
        shape, name, *rest = words
        numbers = [float(word) for word in rest]
        if shape == "use":
            x, y, *size = numbers or [50, 50, 1]
            within = placed(complex(x, y), *size)
            self.draw(drawings()[name], lambda point: place(within(point)))
            return
        plain_name = name.removesuffix("!")
        colour = PALETTE[self.colours.get(plain_name, plain_name)]
        unit = abs(place(1) - place(0))
        # Small things keep a bolder outline than their scale would give them.
        outline = OUTLINE * math.sqrt(unit * self.image.width / 113)
        if shape in ("line", "curve", "tube"):
            path = pairs(numbers[1:])
            path = [place(point) for point in (path if shape == "line" else smooth(path, closed=False))]
            if shape == "tube":
                self._stroke(path, INK, numbers[0] * unit + 2 * outline)
            self._stroke(path, colour, numbers[0] * unit)
            return
        edge = [place(point) for point in corners(shape, numbers)]
        self.canvas.polygon(pixels(edge), colour)
        if name == plain_name:
            self._shade(edge, mix(colour, PALETTE["indigo"], 0.22))
            self._stroke([*edge, edge[0]], INK, outline)

    def _stroke(self, path: Sequence[complex], colour: Colour, width: float) -> None:
        points = pixels(path)
        self.canvas.line(points, colour, round(width))
        # Round joints; Pillow's own are several times slower.
        for point in points:
            self.canvas.circle(point, max(width / 2 - 0.7, 0), colour)

    def _shade(self, edge: Sequence[complex], colour: Colour) -> None:
        """Darkens the rim that faces away from a light at the upper left."""
        xs, ys = zip(*pixels(edge), strict=True)
        left, top = int(min(xs)), int(min(ys))
        size = (int(max(xs)) - left + 1, int(max(ys)) - top + 1)
        if min(size) < SMALLEST_SHADED:
            return
        rim = Image.new("1", size)
        stencil = ImageDraw.Draw(rim)
        stencil.polygon(pixels(point - complex(left, top) for point in edge), 1)
        stencil.polygon(pixels(point - complex(left, top) - min(size) * (0.08 + 0.06j) for point in edge), 0)
        self.image.paste(colour, (left, top), rim)

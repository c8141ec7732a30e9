"""Rows and columns, as the cards' owner sees them, whichever way the camera was held."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from collection.photos.outline import Corners, axes, centre, cross

PITCH = 1.07  # from one pocket to the next, in cards
SAME_LINE = 0.55


def cells(outlines: Sequence[Corners]) -> list[tuple[int, int]]:
    """Each card's row and column, counted from 0. An empty row or column between cards is counted too."""
    if not outlines:
        return []
    right, down = _page_axes(outlines)
    centres = [centre(outline) for outline in outlines]
    rows = _lines([cross(right, point) / cross(right, down) for point in centres])
    columns = _lines([cross(point, down) / cross(right, down) for point in centres])
    return list(zip(rows, columns, strict=True))


def reading_order(outlines: Sequence[Corners]) -> list[int]:
    return sorted(range(len(outlines)), key=cells(outlines).__getitem__)


def page_size(outlines: Sequence[Corners]) -> int | None:
    """The number of pockets on the page that the cards span, if they lie as on one."""
    places = cells(outlines)
    if len(places) < 2 or len(set(places)) < len(places):
        return None
    rows, columns = (max(line) + 1 for line in zip(*places, strict=True))
    return rows * columns if abs(rows - columns) <= 2 else None


def pockets(outlines: Sequence[Corners]) -> list[int]:
    """Each card's pocket on that page, counted from 1."""
    places = cells(outlines)
    columns = max(column for _, column in places) + 1
    return [row * columns + column + 1 for row, column in places]


def _page_axes(outlines: Sequence[Corners]) -> tuple[complex, complex]:
    """The way that most cards lie, or the photo's own way up if they lie all ways."""
    arrows = [axes(outline) for outline in outlines]

    def alike(way: complex) -> list[tuple[complex, complex]]:
        return [(right, down) for right, down in arrows if (down / way).real > 0.9 * abs(down / way)]

    way = max((down for _, down in arrows), key=lambda down: (len(alike(down)), down.imag))
    most = alike(way)
    if len(most) + len(alike(-way)) < 0.7 * len(arrows):
        side = median(abs(down) for _, down in arrows)
        return complex(side, 0), complex(0, side)
    return sum(right for right, _ in most) / len(most), sum(down for _, down in most) / len(most)


def _lines(offsets: list[float]) -> list[int]:
    groups: list[list[float]] = []
    for offset in sorted(offsets):
        if not groups or offset - median(groups[-1]) > SAME_LINE:
            groups.append([])
        groups[-1].append(offset)
    numbers = [0]
    for before, after in pairwise(groups):
        numbers.append(numbers[-1] + max(round((median(after) - median(before)) / PITCH), 1))
    line_of = {offset: number for number, group in zip(numbers, groups, strict=True) for offset in group}
    return [line_of[offset] for offset in offsets]

"""Rows and columns, as the cards' owner sees them, whichever way the camera was held."""

from collections.abc import Sequence
from itertools import pairwise, product
from statistics import median
from typing import NamedTuple

from collection.photos.outline import Corners, axes, centre, cross

PITCH = 1.07  # from one pocket to the next, in cards
SAME_LINE = 0.55
MAX_CUT_OFF = 0.5  # of a pocket's width


class Page(NamedTuple):
    columns: int
    pockets: list[int]  # each card's, counted from 1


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
    """The number of pockets that the cards span, if they lie as on a page."""
    places = cells(outlines)
    if len(places) < 2 or len(set(places)) < len(places):
        return None
    rows, columns = _span(places)
    return rows * columns if abs(rows - columns) <= 2 else None


def shapes(pockets: int) -> list[tuple[int, int]]:
    """The rows and columns that a page of so many pockets may have, the squarest first."""
    pairs = [(pockets // columns, columns) for columns in range(1, pockets + 1) if pockets % columns == 0]
    pairs.sort(key=lambda pair: abs(pair[0] - pair[1]))
    return [pair for pair in pairs if abs(pair[0] - pair[1]) <= max(abs(pairs[0][0] - pairs[0][1]), 2)]


def on_page(outlines: Sequence[Corners], size: tuple[int, int], pockets: int) -> Page | None:
    """Where the cards lie on a page of so many pockets, in a photo of this size, or None if they show no such page.

    An empty outer row or column holds no card to tell it by. It is on the side where the photo has room for it.
    """
    places = cells(outlines)
    if not places or len(set(places)) < len(places):
        return None
    (high, wide), (right, down) = _span(places), (PITCH * axis for axis in _page_axes(outlines))
    starts = [centre(one) - row * down - column * right for one, (row, column) in zip(outlines, places, strict=True)]
    first, middle = sum(starts, 0j) / len(starts), complex(*size) / 2
    choices = []
    for rows, columns in shapes(pockets):
        for top, left in product(range(rows - high + 1), range(columns - wide + 1)):
            off_centre = first + ((rows - 1) / 2 - top) * down + ((columns - 1) / 2 - left) * right - middle
            reach = [(rows * down + way * columns * right) / 2 for way in (1, -1)]
            across = abs(off_centre.real) + max(abs(corner.real) for corner in reach) - middle.real
            along = abs(off_centre.imag) + max(abs(corner.imag) for corner in reach) - middle.imag
            cut_off = max(across, along, 0) / abs(right)
            choices.append((3 * cut_off + abs(off_centre) / abs(right), cut_off, columns, top, left))
    if not choices:
        return None
    _, cut_off, columns, top, left = min(choices)
    # One card or one line of them, seen from close by, is some loose cards.
    if cut_off > MAX_CUT_OFF and min(high, wide) == 1 and high * wide < pockets:
        return None
    return Page(columns, [(top + row) * columns + left + column + 1 for row, column in places])


def _span(places: list[tuple[int, int]]) -> tuple[int, int]:
    return max(row for row, _ in places) + 1, max(column for _, column in places) + 1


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

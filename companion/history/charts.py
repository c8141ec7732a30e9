"""Lines of scores, laid out in per cent of a box so that the page decides its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

MAX_MARKS = 6


@dataclass(frozen=True)
class Line:
    name: str
    points: str  # For an SVG polyline.
    end: float  # The height of its last point.


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    heights: list[tuple[int, float]]  # Scores to mark, each with its height.
    places: list[tuple[int, float]]  # Likewise along the bottom.


def chart_of(labels: Sequence[int], series: Mapping[str, Sequence[int]]) -> Chart | None:
    """None unless there are two points to join."""
    if len(labels) < 2:
        return None
    values = [0, 1, *(value for scores in series.values() for value in scores)]
    step = _round_step(max(values) - min(values))
    low, high = min(values) // step * step, ceil(max(values) / step) * step

    def x(index: int) -> float:
        return round(100 * index / (len(labels) - 1), 2)

    def y(value: int, seat: float = 0) -> float:
        return round(100 * (high - value) / (high - low) + seat, 2)

    lines = []
    for seat, (name, scores) in enumerate(series.items()):
        # Level scores would hide one another, so each line runs a little to one side.
        aside = 1.2 * (seat - (len(series) - 1) / 2)
        points = " ".join(f"{x(index)},{y(value, aside)}" for index, value in enumerate(scores))
        lines.append(Line(name, points, y(scores[-1], aside)))
    places = [(labels[index], x(index)) for index in range(0, len(labels), _round_step(len(labels) - 1))]
    return Chart(lines, [(value, y(value)) for value in range(low, high + 1, step)], places)


def _round_step(span: int) -> int:
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * MAX_MARKS))

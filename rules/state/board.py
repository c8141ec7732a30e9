"""The map of piles, and how a token gets about on it (U1, M2)."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

Coordinate = Annotated[int, Meta(ge=-999, le=999)]
Place = tuple[Coordinate, Coordinate]
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))


@lru_cache(maxsize=1024)
def key(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def sides(place: Place) -> Iterator[Place]:
    """North, east, south and west: where another pile may be laid."""
    return ((place[0] + x, place[1] + y) for x, y in _SIDES)


def neighbours(place: Place) -> Iterator[Place]:
    """The eight places one step away."""
    return ((place[0] + x, place[1] + y) for x, y in _SIDES + _CORNERS)


def distances(
    start: Place,
    places: Collection[Place],
    passable: Callable[[Place], bool] = lambda place: True,
    steps: Callable[[Place], Iterable[Place]] = neighbours,
) -> dict[Place, int]:
    """Steps from `start` to each place that can be reached. One that is not passable is reached but not crossed."""
    found = {start: 0}
    queue = [start]
    for here in queue:
        if here == start or passable(here):
            for there in steps(here):
                if there in places and there not in found:
                    found[there] = found[here] + 1
                    queue.append(there)
    return found


@lru_cache(maxsize=4096)
def steps_between(start: Place, places: frozenset[Place], shut: frozenset[Place] = frozenset()) -> Mapping[Place, int]:
    """As `distances`, remembered. Piles that are `shut` are reached but not crossed."""
    return distances(start, places, lambda place: place not in shut)


def connected(places: Collection[Place]) -> bool:
    """U1: the piles make one piece, each lying north, south, east or west of another."""
    return not places or len(distances(next(iter(places)), set(places), steps=sides)) == len(set(places))


def labels(places: Collection[Place]) -> dict[Place, str]:
    """What the table calls each pile: a column letter and a row number, from the top left."""
    left, top = min((x for x, _ in places), default=0), min((y for _, y in places), default=0)
    return {(x, y): f"{_letters(x - left)}{y - top + 1}" for x, y in places}


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)

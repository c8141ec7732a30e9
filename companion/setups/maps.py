"""A board as a drawing, for pages and paper."""

from collections.abc import Collection
from dataclasses import dataclass

from companion.setups.models import Setup
from rules.dealing.shapes import extent, playing_time, table_space
from rules.state.board import Place, labels

CELL_WIDTH, CELL_HEIGHT = 76, 100


@dataclass(frozen=True)
class Cell:
    x: int
    y: int
    label: str
    known: bool


@dataclass(frozen=True)
class Map:
    cells: list[Cell]
    columns: int
    rows: int
    piles: int
    time: str
    space: str

    @property
    def width(self) -> int:
        return self.columns * CELL_WIDTH

    @property
    def height(self) -> int:
        return self.rows * CELL_HEIGHT


def map_of_setup(setup: Setup) -> Map:
    return map_of(setup.board, setup.choices.pile_size, setup.known_places, setup.minutes)


def map_of(
    board: Collection[Place], pile_size: int = 3, known: Collection[Place] = (), minutes: tuple[int, int] | None = None
) -> Map:
    places = [*board, *known]
    left, top = min(x for x, _ in places), min(y for _, y in places)
    names = labels(places)
    cells = [Cell((x - left) * CELL_WIDTH, (y - top) * CELL_HEIGHT, names[x, y], (x, y) in known) for x, y in places]
    least, most = minutes or playing_time(len(board), pile_size)
    width, depth = table_space(places)
    space = f"{width} × {depth} cm ({round(width / 2.54)} × {round(depth / 2.54)} in)"
    return Map(cells, *extent(places), len(board), f"{least} to {most} minutes", space)

"""The outlines that a board can take (U1). North is up: y grows southwards."""

from collections.abc import Callable, Collection, Iterable
from math import ceil, sqrt
from random import Random

from rules.state.board import Place, connected, sides
from rules.words import listed

FEWEST_PILES, MAX_PILES = 4, 60
PILE_SIZES = (3, 4, 5)
_CELL_CM = (8.3, 10.8)  # A 63 by 88 mm card, and 2 cm beside it for sleeves and tokens.

Board = tuple[Place, ...]


class BadShape(ValueError):
    """The message says what is wrong, in words for the player."""


def _grid(piles: int, rng: Random) -> list[Place]:
    widths = range(ceil(sqrt(piles)), int(sqrt(2.5 * piles)) + 1)
    width = next((each for each in widths if piles % each == 0), widths[0])
    return [(n % width, n // width) for n in range(piles)]


def _ring(piles: int, rng: Random) -> list[Place]:
    """A closed ring takes an even number. An odd pile goes outside it, but seven make a horseshoe."""
    span = (8 if piles == 7 else piles) // 2 + 2
    width, height = span - span // 2, span // 2
    ring = [(x, y) for y in range(height) for x in range(width) if x in (0, width - 1) or y in (0, height - 1)]
    if piles == 7:
        ring.remove((1, 2))
    return [*ring, (width, height // 2)][:piles]


def _cross(piles: int, rng: Random) -> list[Place]:
    arms = ((0, 1), (1, 0), (-1, 0), (0, -1))
    return [(0, 0), *((arms[n % 4][0] * (n // 4 + 1), arms[n % 4][1] * (n // 4 + 1)) for n in range(piles - 1))]


def _letter_f(piles: int, rng: Random) -> list[Place]:
    stem = max(3, ceil(piles / 2), min(4, piles - 2))
    middle = (piles - stem) * 2 // 5 or min(1, piles - 4)
    top = piles - stem - middle
    return [
        *((0, y) for y in range(stem)),
        *((x + 1, 0) for x in range(top)),
        *((x + 1, max(2, (stem - 1) // 2)) for x in range(middle)),
    ]


def _line(piles: int, rng: Random) -> list[Place]:
    return [(x, 0) for x in range(piles)]


def _tree(piles: int, rng: Random) -> list[Place]:
    """Each new pile touches exactly one other, so there are no loops."""
    places = [(0, 0)]
    while len(places) < piles:
        taken = set(places)
        places.append(rng.choice([spot for spot in _shore(places) if sum(s in taken for s in sides(spot)) == 1]))
    return places


def _islands(piles: int, rng: Random) -> list[Place]:
    """Round clumps that touch one another only through a bridge of one or two piles."""
    count = max(2, round(piles / rng.uniform(6, 9)))
    bridges = [rng.choice((1, 2)) if piles >= 12 else 1 for _ in range(count - 1)]
    size, larger = divmod(piles - sum(bridges), count)
    places = _clump((0, 0), size + (larger > 0), set(), rng)
    for number, length in enumerate(bridges, 1):
        # A bridge leaves from the board's edge, so there is always open water beyond it.
        width, height = extent(places)
        dx, dy = rng.choice(((1, 0), (-1, 0)) if width <= height else ((0, 1), (0, -1)))
        x, y = max(rng.sample(places, len(places)), key=lambda place: place[0] * dx + place[1] * dy)
        *bridge, landing = [(x + dx * step, y + dy * step) for step in range(1, length + 2)]
        places += bridge
        places += _clump(landing, size + (larger > number), {s for place in places for s in sides(place)}, rng)
    return places


def _clump(start: Place, size: int, barred: Collection[Place], rng: Random) -> list[Place]:
    places = [start]
    while len(places) < size:
        middle = sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places)
        spots = [spot for spot in _shore(places) if spot not in barred]
        places.append(min(spots, key=lambda s: (s[0] - middle[0]) ** 2 + (s[1] - middle[1]) ** 2 + rng.random() / 2))
    return places


def _shore(places: Collection[Place]) -> list[Place]:
    """The empty places where another pile could be laid."""
    return sorted({spot for place in places for spot in sides(place)}.difference(places))


_SHAPES: dict[str, tuple[str, Callable[[int, Random], list[Place]]]] = {
    "grid": ("Grid", _grid),
    "ring": ("Ring", _ring),
    "cross": ("Cross", _cross),
    "f": ("Letter F", _letter_f),
    "line": ("Line", _line),
    "tree": ("Tree", _tree),
    "islands": ("Islands", _islands),
}
SHAPES = {name: title for name, (title, _) in _SHAPES.items()}
RANDOM_SHAPES = ("tree", "islands")


def shape_named(words: str) -> str | None:
    """The key of SHAPES for "F", "letter-f", "random tree" and the like."""
    parts = words.casefold().replace("-", " ").replace("_", " ").split()
    name = " ".join(part for part in parts if part not in ("the", "letter", "random"))
    return name if name in SHAPES else None


def lay_out(shape: str, piles: int, rng: Random) -> Board:
    """A connected board of exactly that many piles, in reading order from (0, 0)."""
    if (name := shape_named(shape)) is None:
        raise BadShape(f"There is no shape called “{shape}”. Choose {listed(SHAPES, 'or')}.")
    _check_count(piles)
    return _tidy(_SHAPES[name][1](piles, rng))


def own_shape(places: Iterable[Place]) -> Board:
    """Checks a board that somebody tapped out, and moves it to (0, 0)."""
    board = _tidy({(x, y) for x, y in places})
    _check_count(len(board))
    if not connected(board):
        raise BadShape("The piles must make one piece, each lying north, south, east or west of another (U1).")
    return board


def _check_count(piles: int) -> None:
    if not FEWEST_PILES <= piles <= MAX_PILES:
        raise BadShape(f"A board has {FEWEST_PILES} to {MAX_PILES} piles, not {piles}.")


def _tidy(places: Collection[Place]) -> Board:
    left, top = min((x for x, _ in places), default=0), min((y for _, y in places), default=0)
    return tuple(sorted(((x - left, y - top) for x, y in places), key=lambda place: place[::-1]))


def places_beside(board: Collection[Place], count: int, rng: Random) -> list[Place]:
    """Where known places join a board (U5): where they make no short cut, and then take the least table."""
    places = list(board)

    def awkwardness(spot: Place) -> tuple[int, int, float]:
        return sum(side in places for side in sides(spot)), sum(extent([*places, spot])), rng.random()

    for _ in range(count):
        places.append(min(_shore(places), key=awkwardness))
    return places[len(board) :]


def extent(places: Collection[Place]) -> tuple[int, int]:
    """Columns and rows."""
    xs, ys = zip(*places, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def table_space(places: Collection[Place]) -> tuple[int, int]:
    """Width and depth in centimetres, without the players' own cards."""
    columns, rows = extent(places)
    return ceil(columns * _CELL_CM[0]), ceil(rows * _CELL_CM[1])


def playing_time(piles: int, pile_size: int) -> tuple[int, int]:
    """Least and most minutes, scaled from Jennifer's 20 to 30 for ten piles of three."""
    least = 5 * round(piles * pile_size * 2 / 15)
    return least, max(least + 5, 5 * round(piles * pile_size / 5))

"""Everything that a member chooses about a deal. A preset is a saved set of these."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from collection.shelf import Conflict
from rules.cards.stats import Value
from rules.dealing.deals import Harshness, Mode, Order
from rules.dealing.shapes import Board
from rules.players.rating import Difficulty

Method = Literal["pull", "recipe", "exact", "map"]

METHODS: dict[Method, str] = {"pull": "Pull and shuffle", "recipe": "Recipe", "exact": "Exact", "map": "Map only"}
MODES: dict[Mode, str] = {"fair": "Fair", "fistful": "Fistful"}
HARSHNESS: dict[Harshness, str] = {"gentle": "Gentle", "normal": "Normal", "harsh": "Harsh"}
DIFFICULTIES: dict[Difficulty, str] = {"easy": "Easy", "normal": "Normal", "hard": "Hard"}

MAX_SEED = 2**53 - 1  # The largest that JSON carries exactly.
MAX_ID = 2**31 - 1
MAX_TARGET = 99
MAX_LISTED = 500  # Banned cards; likewise sets, series and places.
NAME_LENGTH = 60
PLAYER_NAME_LENGTH = 30
TEXT_LENGTH = 300


class SetupRefused(Conflict):
    """The message says what is wrong and how to go on. Nothing was saved."""


class Seat(Value, frozen=True):
    """What one seat takes: a saved party, some cards or a theme. With none of them, it takes a random hand."""

    party: int | None = None
    name: str = ""  # A setup copies its party's name and cards here, so that it outlives the party.
    cards: tuple[str, ...] = ()
    theme: str = ""  # A series, or any search.

    @property
    def chooses(self) -> bool:
        return bool(self.party or self.cards or self.theme)

    @property
    def title(self) -> str:
        return self.name or self.theme or ("Chosen cards" if self.cards else "")


class Choices(Value, frozen=True):
    mode: Mode = "fair"
    players: int = 1
    piles: int = 10
    pile_size: int = 3
    shape: str = "grid"  # Built in, or the name of a saved shape, which brings its own number of piles.
    disasters: Harshness = "normal"
    target: int = 10
    draw_pile: bool = False
    known_places: bool = False
    method: Method = "pull"
    sets: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # Binders and boxes.
    only: str = ""
    banned: tuple[str, ...] = ()
    no_duplicates: bool = False
    skip_draw_cards: bool = False
    seats: tuple[Seat, ...] = ()
    even: bool = False  # Whether chosen cards may be swapped out to even the parties.
    difficulty: Difficulty | None = None  # For solitaire.
    closest_match: bool = False  # For several players: the closest match of a few deals.

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> "Choices":
        """From checked input or a stored row. Other keys are ignored, and a blank takes its default."""
        given = {name: values[name] for name in cls.__struct_fields__ if values.get(name) not in (None, "")}
        return msgspec.convert(given, cls)

    def written(self) -> dict[str, Any]:
        """Every choice, so that a later change of defaults leaves stored ones alone."""
        values = msgspec.structs.asdict(self)
        return dict(msgspec.json.decode(msgspec.json.encode(values)))

    @property
    def has_parties(self) -> bool:
        return any(seat.chooses for seat in self.seats)

    @property
    def searches(self) -> bool:
        """Whether the deal is found by playing candidates, which takes a job."""
        return bool(self.difficulty or self.closest_match)

    @property
    def names_cards(self) -> bool:
        """Whether the cards on the table are the very ones that were dealt."""
        return self.method in ("pull", "exact")

    @property
    def limits_the_pool(self) -> bool:
        listed = self.sets or self.series or self.places or self.only or self.banned
        return bool(listed or self.no_duplicates or self.skip_draw_cards)

    def order(self, board: Board = ()) -> Order:
        return Order(
            mode=self.mode,
            players=self.players,
            piles=len(board) or self.piles,
            pile_size=self.pile_size,
            shape=self.shape,
            board=board,
            disasters=self.disasters,
            target=self.target,
            draw_pile=self.draw_pile,
            known_places=self.known_places,
        )

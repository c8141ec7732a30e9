"""A Piece is one copy of a card in one game, with its own state (C3)."""

from typing import Literal

from rules.cards.card import Card
from rules.cards.effects import Lasting, Lasts
from rules.cards.kinds import Zone
from rules.cards.stats import Value
from rules.state.board import Place

GONE = frozenset({"dead", "discarded", "face_down"})


class Boost(Value, frozen=True):
    """A lasting effect left on a piece by a play, an exchange or the table's own hand."""

    id: int
    label: str
    effect: Lasting
    lasts: Lasts  # A number counts the turns of the piece's owner, or on the board, of `player`.
    player: str | None = None
    source: str = ""  # The piece it came from; none for an adjustment by hand.


class Piece(Value, frozen=True):
    id: str
    card: str
    zone: Zone
    owner: str | None = None
    bearer: str | None = None  # The piece that it is attached to.
    at: Place | None = None  # The pile that it lies face up on.
    finder: str | None = None
    found_on: int = 0  # The turn in which it was turned up.
    form: Literal[1, 2] = 1
    damage: int = 0
    went_down: bool = False
    bonked: int = 0  # How many more ends of its player's turn it sits out.
    charmed_by: str | None = None
    uses: int | None = None
    turns: int | None = None
    boosts: tuple[Boost, ...] = ()
    played_this_turn: tuple[int, ...] = ()  # Its plays count from 0, and its reactions from -1 downwards.
    played_this_game: tuple[int, ...] = ()
    faced: bool = False  # A Disaster that has struck or befallen, or a last card that was left.
    hidden: bool = False
    seen_by: tuple[str, ...] = ()  # The rivals who have looked at it while it is hidden.
    counters: int = 0
    age: int = 0  # How many of its player's turns have ended with it in play. It is counted only if the card asks.
    exchanges: int = 0  # How many it has been in this turn.
    waived: bool = False  # The table let it be used without what it requires.
    last_owner: str | None = None  # Whom a card took it from.
    defeated_by: str | None = None
    plays_as: Card | None = None  # What a card has turned it into.
    played_at: int | None = None  # Its age when it was last played.
    used_by: tuple[str, ...] = ()  # The players who have used it on the board.

    @property
    def controller(self) -> str | None:
        return self.charmed_by or self.owner

    @property
    def gone(self) -> bool:
        return self.zone in GONE


class FaceDown(Value, frozen=True):
    """A card in a pile. It is unnamed until it is dealt exactly, put there, or looked at."""

    card: str | None = None
    seen_by: tuple[str, ...] = ()
    withheld: bool = False  # In a seat's view: the game knows which card it is, and does not say.


def home(card: Card) -> Zone:
    """Where a card goes when a player gets it (V1)."""
    return "party" if card.is_character else "stock"

"""A Piece is one copy of a card in one game, with its own state (C3)."""

from typing import Literal

from rules.cards.card import Card
from rules.cards.effects import Lasting
from rules.cards.stats import Value
from rules.state.board import Place

Zone = Literal["party", "stock", "attached", "in_play", "board", "dead", "discarded"]
Lasts = Literal["exchange", "fight", "turn", "game"] | int


class Boost(Value, frozen=True):
    """A lasting effect left on a piece by a play, an exchange or the table's own hand."""

    id: int
    label: str
    effect: Lasting
    lasts: Lasts  # A number counts the turns of the piece's owner, or for a card on the board, of `player`.
    player: str | None = None
    source: str = ""  # The piece it came from; none for an adjustment by hand.


class Piece(Value, frozen=True):
    id: str
    card: str
    zone: Zone
    owner: str | None = None
    bearer: str | None = None  # The Character it is attached to.
    at: Place | None = None  # The pile it lies face up on.
    finder: str | None = None
    found_on: int = 0  # The turn in which it was turned up.
    form: int = 1
    damage: int = 0
    went_down: bool = False
    bonked: int = 0  # How many more ends of its player's turn it sits out.
    charmed_by: str | None = None
    uses: int | None = None
    turns: int | None = None
    boosts: tuple[Boost, ...] = ()
    played_this_turn: tuple[int, ...] = ()
    played_this_game: tuple[int, ...] = ()
    faced: bool = False  # A Disaster that has struck or befallen, or a last card that was left.
    hidden: bool = False

    @property
    def controller(self) -> str | None:
        return self.charmed_by or self.owner

    @property
    def gone(self) -> bool:
        return self.zone in ("dead", "discarded")


def home(card: Card) -> Zone:
    """Where a card goes when a player gets it (V1)."""
    return "party" if card.is_character else "stock"

"""What every computer player is asked, and what they all do alike."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules.play import commands as cmd
from rules.play.sheets import Sheets


class Advice(NamedTuple):
    action: cmd.Step  # One of the legal actions.
    reason: str  # A sentence, for Hint.


class Policy:
    """A computer player. It keeps nothing between two questions, so a game can be taken up at any point.

    Each method takes the sheets of the game as that seat sees it, which `foresight.view_of` gives.
    """

    name: str

    def act(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        """Gives the seat's next action, or None if the game is not waiting for anything that it could do."""
        game = sheets.game
        if game.over:
            return None
        if choice := game.pending:
            return self.answer(sheets, seat, rng) if choice.player == seat and not choice.names_card else None
        if seat == game.active:
            return self.take_turn(sheets, seat, rng)
        return self.strike_back(sheets, seat, rng) if seat in game.this_turn.attacked else None

    def answer(self, sheets: Sheets, seat: str, rng: Random) -> Advice:
        raise NotImplementedError

    def take_turn(self, sheets: Sheets, seat: str, rng: Random) -> Advice:
        raise NotImplementedError

    def strike_back(self, sheets: Sheets, seat: str, rng: Random) -> Advice | None:
        raise NotImplementedError

    def accepts_trade(self, sheets: Sheets, seat: str, gifts: Sequence[cmd.Give], rng: Random) -> bool:
        """`gifts` is all that would change hands, in both directions."""
        raise NotImplementedError

    def accepts_parlay(self, sheets: Sheets, seat: str, caller: str, rng: Random) -> bool:
        raise NotImplementedError

    def demand(self, sheets: Sheets, seat: str, other: str, rng: Random) -> Advice | None:
        """Gives the one card that the seat takes from another side of a Parlay, once they stand together (X7)."""
        raise NotImplementedError

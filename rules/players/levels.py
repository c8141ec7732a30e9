"""The computer players by name, and whose move it is at a table that has some."""

from collections.abc import Mapping
from random import Random
from typing import Literal

from rules.play.sheets import Sheets
from rules.players.foresight import view_of
from rules.players.plain import PlainPlayer
from rules.players.policy import Advice, Policy
from rules.players.random_player import RandomPlayer
from rules.players.strong import StrongPlayer

Level = Literal["random", "plain", "strong"]
POLICIES: dict[str, Policy] = {policy.name: policy for policy in (RandomPlayer(), PlainPlayer(), StrongPlayer())}


def advise(sheets: Sheets, seat: str, level: str, rng: Random) -> Advice | None:
    """Takes the whole game, and shows the policy only what that seat may see."""
    return POLICIES[level].act(view_of(sheets, seat), seat, rng)


def next_move(sheets: Sheets, levels: Mapping[str, str], rng: Random) -> tuple[str, Advice] | None:
    """Gives the computer seat that acts next, and its action; or None while the game waits for a person.

    A seat that has been attacked has its say before the attacker goes on (X6).
    """
    game = sheets.game
    for seat in (game.pending.player,) if game.pending else (*game.this_turn.attacked, game.active):
        if seat in levels and (advice := advise(sheets, seat, levels[seat], rng)):
            return seat, advice
    return None

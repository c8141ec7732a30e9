"""One step of a computer's: asking its policy, and writing the answer to the log."""

import logging
from random import Random
from typing import NamedTuple

from companion.computers.waiting import demand_mark, demands_owed, wait_of
from companion.games.entries import Sent
from companion.games.models import COMPUTER_ID
from companion.games.positions import Position
from rules.play import commands as cmd
from rules.play.choices import NONE
from rules.play.deciding import Decision, decide
from rules.players.foresight import view_of
from rules.players.levels import POLICIES, next_move

logger = logging.getLogger(__name__)


class Move(NamedTuple):
    sent: Sent
    decision: Decision


def lots_for(position: Position) -> Random:
    """The same for the same place in a game, so that undoing and trying again gets no other answer."""
    latest = position.tip.action
    return Random(f"{position.state.seed} {latest.depth if latest else 0}")


def next_step(position: Position, *, urged: bool = False) -> Move | None:
    """Gives None while the game waits for a person. `urged` says that they have told the computer to go on."""
    game, wait = position.state, wait_of(position)
    if game.over:
        return None
    for seat, other in () if game.pending else demands_owed(position):
        policy = POLICIES[position.computers[seat]]
        advice = policy.demand(view_of(position.sheets, seat), seat, other, lots_for(position))
        if advice and (move := _judged(position, seat, advice.action, demand_mark(position, other))):
            return move
    if wait and wait.needs and not (urged and wait.needs != "card" and game.players[wait.seat].had_character):
        return None
    try:
        if found := next_move(position.sheets, position.computers, lots_for(position)):
            seat, (action, _) = found
            if move := _judged(position, seat, cmd.EndTurn() if _was_denied(position, action) else action):
                return move
    except Exception:
        logger.exception("A computer could not choose in game %s, and passes", position.game.pk)
    if not wait:
        return None
    # The table must never be left waiting for a policy that has no answer.
    return _judged(position, wait.seat, cmd.Choose(option=game.pending.default) if game.pending else cmd.EndTurn())


def _was_denied(position: Position, action: cmd.Step) -> bool:
    """Whether the table has just declined to name a card, in which case the computer does not ask again."""
    latest = position.tip.action
    declined = latest and not latest.by_computer and isinstance(last := latest.sent, cmd.Choose) and last.option == NONE
    return bool(declined) and isinstance(action, cmd.Reveal | cmd.Draw)


def _judged(position: Position, seat: str, action: cmd.Step, mark: str = "") -> Move | None:
    decision = decide(position.state, action, position.game.own_cards, position.sheets)
    if not isinstance(decision, Decision):
        logger.error("A computer's %s was refused in game %s: %s", action.do, position.game.pk, decision.rule)
        return None
    return Move(Sent(action, seat, f"{COMPUTER_ID}{position.tip.revision}{mark}"), decision)

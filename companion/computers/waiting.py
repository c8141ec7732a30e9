"""Which computer the game is waiting for, or what a computer is waiting for. No policy is asked, so it is cheap."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from companion.games.models import Entry
from companion.games.positions import Position
from rules.play import commands as cmd
from rules.play import roles

HAND_SIZE = 7
DEMAND = ":demand:"  # In the id of a computer's demand, before the seat of the player who has to meet it.

Need = Literal["card", "hand", "strike", "demand"]


class Wait(NamedTuple):
    seat: str
    needs: Need | None = None  # What a person has to do first.
    person: str = ""


def wait_of(position: Position) -> Wait | None:
    """Gives None unless it is a computer's turn or choice."""
    game, computers = position.state, position.computers
    if game.over or game.to_move not in computers:
        return None
    if game.pending:
        return Wait(game.pending.player, "card" if game.pending.names_card else None)
    seat, latest = game.active, position.tip.action
    if not game.players[seat].had_character or _is_being_dealt(position, seat):
        return Wait(seat, "hand")
    # Once a person has told it to go on, it does not stop again for the same thing.
    if latest and (not latest.by_computer or DEMAND in latest.command_id):
        for person in (name for name in game.players if name not in computers):
            if person in game.this_turn.attacked and roles.targets(position.sheets, person):
                return Wait(seat, "strike", person)
            if any(may_demand(position, person, other) for other in game.this_turn.parlay if other in computers):
                return Wait(seat, "demand", person)
    return Wait(seat)


def has_work(position: Position) -> bool:
    """Whether some computer may have something to do, in its turn or out of it."""
    game, wait = position.state, wait_of(position)
    if wait and not wait.needs:
        return True
    if game.over or game.pending:
        return False
    return any(name in position.computers for name in game.this_turn.attacked) or any(demands_owed(position))


def demands_owed(position: Position) -> Iterator[tuple[str, str]]:
    """Gives each computer that has yet to make its demand in a Parlay, with the player who has to meet it (X7)."""
    game = position.state
    caller, *guests = game.this_turn.parlay or ("",)
    for guest in guests:
        for seat, other in ((caller, guest), (guest, caller)):
            if seat in position.computers and game.together(seat, other):
                mark = demand_mark(position, other)
                if not any(each.by == seat and each.command_id.endswith(mark) for each in _this_turn(position)):
                    yield seat, other


def demand_mark(position: Position, other: str) -> str:
    return f"{DEMAND}{list(position.state.players).index(other)}"


def may_demand(position: Position, person: str, computer: str) -> bool:
    """Whether a person has still to take the one card that a Parlay lets them demand of a computer."""
    game = position.state
    parlay = game.this_turn.parlay
    if not ({person, computer} <= set(parlay) and parlay[0] in (person, computer) and game.together(person, computer)):
        return False
    steps = (step for entry in _this_turn(position) if not entry.by_computer for step in cmd.steps(entry.sent))
    taken = sum(isinstance(step, cmd.Give) and step.player == person for step in steps)
    return taken < (len(parlay) - 1 if person == parlay[0] else 1)


def _this_turn(position: Position) -> Iterator[Entry]:
    return takewhile(lambda entry: entry.turn == position.state.turn, position.standing())


def _is_being_dealt(position: Position, seat: str) -> bool:
    """A hand is entered card by card, and the computer must not set off with half of it."""
    game, latest = position.state, position.tip.action
    if not latest or latest.revision <= position.game.dealt_until or game.turn > len(game.players):
        return False
    gained = any(isinstance(step, cmd.Gain) and step.player == seat for step in cmd.steps(latest.sent))
    return gained and sum(piece.owner == seat for piece in game.pieces.values()) < HAND_SIZE

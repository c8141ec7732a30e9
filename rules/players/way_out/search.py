"""Trying the legal actions around one exchange, those with the fewest cards first."""

from collections.abc import Iterator

from rules.play import commands as cmd
from rules.play.deciding import decide
from rules.play.legal import actions_but_exchanges
from rules.play.sheets import Sheets
from rules.players.way_out.ways import Way, beaten, try_way
from rules.refusal import Refusal
from rules.screen.exchange import opening_plan

EFFORT = 1500  # How many commands the engine is asked about.


def search(sheets: Sheets, threat: str, player: str, effort: int) -> tuple[list[Way], bool]:
    """Gives the ways that it found, and whether nothing better was left untried."""
    found: list[Way] = []
    level: list[tuple[Sheets, tuple[cmd.Step, ...]]] = [(sheets, ())]
    while level and not any(way.standing == "win" and not way.points for way in found):
        following = []
        for now, steps in level:
            fought = any(isinstance(step, cmd.Scramble) for step in steps)
            won = bool(steps) and beaten(now, threat, player)
            ending = () if fought or won else (_exchange(now, threat, player),)
            if way := try_way(sheets.game, threat, player, (*steps, *ending)):
                found.append(way)
            for step in (*ending, *_deeds(now, player, fought=fought)):
                if (effort := effort - 1) < 0:
                    return found, False
                if not isinstance(decision := decide(now.game, step, {}, now), Refusal) and not decision.game.pending:
                    following.append((decision.sheets, (*steps, step)))
        level = following
    return found, True


def _exchange(sheets: Sheets, threat: str, player: str) -> cmd.Scramble:
    plan = opening_plan(sheets, sheets.game.pieces[threat], player)
    roles = {"attack": tuple(plan.attack), "charm": tuple(plan.charm), "protect": tuple(plan.protect)}
    return cmd.Scramble(against=threat, victim=plan.victim, **roles)  # type: ignore[arg-type]


def _deeds(sheets: Sheets, player: str, *, fought: bool) -> Iterator[cmd.Step]:
    for action in actions_but_exchanges(sheets, player):
        if isinstance(action, cmd.PlayCard):
            yield action
        elif isinstance(action, cmd.Attach | cmd.Transform) and not (fought or sheets.game.pieces[action.piece].bearer):
            yield action

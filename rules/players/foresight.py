"""Asking the engine what would happen, from what one seat can see."""

from msgspec.structs import replace

from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.refusal import Refusal
from rules.state import events as ev
from rules.state.applying import apply
from rules.state.board import Place


def view_of(sheets: Sheets, seat: str) -> Sheets:
    """Gives the game as a seat sees it. The seed goes too, since it would tell how every lot will fall."""
    return Sheets(replace(as_seen_by(sheets.game, [seat]), seed=0), sheets)


def foresee(sheets: Sheets, step: cmd.Step, seat: str) -> Decision | None:
    """Gives what a step leads to if the others choose their defaults, or None if it is refused or cannot be known."""
    events: tuple[ev.Event, ...] = ()
    while True:
        try:
            decision = decide(sheets.game, step, {}, sheets)
        except (KeyError, cmd.MalformedError):
            if sheets.game.pending:  # What waits on the choice may name a card that this seat has not seen.
                return None
            raise
        if isinstance(decision, Refusal):
            return None
        events, sheets = events + decision.events, decision.sheets
        if not (choice := sheets.game.pending) or choice.player == seat:
            return Decision(events, sheets)
        step = cmd.Choose(option=choice.default)


def standing_at(sheets: Sheets, seat: str, place: Place) -> Sheets:
    """Imagines the party on another pile."""
    if sheets.game.players[seat].at == place:
        return sheets
    return Sheets(apply(sheets.game, ev.Moved(seat, place, free=True)), sheets)

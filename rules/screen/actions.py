"""A button that the screen offers, with the command that it sends."""

from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.legal import skips_a_strike
from rules.play.sheets import Sheets
from rules.play.turns import yet_to_strike
from rules.words import listed


class Action(Value, frozen=True):
    label: str
    command: cmd.Action
    warning: str = ""  # The player must confirm this first.


def action(sheets: Sheets, label: str, command: cmd.Step) -> Action:
    """Gives the button for a legal action, with a warning if it walks away from a Disaster's first blow (X1)."""
    if not skips_a_strike(sheets, command):
        return Action(label, command)
    names = [sheets.game.name(piece) for piece in yet_to_strike(sheets)]
    return Action(label, command, f"{listed(names)} {'has' if len(names) == 1 else 'have'} yet to strike.")

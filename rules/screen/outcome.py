"""What a planned Scramble comes to, in one line: "Akane survives with 1; the Boomer is defeated"."""

from collections.abc import Sequence
from typing import Literal

from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.gates import gate
from rules.play.sheets import Sheets
from rules.play.turns import is_doomed
from rules.state import events as ev
from rules.state.pieces import Piece
from rules.words import listed

MAX_CHOICES = 20


class Outcome(Value, frozen=True):
    words: str
    level: Literal["success", "warning", "error"]  # All is won; something is left; somebody dies.


def outcome(now: Sheets, decision: Decision, targets: Sequence[str], player: str) -> Outcome:
    """Any choice that comes up on the way is taken to go by its default."""
    after, events = decision.sheets, list(decision.events)
    asks = after.game.pending
    for _ in range(MAX_CHOICES):
        choice = after.game.pending
        settled = choice and decide(after.game, cmd.Choose(option=choice.default), {}, after)
        if not isinstance(settled, Decision):
            break
        after, events = settled.sheets, [*events, *settled.events]
    hurt = {event.piece for event in events if isinstance(event, ev.Damaged) and event.amount}
    fates = [fate for was in now.game.party(player) if (fate := _fate(was, after, hurt=was.id in hurt))]
    results = [_result(now, now.game.pieces[name], after) for name in targets if name in now.game.pieces]
    words = "; ".join(
        [*(words for words, _ in fates or [(f"{player}'s party is unhurt", False)]), *(words for words, _ in results)]
    )
    level: Literal["success", "warning", "error"] = "success" if all(won for _, won in results) else "warning"
    choosing = f" {asks.player} has a choice on the way." if asks and asks.player == player else ""
    provoked = [event.player for event in decision.events if isinstance(event, ev.Provoked) and event.may_strike]
    choosing += f" {listed(dict.fromkeys(provoked))} may strike back." if provoked else ""
    return Outcome(f"{words}.{choosing}", "error" if any(deadly for _, deadly in fates) else level)


def _fate(was: Piece, after: Sheets, *, hurt: bool) -> tuple[str, bool] | None:
    """Gives the words, and whether it is a death."""
    name, piece = after.game.name(was), after.game.pieces[was.id]
    if piece.gone:
        return f"{name} is {'slain' if piece.zone == 'dead' else 'lost'}", True
    sheet = after[piece]
    if is_doomed(after, piece):
        return f"{name} is down at {sheet.defense_left}, and dies unless saved", True
    if sheet.down or piece.bonked > was.bonked:
        return f"{name} is Bonked", False
    return (f"{name} survives with {sheet.defense_left}", False) if hurt else None


def _result(now: Sheets, was: Piece, after: Sheets) -> tuple[str, bool]:
    """Gives the words, and whether it is a win."""
    piece, card, active = after.game.pieces[was.id], now.game.card(was), now.game.active
    if piece.gone:
        return (
            f"{card.name} is {'slain' if was.zone == 'party' else 'destroyed' if card.is_location else 'defeated'}",
            True,
        )
    if piece.charmed_by and not was.charmed_by:
        return f"{card.name} is charmed for this turn", True
    if after[piece].down:
        return f"{card.name} is {'stormed' if card.is_location else 'down'}", True
    if was.zone == piece.zone == "board" and gate(after, piece, active).open and not gate(now, was, active).open:
        return f"{card.name} lets the party by", True
    left = after[piece].defense_left
    return f"{card.name} " + ("cannot be hurt, and stays" if left is None else f"stays, with {left} left"), False

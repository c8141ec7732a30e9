"""A Tool or an Enhancement that was just found offers its best bearer."""

from rules.cards.card import CardType
from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.dress_up import dress_ups
from rules.play.routes import on_foot
from rules.play.sheets import Sheets
from rules.screen.actions import Action
from rules.state import events as ev
from rules.state.applying import apply


class Outfit(Value, frozen=True):
    piece: str
    bearer: str
    action: Action


def outfit(sheets: Sheets) -> Outfit | None:
    """Gives the offer for the latest such find, until its player's next turn is over."""
    game, player = sheets.game, sheets.game.active
    fresh = [
        piece
        for piece in sheets.loose(player)
        if piece.found_on >= max(game.turn - len(game.players), 1)
        and game.card(piece).type in (CardType.TOOL, CardType.ENHANCEMENT)
    ]
    if not fresh or game.over or game.pending:
        return None
    legal = [each for each in dress_ups(sheets, player) if isinstance(each, cmd.Attach)]
    for piece in reversed(fresh):
        if ways := [each for each in legal if each.piece == piece.id]:
            best = max(ways, key=lambda way: _worth(sheets, way))
            return Outfit(piece.id, best.to, Action(f"{game.name(piece)} on {sheets[best.to].name}", best))
    return None


def _worth(sheets: Sheets, way: cmd.Attach) -> tuple[bool, int, int]:
    """Best is one who is face up and not down, then whoever gains the party most, then the sturdiest."""
    after, player, bearer = (
        Sheets(apply(sheets.game, ev.Attached(way.piece, way.to)), sheets),
        sheets.game.active,
        sheets[way.to],
    )
    strength = sum(sheet.stat(stat) or 0 for sheet in after.party(player) for stat in ("attack", "defense", "charm"))
    return (
        not (bearer.piece.hidden or after[way.to].down),
        strength + 2 * on_foot(after, player),
        bearer.stat("defense") or 0,
    )

"""Weighing a trade (X6) or a Parlay (X7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.play import commands as cmd
from rules.play.checks import allowed
from rules.play.hands import against_giving
from rules.play.sheets import Sheets
from rules.players.foresight import standing_at
from rules.players.worth import worth
from rules.state import events as ev
from rules.state.applying import apply_all


def gain_from(sheets: Sheets, seat: str, gifts: Sequence[cmd.Give]) -> float:
    """A card that the seat cannot see counts for nothing."""
    return worth(_traded(sheets, gifts), seat) - worth(sheets, seat)


def demands(sheets: Sheets, seat: str, other: str) -> list[cmd.Give]:
    theirs = (piece for piece in sheets.live if piece.owner == other)
    return [cmd.Give(piece=piece.id, player=seat) for piece in theirs if allowed(against_giving(sheets, piece, seat))]


def best_demand(sheets: Sheets, seat: str, other: str) -> cmd.Give | None:
    return max(demands(sheets, seat, other), key=lambda gift: gain_from(sheets, seat, [gift]), default=None)


def gain_from_parlay(sheets: Sheets, seat: str, caller: str) -> float:
    """Each side is taken to demand what suits it best."""
    game = sheets.game
    met = standing_at(sheets, seat, place) if (place := game.players[caller].at) else sheets
    met = Sheets(replace(met.game, this_turn=replace(game.this_turn, parlay=(caller, seat))), met)
    gifts = [gift for gift in (best_demand(met, caller, seat), best_demand(met, seat, caller)) if gift]
    return gain_from(met, seat, gifts)


def _traded(sheets: Sheets, gifts: Sequence[cmd.Give]) -> Sheets:
    game = sheets.game
    known = (gift for gift in gifts if gift.piece in game.pieces and gift.player in game.players)
    return Sheets(apply_all(game, [ev.Given(gift.piece, gift.player) for gift in known]), sheets)

"""A game as scripts see it: the `state` of `replay` and of the REST API."""

from typing import Any

from rules.cards.stats import STATS
from rules.play.gates import gate
from rules.play.routes import on_foot
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.state.pieces import Piece


def state_of(sheets: Sheets) -> dict[str, Any]:
    game, holes = sheets.game, sheets.game.holes()
    return {
        "turn": game.turn,
        "active": game.active,
        "phase": game.this_turn.phase,
        "over": game.over,
        "winners": list(game.winners),
        "players": {name: _player(sheets, name) for name in game.players},
        "pieces": {name: _piece(sheets, piece) for name, piece in game.pieces.items()},
        "piles": {name: {"face_down": pile.face_down, "hole": pile.at in holes} for name, pile in game.piles.items()},
    }


def _player(sheets: Sheets, name: str) -> dict[str, Any]:
    points, at = score(sheets.game, name), sheets.game.players[name].at
    return {
        "score": points.total,
        "living": points.living,
        "items": points.items,
        "dead": points.dead,
        "movement": on_foot(sheets, name),
        "at": at and list(at),
        "out": sheets.game.is_out(name),
    }


def _piece(sheets: Sheets, piece: Piece) -> dict[str, Any]:
    sheet = sheets[piece]
    state: dict[str, Any] = {
        "card": piece.card,
        "zone": piece.zone,
        "owner": piece.owner,
        "controller": piece.controller,
        "bonked": piece.bonked > 0,
        **{str(stat): sheet.stat(stat) for stat in STATS},
        "defense_left": sheet.defense_left,
        "form": piece.form,
        "bearer": piece.bearer,
        "at": piece.at and list(piece.at),
        "uses": piece.uses,
        "turns": piece.turns,
    }
    if piece.zone == "board" and sheet.profile.card.is_location:
        state["open"] = gate(sheets, piece, sheets.game.active).open
    return state

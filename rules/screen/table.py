"""The whole screen, put together."""

from copy import copy
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.play.ending import reason_to_end
from rules.play.sheets import Sheets
from rules.play.turns import doomed, has_begun
from rules.screen.board import board_view
from rules.screen.kept import Kept, piece_views
from rules.screen.next_step import finds, next_step
from rules.screen.parties import party_view
from rules.state.game import Game
from rules.state.pieces import Piece

DISCARDS_SHOWN = 30


def screen_of(sheets: Sheets, kept: Kept | None = None) -> dict[str, Any]:
    """Plain data for one viewer, from a game with the cards hidden from that viewer already taken out.

    Passing the same `kept` for each of a game's screens only saves time.
    """
    sheets = _without_old_discards(sheets)
    game = sheets.game
    held: dict[str | None, list[Piece]] = {}
    attached: dict[str, tuple[str, ...]] = {}
    for piece in game.pieces.values():
        held.setdefault(piece.owner, []).append(piece)
        if piece.bearer and not piece.gone:
            attached[piece.bearer] = (*attached.get(piece.bearer, ()), piece.id)
    board, here = board_view(sheets), finds(sheets)
    screen: dict[str, Any] = msgspec.to_builtins(
        {
            "turn": game.turn,
            "active": game.active,
            "phase": game.this_turn.phase,
            "begun": has_begun(game),
            "over": game.over,
            "winners": game.winners,
            "ending": None if game.over else reason_to_end(sheets),
            "goal": _goal(game),
            "options": msgspec.structs.asdict(game.options),
            "parlay": game.this_turn.parlay,
            "players": [party_view(sheets, name, n, held.get(name, [])) for n, name in enumerate(game.players, 1)],
            "board": board,
            "here": here,
            "pending": game.pending,
            "next": next_step(sheets, here, can_move=bool(board and any(pile.lit for pile in board.piles))),
            "doomed": [piece.id for piece in doomed(sheets)],
        }
    )
    return screen | {"pieces": piece_views(sheets, attached, {} if kept is None else kept)}


def _without_old_discards(sheets: Sheets) -> Sheets:
    """The same sheets over fewer pieces, so that all later work costs the same however long the game has run."""
    game = sheets.game
    discards = [piece for piece in game.pieces.values() if piece.zone == "discarded"]
    if len(discards) <= DISCARDS_SHOWN:
        return sheets
    # A player's own can be brought back, and this turn's finds may be on somebody's screen.
    wanted = [piece.id for piece in discards if piece.owner or piece.found_on == game.turn]
    kept = set(wanted[-DISCARDS_SHOWN:])
    shorter = copy(sheets)
    shorter.game = replace(game, pieces={n: p for n, p in game.pieces.items() if p.zone != "discarded" or n in kept})
    return shorter


def _goal(game: Game) -> str | None:
    """E3."""
    if len(game.players) > 1:
        return None
    target = game.options.target
    return {"target": f"Reach {target}", "last_score": f"Beat {target}", "survive": "Survive"}[game.options.goal]

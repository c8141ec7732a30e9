"""A tap seldom touches more than one player's cards. The views of the others are kept from screen to screen."""

from operator import is_
from typing import Any

import msgspec

from rules.play.sheets import Sheets
from rules.screen.pieces import piece_view
from rules.state.pieces import Piece

# By piece: all that its view was made from, and the view. Any two screens may share one, since each use is checked.
Kept = dict[str, tuple[list[object], Any]]


def piece_views(sheets: Sheets, attached: dict[str, tuple[str, ...]], kept: Kept) -> dict[str, Any]:
    """Every piece's view, as plain data."""
    game = sheets.game
    parties: dict[str | None, list[object]] = {name: [player.ticks] for name, player in game.players.items()}
    for piece in sheets.live:
        if piece.zone in ("party", "attached") and piece.owner:
            parties[piece.owner].append(sheets[piece])
    views = {}
    for name, piece in game.pieces.items():
        if piece.zone == "face_down":
            continue
        sources = _sources(sheets, piece, parties)
        before, view = kept.get(name, ((), None))
        if not (sources and len(sources) == len(before) and all(map(is_, sources, before))):
            made = piece_view(sheets, piece, attached.get(name, ()))
            view = msgspec.to_builtins(made)
            # A target or a payment may be anywhere in the game.
            if sources and all(play.targets is None and play.payments is None for play in made.plays):
                kept[name] = sources, view
        views[name] = view
    return views


def _sources(sheets: Sheets, piece: Piece, parties: dict[str | None, list[object]]) -> list[object]:
    """Empty for a piece whose view is always made anew."""
    if piece.gone:
        return [piece, sheets.game.card(piece)]
    return [sheets[piece], *parties[piece.owner]] if piece.owner and not piece.charmed_by else []

"""A tap seldom touches more than one player's cards. The views of the others are kept from screen to screen."""

from operator import is_

from rules.play.sheets import Sheets
from rules.screen.notes import notes_on
from rules.screen.pieces import PieceView, piece_view
from rules.state.pieces import Piece

# By piece: all that its view was made from, and the view. Any two screens may share one, since each use is checked.
Kept = dict[str, tuple[list[object], PieceView]]


def piece_views(sheets: Sheets, attached: dict[str, tuple[str, ...]], kept: Kept) -> dict[str, PieceView]:
    game = sheets.game
    table = (game.active, len(game.players))
    parties: dict[str | None, list[object]] = {name: [player.ticks, *table] for name, player in game.players.items()}
    for piece in sheets.live:
        if piece.zone in ("party", "attached") and piece.owner:
            parties[piece.owner].append(sheets[piece])
    views = {}
    for name, piece in game.pieces.items():
        if piece.zone == "face_down":
            continue
        sources = _sources(sheets, piece, parties)
        before, view = kept.get(name, ((), None))
        if not (view and sources and len(sources) == len(before) and all(map(is_, sources, before))):
            view = piece_view(sheets, piece, attached.get(name, ()))
            if sources and (piece.gone or not notes_on(game.card(piece)).looks_around):
                kept[name] = sources, view
        views[name] = view
    return views


def _sources(sheets: Sheets, piece: Piece, parties: dict[str | None, list[object]]) -> list[object]:
    """Empty for a piece whose view is always made anew."""
    if piece.gone:
        return [piece, sheets.game.card(piece), sheets.game.active]
    return [sheets[piece], *parties[piece.owner]] if piece.owner and not piece.charmed_by else []

"""A tap seldom changes what more than a few cards can do. The views of the others are kept from screen to screen."""

from msgspec.structs import replace

from rules.play.sheets import Sheets
from rules.screen.notes import Notes, notes_on
from rules.screen.pieces import PieceView, piece_view
from rules.state.pieces import Piece

# By piece: all that its view was made from, its card's notes, and the view.
# Any two screens may share one, since each use is checked.
Kept = dict[str, tuple[object, Notes, PieceView]]


def piece_views(sheets: Sheets, attached: dict[str, tuple[str, ...]], kept: Kept) -> dict[str, PieceView]:
    game = sheets.game
    standing = [(piece.id, piece.owner, piece.charmed_by) for piece in (*sheets.characters, *sheets.board)]
    table = (game.active, game.this_turn, [(name, player.at) for name, player in game.players.items()], standing)
    sides: dict[str | None, list[object]] = {name: [player.ticks] for name, player in game.players.items()}
    for piece in sheets.live:
        sheet = sheets[piece]
        unhurt = replace(piece, damage=0) if piece.damage else piece
        sides.setdefault(piece.owner, []).append((unhurt, sheet.card, sheet.influences))
    gone = [(piece.id, piece.zone) for piece in game.pieces.values() if piece.gone]
    wounds = [piece.damage for piece in sheets.live]

    def sources(piece: Piece, notes: Notes) -> object:
        if piece.gone:
            return piece, game.card(piece), table
        around = (sides, gone, game.piles) if notes.looks_around else sides[piece.owner]
        return piece, sheets[piece].card, table, around, notes.minds_wounds and wounds

    views = {}
    for name, piece in game.pieces.items():
        if piece.zone == "face_down":
            continue
        known = kept.get(name)
        if known and known[0] == sources(piece, known[1]):
            views[name] = known[2]
            continue
        views[name], notes = piece_view(sheets, piece, attached.get(name, ())), notes_on(game.card(piece))
        if piece.gone or (piece.owner and not piece.charmed_by):
            kept[name] = sources(piece, notes), notes, views[name]
    return views

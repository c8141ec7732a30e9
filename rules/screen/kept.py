"""A tap seldom changes what more than a few cards can do. The views of the others are kept from screen to screen."""

from msgspec.structs import replace

from rules.play.sheets import Sheets
from rules.screen.notes import notes_on
from rules.screen.pieces import PieceView, piece_view

# By piece: all that its view was made from, whether a blow could change it, and the view.
# Any two screens may share one, since each use is checked.
Kept = dict[str, tuple[object, bool, PieceView]]


def piece_views(sheets: Sheets, attached: dict[str, tuple[str, ...]], kept: Kept) -> dict[str, PieceView]:
    game = sheets.game
    table = (game.active, len(game.players))
    parties: dict[str | None, list[object]] = {name: [table, player.ticks] for name, player in game.players.items()}
    wounds: dict[str | None, list[int]] = {name: [] for name in game.players}
    for piece in sheets.live:
        if piece.zone in ("party", "attached") and piece.owner:
            sheet = sheets[piece]
            parties[piece.owner].append((replace(piece, damage=0), sheet.card, sheet.down, sheet.influences))
            wounds[piece.owner].append(piece.damage)

    def sources(name: str, *, wounded: bool) -> object:
        piece = game.pieces[name]
        if piece.gone:
            return piece, game.card(piece), table
        return sheets[piece], parties.get(piece.owner), wounded and wounds.get(piece.owner)

    views = {}
    for name, piece in game.pieces.items():
        if piece.zone == "face_down":
            continue
        before, wounded, view = kept.get(name, (None, False, None))
        if view is None or before != sources(name, wounded=wounded):
            view, notes = piece_view(sheets, piece, attached.get(name, ())), notes_on(game.card(piece))
            if piece.gone or (piece.owner and not piece.charmed_by and not notes.looks_around):
                kept[name] = sources(name, wounded=notes.requires), notes.requires, view
        views[name] = view
    return views

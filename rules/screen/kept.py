"""A tap seldom changes what more than a few cards can do. The views of the others are kept from screen to screen."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.play.gates import on_haven
from rules.play.sheets import Sheets
from rules.play.targets import opponents, threat
from rules.screen.notes import Notes, notes_on
from rules.screen.pieces import PieceView, piece_view, who_may
from rules.state.pieces import Piece


class Known(NamedTuple):
    sources: object  # All that the view was made from, but for whose turn it was.
    notes: Notes
    active: str
    view: PieceView


Kept = dict[str, Known]  # By piece. Any two screens may share one, since each use is checked.


def piece_views(sheets: Sheets, attached: dict[str, tuple[str, ...]], kept: Kept) -> dict[str, PieceView]:
    game = sheets.game
    sides: dict[str | None, list[object]] = {name: [player.ticks] for name, player in game.players.items()}
    for piece in sheets.live:
        sheet = sheets[piece.id]
        unhurt = replace(piece, damage=0) if piece.damage else piece
        sides.setdefault(piece.owner, []).append((unhurt, sheet.card, sheet.influences))
    havens = [on_haven(sheets, name) for name in game.players]
    own: dict[str | None, object] = {name: (sides[name], havens, _facing(sheets, name)) for name in game.players}
    gone = [(piece.id, piece.zone) for piece in game.pieces.values() if piece.gone]
    table = (game.active, game.turn, game.this_turn, game.players, game.piles, sides, gone)
    wounds = [piece.damage for piece in sheets.live]
    charms = any(piece.charmed_by for piece in sheets.characters)  # A charm makes one party of two.

    def sources(piece: Piece, notes: Notes) -> object:
        if piece.gone:
            return piece, game.card(piece), len(game.players)
        around = table if notes.looks_around or charms else own[piece.owner]
        return piece, game.card(piece), around, notes.minds_wounds and wounds

    views = {}
    for name, piece in game.pieces.items():
        if piece.zone == "face_down":
            continue
        known = kept.get(name)
        if known and (piece.owner or piece.gone) and known.sources == sources(piece, known.notes):
            view = known.view if known.active == game.active else replace(known.view, may=who_may(game, piece))
            kept[name] = known if view is known.view else known._replace(view=view, active=game.active)
        else:
            view, notes = piece_view(sheets, piece, attached.get(name, ())), notes_on(game.card(piece))
            if piece.owner or piece.gone:
                kept[name] = Known(sources(piece, notes), notes, game.active, view)
        views[name] = view
    return views


def _facing(sheets: Sheets, player: str) -> object:
    first = threat(sheets, player)
    return first and first.id, [(piece.id, piece.owner) for piece in opponents(sheets, player)]

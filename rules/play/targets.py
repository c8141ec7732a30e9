"""What a play can be aimed at, and paid for with."""

from rules.cards import effects as fx
from rules.cards.plays import Play
from rules.play import selecting
from rules.play.sheets import Sheets, once
from rules.state.agenda import Aim
from rules.state.pieces import Piece

_ANY_ZONE = (fx.Revive, fx.Recover, fx.Reload)
_ANY_LIVE = (fx.Destroy, fx.Defeat, fx.Put, fx.Become, fx.Tally)


def candidates(sheets: Sheets, effect: fx.Effect, player: str) -> list[Piece]:
    """Lists the pieces that one effect could be aimed at."""
    if isinstance(effect, _ANY_ZONE):
        pieces = [
            piece
            for piece in sheets.game.pieces.values()
            if piece.owner == player or not isinstance(effect, fx.Recover)
        ]
    else:
        pieces = sheets.live if isinstance(effect, _ANY_LIVE) else sheets.characters + sheets.board
    return [
        piece
        for piece in pieces
        if selecting.suits(sheets, effect, piece)
        and (piece.owner == player or not piece.hidden)
        and (piece.id not in sheets.away or isinstance(effect, fx.Free))
        and sheets[piece.id].matches(effect.only)
    ]


def targets_of(sheets: Sheets, source: Piece, play: Play, player: str) -> list[Piece]:
    if play.target:
        holder = source.id if source.zone in ("party", "board") else source.bearer
        found = selecting.select(sheets, Aim(source.id, player, user=holder), play.target)
        return [piece for piece in found if piece.id != source.id or holder == source.id]
    reached = {piece.id: piece for effect in play.aimed for piece in candidates(sheets, effect, player)}
    return list(reached.values())


@once
def opponents(sheets: Sheets, player: str) -> list[Piece]:
    """Lists those whom a card can be played against: what fights on the party's pile, and rivals' Characters."""
    rivals = [piece for piece in sheets.characters if piece.controller != player and piece.id not in sheets.away]
    return [piece for piece in sheets.here(player) if not sheets.game.card(piece).fits_hand] + rivals


@once
def threat(sheets: Sheets, player: str) -> Piece | None:
    """Gives the Disaster that a party is up against now."""
    disasters = [piece for piece in sheets.here(player) if sheets.game.card(piece).is_disaster and not piece.charmed_by]
    return disasters[-1] if disasters else None


def payments(sheets: Sheets, source: Piece, play: Play, player: str) -> list[Piece]:
    """Lists the cards that could pay what a play costs, those worth no points first."""
    game = sheets.game
    held = [p for p in sheets.live if p.owner == player and p.id != source.id and game.card(p).fits_hand]
    able = (piece for piece in held if sheets[piece.id].matches(play.costs))
    return sorted(able, key=lambda piece: (game.card(piece).points, piece.card, piece.id))

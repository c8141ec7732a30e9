"""`apply` folds an event into a game. It judges nothing: that was done when the event was decided."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from msgspec.structs import replace

from rules.state import events as ev
from rules.state.board import Place, key
from rules.state.game import Game, Pile, ThisTurn
from rules.state.pieces import Piece

_GONE: dict[str, Any] = {
    "bearer": None,
    "at": None,
    "damage": 0,
    "went_down": False,
    "bonked": 0,
    "boosts": (),
    "charmed_by": None,
    "hidden": False,
}


def apply_all(game: Game, events: Iterable[ev.Event]) -> Game:
    return reduce(apply, events, game)


def apply(game: Game, event: ev.Event) -> Game:
    match event:
        case ev.CardMet(card):
            return replace(game, cards=game.cards | {card.id: card})
        case ev.Gained(new) | ev.Placed(new) | ev.Swapped(new):
            return _put(game, new)
        case ev.TurnedUp(new):
            return _put(_restack(game, new.at, -1), new)
        case ev.PieceEvent():
            return _apply_to_piece(game, game.pieces[event.piece], event)
        case ev.Moved(player, to, _, free):
            left = max(game.this_turn.moves_left - (not free), 0)
            return _turn(_player(game, player, at=to), moves_left=left)
        case ev.MoveGranted():
            return _turn(game, moves_left=game.this_turn.moves_left + 1)
        case ev.Floated():
            return _turn(game, floating=True)
        case ev.PileCounted(at, face_down):
            return replace(game, piles=game.piles | {key(at): Pile(at, face_down)})
        case ev.ScoreAdjusted():
            return _adjust_score(game, event)
        case ev.PhaseEntered(phase):
            return _turn(game, phase=phase, phases=(*(p for p in game.this_turn.phases if p != phase), phase))
        case ev.TurnEnded():
            return _next_turn(game, event)
        case ev.GameEnded(_, winners):
            return replace(game, over=True, winners=winners)
        case ev.GameResumed():
            return replace(game, over=False, winners=())
        case ev.Parleyed() | ev.Overruled():
            return game


def _apply_to_piece(game: Game, piece: Piece, event: ev.PieceEvent) -> Game:
    match event:
        case ev.Left(face_down=True):
            pieces = {name: other for name, other in game.pieces.items() if name != piece.id}
            return _restack(replace(game, pieces=pieces), piece.at, +1)
        case ev.Given(player=player):
            for carried in game.attached(piece):
                game = _put(game, replace(carried, owner=player))
            zone = "stock" if piece.zone == "attached" else piece.zone
            return _put(game, replace(piece, owner=player, zone=zone, bearer=None, charmed_by=None))
        case ev.Boosted(boost=boost):
            return replace(_put(game, replace(piece, boosts=(*piece.boosts, boost))), boosts_made=boost.id)
        case ev.Answered(player=player, question=question, yes=yes):
            ticks = tuple(tick for tick in game.players[player].ticks if tick != (piece.id, question))
            return _player(game, player, ticks=(*ticks, (piece.id, question)) if yes else ticks)
        case ev.Exchanged():
            attacked = game.this_turn.attacked
            return _turn(game, attacked=(*attacked, piece.owner)) if piece.owner not in (None, *attacked) else game
    return _put(game, replace(piece, **_changes(piece, event)))


def _changes(piece: Piece, event: ev.PieceEvent) -> dict[str, Any]:
    match event:
        case ev.Taken():
            return {"zone": event.zone, "owner": event.player, "at": None, "faced": False}
        case ev.Left() | ev.Faced():
            return {"faced": True}
        case ev.Attached():
            return {"zone": "attached", "bearer": event.to, "hidden": False}
        case ev.Detached():
            return {"zone": "stock", "bearer": None}
        case ev.PutInPlay():
            return {"zone": "in_play", "owner": event.player, "at": None, "hidden": False}
        case ev.Played():
            return {
                "played_this_turn": tuple({*piece.played_this_turn, event.way}),
                "played_this_game": tuple({*piece.played_this_game, event.way}),
                "hidden": False,
            }
        case ev.Discarded(why="defeated"):
            return _GONE | {"zone": "discarded", "damage": piece.damage}
        case ev.Discarded():
            return _GONE | {"zone": "discarded"}
        case ev.Slain():
            return _GONE | {"zone": "dead"}
        case ev.Returned():
            return {"zone": event.zone}
        case ev.Damaged():
            return {"damage": piece.damage + event.amount}
        case ev.Healed():
            return {"damage": piece.damage - event.amount}
        case ev.WentDown():
            return {"went_down": True}
        case ev.Bonked():
            return {"bonked": event.turns}
        case ev.Transformed():
            return {"form": event.form}
        case ev.Charmed():
            return {"charmed_by": event.player}
        case ev.BoostsEnded():
            return {"boosts": tuple(boost for boost in piece.boosts if boost.id not in event.boosts)}
        case ev.UsesCounted():
            return {"uses": event.uses}
        case ev.TurnsCounted():
            return {"turns": event.turns}
        case ev.Shown():
            return {"hidden": False}
    raise TypeError(f"{type(event).__name__} is not an event about one piece")


def _put(game: Game, piece: Piece) -> Game:
    if piece.zone == "party" and piece.owner and not game.players[piece.owner].had_character:
        game = _player(game, piece.owner, had_character=True)
    return replace(game, pieces=game.pieces | {piece.id: piece})


def _player(game: Game, name: str, **changes: object) -> Game:
    return replace(game, players=game.players | {name: replace(game.players[name], **changes)})


def _turn(game: Game, **changes: object) -> Game:
    return replace(game, this_turn=replace(game.this_turn, **changes))


def _restack(game: Game, place: Place | None, change: int) -> Game:
    pile = game.pile(place)
    return apply(game, ev.PileCounted(pile.at, max(pile.face_down + change, 0))) if pile else game


def _adjust_score(game: Game, event: ev.ScoreAdjusted) -> Game:
    """Adjustments with one label merge, so that a score kept wholly by hand stays one line."""
    new = event.adjustment
    amounts = {(old.label, old.lasts): old for old in game.players[event.player].adjustments}
    before = amounts.get((new.label, new.lasts))
    amounts[new.label, new.lasts] = replace(new, amount=new.amount + (before.amount if before else 0))
    return _player(game, event.player, adjustments=tuple(each for each in amounts.values() if each.amount))


def _next_turn(game: Game, event: ev.TurnEnded) -> Game:
    players = {
        name: replace(player, adjustments=tuple(each for each in player.adjustments if each.lasts == "game"))
        for name, player in game.players.items()
    }
    pieces = {
        name: piece if piece.gone and not piece.damage else _rested(piece, event.player)
        for name, piece in game.pieces.items()
    }
    this_turn = ThisTurn(parlay=event.parlay)
    return replace(game, players=players, pieces=pieces, active=event.next, turn=game.turn + 1, this_turn=this_turn)


def _rested(piece: Piece, ending: str) -> Piece:
    if not (
        piece.damage or piece.went_down or piece.charmed_by or piece.played_this_turn or piece.bonked or piece.boosts
    ):
        return piece  # The very same, so that what was worked out for it can be kept.
    boosts = [
        replace(boost, lasts=boost.lasts - 1)
        if isinstance(boost.lasts, int) and (piece.owner or boost.player) == ending
        else boost
        for boost in piece.boosts
    ]
    return replace(
        piece,
        damage=0,
        went_down=False,
        charmed_by=None,
        played_this_turn=(),
        bonked=max(piece.bonked - (piece.owner == ending), 0),
        boosts=tuple(boost for boost in boosts if boost.lasts not in ("exchange", "turn", 0)),
    )

"""`apply` folds an event into a game. It judges nothing: that was done when the event was decided."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from msgspec.structs import replace

from rules.state import events as ev
from rules.state.board import Place, key
from rules.state.game import Game, Pile, Player, ThisTurn
from rules.state.pieces import FaceDown, Piece
from rules.state.renaming import renamed

_OFF_THE_TABLE: dict[str, Any] = {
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
    if change := _TO_THE_GAME.get(type(event)):
        return change(game, event)
    assert isinstance(event, ev.PieceEvent)
    piece = game.pieces[event.piece]
    if changes := _TO_ONE_PIECE.get(type(event)):
        return _put(game, replace(piece, **changes(piece, event)))
    return _apply_around_piece(game, piece, event)


def _used(piece: Piece, number: int | None, player: str | None) -> dict[str, Any]:
    used = {number} if number is not None else set()
    return {
        "played_this_turn": tuple(sorted({*piece.played_this_turn, *used})),
        "played_this_game": tuple(sorted({*piece.played_this_game, *used})),
        "used_by": tuple(sorted({*piece.used_by, player})) if player and piece.zone == "board" else piece.used_by,
        "hidden": False,
    }


def _discarded(piece: Piece, event: ev.Discarded) -> dict[str, Any]:
    defeat = {"damage": piece.damage, "defeated_by": event.player} if event.why == "defeated" else {}
    return _OFF_THE_TABLE | {"zone": "discarded"} | defeat


def _rested(piece: Piece, event: ev.Rested) -> dict[str, Any]:
    left = event.boosts
    boosts = (replace(b, lasts=left[b.id]) if b.id in left else b for b in piece.boosts if left.get(b.id) != 0)
    cleared = {"damage": 0, "went_down": False, "charmed_by": None, "played_this_turn": (), "exchanges": 0}
    return cleared | {"bonked": event.bonked, "age": event.age, "boosts": tuple(boosts)}


_TO_ONE_PIECE: dict[type, Callable[[Piece, Any], dict[str, Any]]] = {
    ev.Taken: lambda _, e: {"zone": e.zone, "owner": e.player, "at": None, "faced": False},
    ev.Faced: lambda _, e: {"faced": True},
    ev.Attached: lambda _, e: {"zone": "attached", "bearer": e.to, "hidden": False, "waived": e.waived},
    ev.Detached: lambda _, e: {"zone": "stock", "bearer": None, "waived": False},
    ev.PutInPlay: lambda _, e: {"zone": "in_play", "owner": e.player, "at": None, "hidden": False, "waived": e.waived},
    ev.Played: lambda piece, e: _used(piece, e.way, e.player) | {"played_at": piece.age},
    ev.Reacted: lambda piece, e: _used(piece, None if e.number is None else -1 - e.number, e.player),
    ev.Discarded: _discarded,
    ev.Slain: lambda _, e: _OFF_THE_TABLE | {"zone": "dead"},
    ev.Returned: lambda _, e: {"zone": e.zone},
    ev.Damaged: lambda piece, e: {"damage": piece.damage + e.amount},
    ev.Healed: lambda piece, e: {"damage": piece.damage - e.amount},
    ev.WentDown: lambda _, e: {"went_down": True},
    ev.Bonked: lambda _, e: {"bonked": e.turns},
    ev.Transformed: lambda _, e: {"form": e.form},
    ev.Became: lambda piece, e: {"plays_as": e.card, "form": piece.form if e.card and len(e.card.forms) > 1 else 1},
    ev.Charmed: lambda _, e: {"charmed_by": e.player},
    ev.BoostsEnded: lambda piece, e: {"boosts": tuple(boost for boost in piece.boosts if boost.id not in e.boosts)},
    ev.UsesCounted: lambda _, e: {"uses": e.uses},
    ev.TurnsCounted: lambda _, e: {"turns": e.turns},
    ev.CountersCounted: lambda _, e: {"counters": e.counters},
    ev.Shown: lambda piece, e: {"seen_by": (*piece.seen_by, e.to)} if e.to else {"hidden": False},
    ev.Rested: _rested,
}


def _apply_around_piece(game: Game, piece: Piece, event: ev.PieceEvent) -> Game:
    match event:
        case ev.Boosted(boost=boost):
            return replace(_put(game, replace(piece, boosts=(*piece.boosts, boost))), boosts_made=boost.id)
        case ev.Exchanged():
            pieces = game.pieces.copy()
            for name in {piece.id, *event.attackers, *event.charmers, *event.protectors, event.victim or piece.id}:
                pieces[name] = replace(pieces[name], exchanges=pieces[name].exchanges + 1)
            return replace(game, pieces=pieces)
        case ev.Left(face_down=False):
            return _put(game, replace(piece, faced=True))
        case ev.Left():
            if pile := game.pile(piece.at):
                game = _restack(game, pile.at, (FaceDown(piece.card, tuple(game.players)), *pile.cards))
            return _put(game, replace(piece, zone="face_down", **_OFF_THE_TABLE))
        case ev.Given(player=player):
            zone = "stock" if piece.zone == "attached" else piece.zone
            return _put_with_gear(game, replace(piece, owner=player, zone=zone, bearer=None, charmed_by=None))
        case ev.Relocated():
            return _relocate(game, piece, event)
        case ev.Answered(player=player, question=question, yes=yes):
            ticks = tuple(tick for tick in game.players[player].ticks if tick != (piece.id, question))
            return _player(game, player, ticks=(*ticks, (piece.id, question)) if yes else ticks)
    return game


def _relocate(game: Game, piece: Piece, event: ev.Relocated) -> Game:
    if piece.gone or event.afresh or event.zone in ("face_down", "dead"):
        piece = replace(piece, **_OFF_THE_TABLE)
    moved = replace(
        piece,
        zone=event.zone,
        owner=event.owner,
        bearer=event.bearer,
        at=event.at if event.zone == "board" else None,
        finder=event.finder or piece.finder,
        found_on=game.turn if event.afresh else piece.found_on,
        faced=event.zone == "board" and not event.afresh,
        last_owner=piece.owner if piece.owner not in (None, event.owner) else piece.last_owner,
        charmed_by=None,
        hidden=False,
    )
    return _put_with_gear(_without(game, piece.id), moved)


def _arrive(game: Game, event: ev.Gained | ev.Placed | ev.TurnedUp) -> Game:
    if isinstance(event, ev.TurnedUp) and (pile := game.pile(event.new.at)):
        game = _restack(game, pile.at, pile.cards[1:])
    return _put(replace(_without(game, event.new.id), arrivals=game.arrivals + 1), event.new)


def _without(game: Game, name: str) -> Game:
    """Pieces are kept in the order of their arrival, which is also how the face-up cards of a pile lie."""
    if name not in game.pieces:
        return game
    return replace(game, pieces={other: piece for other, piece in game.pieces.items() if other != name})


def _move(game: Game, event: ev.Moved) -> Game:
    game = _player(game, event.player, at=event.to, haven=game.players[event.player].haven or event.to)
    return game if event.free else _turn(game, moves_left=max(game.this_turn.moves_left - 1, 0))


def _count_pile(game: Game, event: ev.PileCounted) -> Game:
    pile, count = game.pile(event.at), event.face_down
    cards = pile.cards[-count:] if pile and count else ()
    return _restack(game, event.at, (FaceDown(),) * (count - len(cards)) + cards)


def _restack(game: Game, place: Place | None, cards: tuple[FaceDown, ...]) -> Game:
    if place is None:
        return replace(game, draw_pile=cards)
    return replace(game, piles=game.piles | {key(place): Pile(place, cards)})


def _adjust_score(game: Game, event: ev.ScoreAdjusted) -> Game:
    """Adjustments with one label merge, so that a score kept wholly by hand stays one line."""
    new = event.adjustment
    amounts = {(old.label, old.lasts): old for old in game.players[event.player].adjustments}
    before = amounts.get((new.label, new.lasts))
    amounts[new.label, new.lasts] = replace(new, amount=new.amount + (before.amount if before else 0))
    return _player(game, event.player, adjustments=tuple(each for each in amounts.values() if each.amount))


def _seat(game: Game, event: ev.PlayerJoined) -> Game:
    player = game.players.get(event.player) or Player(event.player)
    return replace(game, players=game.players | {event.player: replace(player, left=False)})


def _provoke(game: Game, event: ev.Provoked) -> Game:
    others = tuple(name for name in game.this_turn.attacked if name != event.player)
    return _turn(game, attacked=(*others, event.player) if event.may_strike else others)


def _enter(game: Game, event: ev.PhaseEntered) -> Game:
    earlier = (phase for phase in game.this_turn.phases if phase != event.phase)
    return _turn(game, phase=event.phase, phases=(*earlier, event.phase))


_TO_THE_GAME: dict[type, Callable[[Game, Any], Game]] = {
    ev.CardMet: lambda game, e: replace(game, cards=game.cards | {e.card.id: e.card}),
    ev.Gained: _arrive,
    ev.Placed: _arrive,
    ev.TurnedUp: _arrive,
    ev.Swapped: lambda game, e: _put(game, e.new),
    ev.Moved: _move,
    ev.MoveGranted: lambda game, e: _turn(game, moves_left=game.this_turn.moves_left + 1),
    ev.MoveGivenUp: lambda game, e: _turn(game, moves_left=max(game.this_turn.moves_left - 1, 0)),
    ev.Floated: lambda game, e: _turn(game, floating=True),
    ev.Sheltered: lambda game, e: _player(game, e.player, haven=e.at),
    ev.PileCounted: _count_pile,
    ev.Restacked: lambda game, e: _restack(game, e.at, e.cards),
    ev.ScoreAdjusted: _adjust_score,
    ev.AdjustmentsEnded: lambda game, e: _player(game, e.player, adjustments=e.kept),
    ev.Provoked: _provoke,
    ev.CountersSet: lambda game, e: _player(game, e.player, counters=e.counters),
    ev.PlayerJoined: _seat,
    ev.PlayerLeft: lambda game, e: _player(game, e.player, left=True, at=None),
    ev.PlayerRenamed: lambda game, e: renamed(game, e.was, e.player),
    ev.PhaseEntered: _enter,
    ev.LotDrawn: lambda game, e: replace(game, lots_drawn=game.lots_drawn + 1),
    ev.Asked: lambda game, e: replace(game, pending=e.choice, agenda=e.agenda),
    ev.Chose: lambda game, e: replace(game, pending=None, agenda=()),
    ev.TurnEnded: lambda game, e: replace(game, active=e.next, turn=game.turn + 1, this_turn=ThisTurn(parlay=e.parlay)),
    ev.GameEnded: lambda game, e: replace(game, over=True, winners=e.winners),
    ev.GameResumed: lambda game, e: replace(game, over=False, winners=()),
    **dict.fromkeys((ev.Parleyed, ev.Overruled, ev.Peeked, ev.Told), lambda game, e: game),
}


def _put(game: Game, piece: Piece) -> Game:
    if piece.zone == "party" and piece.owner and not game.players[piece.owner].had_character:
        game = _player(game, piece.owner, had_character=True)
    return replace(game, pieces=game.pieces | {piece.id: piece})


def _put_with_gear(game: Game, piece: Piece) -> Game:
    for carried in game.attached(piece):
        game = _put_with_gear(game, replace(carried, owner=piece.owner))
    return _put(game, piece)


def _player(game: Game, name: str, **changes: object) -> Game:
    return replace(game, players=game.players | {name: replace(game.players[name], **changes)})


def _turn(game: Game, **changes: object) -> Game:
    return replace(game, this_turn=replace(game.this_turn, **changes))

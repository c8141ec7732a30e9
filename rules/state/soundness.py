"""Events that come from a file may have been edited, so the game that they lead to is checked before it is used."""

from collections.abc import Iterator

from rules.state import events as ev
from rules.state.agenda import Aim, Fight, Task
from rules.state.applying import apply
from rules.state.game import MAX_PIECES, MAX_PLAYERS, Game
from rules.state.pieces import Piece

MAX_EVENTS = 20_000


def apply_untrusted(game: Game, events: tuple[ev.Event, ...]) -> Game:
    """Raises ValueError, in words that follow "its events", if they do not fit this game."""
    if len(events) > MAX_EVENTS:
        raise ValueError(f"are more than {MAX_EVENTS:,}")
    for event in events:
        before = game
        try:
            sound = not isinstance(event, ev.PileCounted) or 0 <= event.face_down <= 99
            sound = sound and all(_claims(before, game := apply(game, event), event))
        except (LookupError, RecursionError):
            sound = False
        if not sound:
            raise ValueError(f"do not fit the game at {type(event).__name__}")
    return game


def _claims(before: Game, game: Game, event: ev.Event) -> Iterator[bool]:
    yield len(game.pieces) <= MAX_PIECES and len(game.piles) <= MAX_PIECES
    named = [getattr(event, field, None) for field in ("player", "next")]
    named += [*getattr(event, "parlay", ()), *getattr(event, "winners", ())]
    yield all(name in game.players for name in named if name is not None)
    if isinstance(event, ev.Gained | ev.TurnedUp | ev.Placed | ev.Swapped):
        yield (event.new.id in before.pieces) or not isinstance(event, ev.Swapped)
        yield from _piece_claims(game, event.new)
    elif isinstance(event, ev.PieceEvent):
        yield from _piece_claims(game, game.pieces[event.piece])
    match event:
        case ev.CardMet():
            yield event.card.id not in before.cards
        case ev.Played():
            yield 0 <= event.way < max(len(game.card(game.pieces[event.piece]).plays), 1)
            yield event.on is None or event.on in game.pieces
        case ev.Moved():
            yield event.ride is None or event.ride in game.pieces
        case ev.Restacked() | ev.Peeked():
            yield event.at is None or before.pile(event.at) is not None
        case ev.PlayerJoined() | ev.PlayerRenamed():
            yield len(before.players) <= len(game.players) <= MAX_PLAYERS and before.pending is None
            yield bool(event.player.strip()) and "\0" not in event.player
        case ev.Chose():
            yield before.pending is not None
        case ev.Asked():
            yield bool(event.agenda) and event.choice.player in game.players
            yield any(option.id == event.choice.default for option in event.choice.options)
            yield all(name in game.pieces for task in event.agenda for name in _pieces_in(task) if name)
            yield all(_player_in(task) in (*game.players, "") for task in event.agenda)


def _piece_claims(game: Game, piece: Piece) -> Iterator[bool]:
    yield piece.card in game.cards and piece.form <= len(game.card(piece).forms)
    players = (piece.owner, piece.finder, piece.charmed_by, piece.last_owner, *(boost.player for boost in piece.boosts))
    yield all(name in game.players for name in players if name is not None)
    yield piece.owner is not None or piece.zone not in ("party", "stock", "in_play", "dead")
    yield (piece.bearer is not None) == (piece.zone == "attached")
    above = [piece.id]
    while (bearer := game.pieces[above[-1]].bearer) is not None:
        yield bearer not in above
        above.append(bearer)


def _pieces_in(task: Task) -> tuple[str | None, ...]:
    if isinstance(task, Fight):
        return task.target, task.victim, *task.attack, *task.charm, *task.protect
    aim: Aim = task.aim
    return aim.source, aim.user, aim.target, *aim.opponents, *aim.them


def _player_in(task: Task) -> str:
    return task.player if isinstance(task, Fight) else task.aim.player

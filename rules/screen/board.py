"""The map: each pile with what lies on it, and where the active party can go."""

from collections.abc import Mapping

from rules.cards.card import CardType
from rules.cards.stats import Value
from rules.play import commands as cmd
from rules.play.deciding import Decision, decide
from rules.play.movement import moves
from rules.play.routes import Routes
from rules.play.sheets import Sheets
from rules.play.turns import doomed, yet_to_strike
from rules.screen.actions import Action, action
from rules.state import events as ev
from rules.state.board import Place, key, labels, sides
from rules.state.game import Game, Pile


class PileView(Value, frozen=True):
    key: str
    at: Place
    label: str
    face_down: int
    cards: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    hole: bool = False
    haven: bool = False
    move: Action | None = None  # A pile that has one is lit.
    tap: Action | None = None  # What a tap on it does, if that is more than the move.
    ride: str | None = None  # The vehicle that it takes to get there.
    seen: tuple[str, ...] = ()  # The face-down cards, top first, if any is known. The others have no name.


class BoardView(Value, frozen=True):
    piles: list[PileView]
    grounded: str = ""  # Why the party cannot move at all.
    edge: tuple[Place, ...] = ()  # Where a known place could be laid (U5).


def board_view(sheets: Sheets) -> BoardView | None:
    game = sheets.game
    if not game.piles:
        return None
    routes = Routes(sheets, game.active)
    grounded = next(iter(routes.against_leaving()), None)
    names = labels(routes.places)
    reachable = {} if game.over or game.pending else _moves(sheets, names)
    cards: dict[Place | None, tuple[str, ...]] = {}
    tokens: dict[Place | None, tuple[str, ...]] = {}
    for piece in sheets.live:
        if piece.zone == "board":
            cards[piece.at] = (*cards.get(piece.at, ()), piece.id)
    for player in game.players.values():
        tokens[player.at] = (*tokens.get(player.at, ()), player.name)
    havens = {piece.at for piece in routes.locations if game.card(piece).type is CardType.HAVEN}
    piles = [
        PileView(
            key(pile.at),
            pile.at,
            names[pile.at],
            pile.face_down,
            cards.get(pile.at, ()),
            tokens.get(pile.at, ()),
            hole=not pile.face_down and pile.at not in cards,
            haven=pile.at in havens,
            move=reachable[pile.at][0] if pile.at in reachable else None,
            tap=_and_dig(game, pile, reachable[pile.at][0]) if pile.at in reachable and pile.at not in cards else None,
            ride=reachable[pile.at][1] if pile.at in reachable else None,
            seen=_seen(game, pile),
        )
        for pile in game.piles.values()
    ]
    around = {side for place in routes.places for side in sides(place)} if game.options.known_places else set()
    return BoardView(
        piles, grounded.message if grounded and not reachable else "", tuple(sorted(around - routes.places))
    )


def _moves(sheets: Sheets, names: Mapping[Place, str]) -> dict[Place, tuple[Action, str | None]]:
    """Gives the move to each pile, with its vehicle. Walking is listed before any vehicle, and so wins here."""
    if now := list(moves(sheets)):
        return {move.to: (action(sheets, f"Move to {names[move.to]}", move), move.ride) for move in reversed(now)}
    end = cmd.EndTurn(turn=sheets.game.turn)
    return {
        move.to: (Action(f"End turn, and move to {names[move.to]}", cmd.Together(commands=(end, move))), move.ride)
        for move in reversed(_next_turns_moves(sheets))
    }


def _and_dig(game: Game, pile: Pile, move: Action) -> Action | None:
    """In solitaire, a party that goes to a known pile with nothing face up on it has come to dig."""
    if len(game.players) > 1 or move.warning or not any(card.card or card.withheld for card in pile.cards[:1]):
        return None
    return Action(f"{move.label}, and dig", cmd.Together(commands=(*cmd.steps(move.command), cmd.Dig(if_able=True))))


def _next_turns_moves(sheets: Sheets) -> list[cmd.Move]:
    """In solitaire the next pile also ends the turn, unless that would cost a life or skip a blow."""
    if len(sheets.game.players) > 1 or doomed(sheets) or yet_to_strike(sheets):
        return []
    try:
        ended = decide(sheets.game, cmd.EndTurn(), {}, sheets)
    except cmd.MalformedError:
        return []  # The turn's end reaches for a face-down card.
    if not isinstance(ended, Decision) or ended.game.pending or any(isinstance(e, ev.Slain) for e in ended.events):
        return []
    return list(moves(ended.sheets))


def _seen(game: Game, pile: Pile) -> tuple[str, ...]:
    if not any(each.card for each in pile.cards):
        return ()
    return tuple(game.cards[each.card].name if each.card in game.cards else "" for each in pile.cards)

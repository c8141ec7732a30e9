"""The map: each pile with what lies on it, and where the active party can go."""

from rules.cards.card import CardType
from rules.cards.stats import Value
from rules.play.movement import moves
from rules.play.routes import Routes
from rules.play.sheets import Sheets
from rules.state.board import Place, key, labels, sides


class PileView(Value, frozen=True):
    key: str
    at: Place
    label: str
    face_down: int
    cards: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    hole: bool = False
    haven: bool = False
    lit: bool = False
    ride: str | None = None  # The vehicle that it takes to get there.


class BoardView(Value, frozen=True):
    piles: list[PileView]
    grounded: str = ""  # Why the party cannot move at all.
    edge: tuple[Place, ...] = ()  # Where a known place could be laid (U5).


def board_view(sheets: Sheets) -> BoardView | None:
    game = sheets.game
    if not game.piles:
        return None
    routes = Routes(sheets, game.active)
    # Walking is listed before any vehicle, and so wins here.
    reachable = {move.to: move.ride for move in reversed([] if game.over else list(moves(sheets)))}
    grounded = next(routes.against_leaving(), None)
    names = labels(routes.places)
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
            lit=pile.at in reachable,
            ride=reachable.get(pile.at),
        )
        for pile in game.piles.values()
    ]
    around = {side for place in routes.places for side in sides(place)} if game.options.known_places else set()
    return BoardView(piles, grounded.message if grounded else "", tuple(sorted(around - routes.places)))

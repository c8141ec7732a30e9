"""Which piles are worth going to, and how to get there."""

from collections.abc import Collection

from rules.play import commands as cmd
from rules.play.checks import allowed
from rules.play.choices import pile_name
from rules.play.gates import gate
from rules.play.routes import Routes
from rules.play.sheets import Sheets
from rules.players.policy import Advice
from rules.state.board import Place, neighbours, steps_between


class Map:
    """The piles that still have cards, as one party finds them."""

    def __init__(self, sheets: Sheets, seat: str) -> None:
        game = self.game = sheets.game
        self.routes = routes = Routes(sheets, seat)
        self.ground = routes.places - routes.holes
        self.cards = {pile.at: len(pile.cards) for pile in game.piles.values() if pile.cards}
        self.shut: set[Place] = set()
        for piece in sheets.board:
            if piece.at is None:
                continue
            if not game.card(piece).fits_hand:
                if not gate(sheets, piece, seat).open:
                    self.shut.add(piece.at)
            elif (points := game.card(piece).points) > 0 or not (points or self.is_bridge(piece.at)):
                self.cards[piece.at] = self.cards.get(piece.at, 0) + 1
        self.steps = {place: steps for place, steps in routes.steps.items() if steps and place in self.cards}

    def can_stop(self, place: Place) -> bool:
        return allowed(self.routes.against_stopping(place))

    def is_bridge(self, place: Place | None) -> bool:
        """Whether a hole here would cut some face-down cards off from the others (M5)."""
        piles = [pile.at for pile in self.game.piles.values() if pile.cards]
        if self.routes.access or not piles or place in piles:
            return False
        joined, cut = (steps_between(piles[0], ground) for ground in (self.ground, self.ground - {place}))
        return any(pile in joined and pile not in cut for pile in piles)

    def company(self, place: Place) -> int:
        """Counts the piles with cards beside this one. Digging from the edge inwards leaves the board in one piece."""
        return sum(each in self.cards for each in neighbours(place))

    def towards(self, place: Place, moves: Collection[cmd.Move], reason: str) -> Advice | None:
        """Gives the move that gets nearest, on foot if that does as well. `reason` has a gap for the pile's name."""
        away = steps_between(place, self.ground | {self.routes.start or place}, self.routes.shut)
        best = min(moves, key=lambda move: (away.get(move.to, 999), bool(move.ride)), default=None)
        if best is None or (self.routes.start and away.get(best.to, 999) >= away.get(self.routes.start, 999)):
            return None
        words = reason.format(pile_name(self.game, place))
        return Advice(best, f"{words}." if best.to == place else f"{words}, and this is the way there.")

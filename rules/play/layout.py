"""The pieces of one game state, sorted by where they are."""

from collections.abc import Sequence
from typing import Any

from rules.cards.card import Card, CardType
from rules.cards.selectors import WhoWord
from rules.state.game import Game
from rules.state.pieces import GONE, Piece

NOTHING: list[Any] = []  # Shared, and never changed.


class Layout:
    game: Game

    def sort_out(self, away: frozenset[str]) -> None:
        game = self.game
        self.away = away
        self.live = [piece for piece in game.pieces.values() if piece.zone not in GONE]
        self.characters: list[Piece] = []
        self.board: list[Piece] = []
        self.sources: list[Piece] = []  # Those whose lasting effects are in force where they are.
        self.loose: dict[str, list[Piece]] = {name: [] for name in game.players}  # In stock, or in play.
        self._parties: dict[str, list[Piece]] = {name: [] for name in game.players}
        self._gear: dict[str, list[Piece]] = {}
        for piece in self.live:
            zone, card = piece.zone, piece.plays_as or game.cards[piece.card]
            if zone == "party" and piece.owner:
                self.characters.append(piece)
                if piece.id not in away:
                    self._parties[piece.owner].append(piece)
            elif piece.bearer:
                self._gear.setdefault(piece.bearer, []).append(piece)
                if not piece.owner and _is_loot(card, game.cards[game.pieces[piece.bearer].card]):
                    continue
            elif zone == "board":
                self.board.append(piece)
                if not (card.is_location or card.fights or (card.is_disaster and piece.faced)):
                    continue
            elif piece.owner:
                self.loose[piece.owner].append(piece)
                if zone == "stock" and not card.works_in_stock:
                    continue
            if card.effects or (card.requires and piece.bearer):
                self.sources.append(piece)

    def gear(self, bearer: str) -> list[Piece]:
        return self._gear.get(bearer, NOTHING)

    def here(self, player: str) -> list[Piece]:
        return self.game.here(player, self.board) if self.board else []

    def crowd(self, who: WhoWord, players: Sequence[str], but: str | None = None) -> list[Piece]:
        """Lists the pieces that a plural `who` reaches, for the parties of these players."""
        match who:
            case "everyone" | "rivals":
                players = [name for name in self._parties if who == "everyone" or name not in players]
            case "disasters":
                return [piece for piece in self.board if self.game.card(piece).is_disaster]
            case "vehicles":
                riders = [piece for player in players for piece in self._parties[player]]
                owned = (*riders, *(piece for rider in riders for piece in self.gear(rider.id)))
                return [piece for piece in owned if self.game.card(piece).is_vehicle]
        return [piece for player in players for piece in self._parties[player] if who != "others" or piece.id != but]


def _is_loot(card: Card, bearer: Card) -> bool:
    """The Items and Tools that a Disaster has stolen do nothing for it."""
    return card.is_item or (card.type is CardType.TOOL and bearer.is_disaster)

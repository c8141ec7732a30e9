"""The pieces of one game state, sorted by where they are."""

from collections.abc import Sequence
from typing import Any

from rules.cards.card import Card, CardType
from rules.cards.selectors import WhoWord
from rules.state.game import Game
from rules.state.pieces import GONE, Piece

NOTHING: list[Any] = []  # Shared, and never changed.


class Layout:
    __slots__ = ("_gear", "away", "board", "characters", "game", "live", "owned")
    game: Game

    def sort_out(self, away: frozenset[str]) -> list[Piece]:
        """Also gives the pieces whose lasting effects are in force where they are."""
        game, cards = self.game, self.game.cards
        self.away = away
        self.live = [piece for piece in game.pieces.values() if piece.zone not in GONE]
        self.characters: list[Piece] = []
        self.board: list[Piece] = []
        sources = []
        self.owned: dict[str, list[Piece]] = {name: [] for name in game.players}
        self._gear: dict[str, list[Piece]] = {}
        for piece in self.live:
            zone, card = piece.zone, piece.plays_as or cards[piece.card]
            if piece.owner:
                self.owned[piece.owner].append(piece)
            if zone == "party" and piece.owner:
                self.characters.append(piece)
            elif piece.bearer:
                self._gear.setdefault(piece.bearer, []).append(piece)
                if not piece.owner and _is_loot(card, cards[game.pieces[piece.bearer].card]):
                    continue
            elif zone == "board":
                self.board.append(piece)
                if not (card.effects and (card.is_location or card.fights or (card.is_disaster and piece.faced))):
                    continue
            elif zone == "stock" and not card.works_in_stock:
                continue
            if card.effects or (card.requires and piece.bearer):
                sources.append(piece)
        return sources

    def lay_out_as(self, same: "Layout", touched: list[Piece]) -> None:
        """Takes the layout of a game whose pieces lie in the same places, though some have been `touched`."""
        self.away, self.live, self.characters, self.board = same.away, same.live, same.characters, same.board
        self.owned, self._gear = same.owned, same._gear
        if not touched:
            return
        now = self.game.pieces
        self.live = [now[piece.id] for piece in same.live]
        self.characters, self.board = [now[p.id] for p in same.characters], [now[p.id] for p in same.board]
        for owner, bearer in {(piece.owner, piece.bearer) for piece in touched}:
            if owner:
                self.owned = self.owned | {owner: [now[piece.id] for piece in same.owned[owner]]}
            if bearer:
                self._gear = self._gear | {bearer: [now[piece.id] for piece in same.gear(bearer)]}

    def present(self, player: str) -> list[Piece]:
        """Lists a player's living Characters, without those who are away."""
        return [piece for piece in self.owned[player] if piece.zone == "party" and piece.id not in self.away]

    def loose(self, player: str) -> list[Piece]:
        """Lists a player's cards in stock or in play."""
        return [piece for piece in self.owned[player] if piece.zone != "party" and not piece.bearer]

    def gear(self, bearer: str) -> list[Piece]:
        return self._gear.get(bearer, NOTHING)

    def crowd(self, who: WhoWord, players: Sequence[str], but: str | None = None) -> list[Piece]:
        """Lists the pieces that a plural `who` reaches, for the parties of these players."""
        match who:
            case "everyone" | "rivals":
                players = [name for name in self.owned if who == "everyone" or name not in players]
            case "disasters":
                return [piece for piece in self.board if self.game.card(piece).is_disaster]
            case "vehicles":
                riders = [piece for player in players for piece in self.present(player)]
                owned = (*riders, *(piece for rider in riders for piece in self.gear(rider.id)))
                return [piece for piece in owned if self.game.card(piece).is_vehicle]
        return [piece for player in players for piece in self.present(player) if who != "others" or piece.id != but]


def _is_loot(card: Card, bearer: Card) -> bool:
    """The Items and Tools that a Disaster has stolen do nothing for it."""
    return card.is_item or (card.type is CardType.TOOL and bearer.is_disaster)

"""The whole state of one game, as an immutable value. Scores and stats are derived from it, never stored."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.cards.card import Card
from rules.cards.stats import Amount, Value
from rules.state.board import Place, key
from rules.state.pieces import Piece, Zone

FORMAT = 1  # Of stored events and snapshots.
MOST_PLAYERS = 6
MOST_PIECES = 2000
Phase = Literal["dress-up", "movement", "scavenge", "scramble"]
Goal = Literal["target", "last_score", "survive"]
PlayerName = Annotated[str, Meta(min_length=1, max_length=40)]


class Options(Value, frozen=True):
    """Fixed when the game starts."""

    draw_pile: bool = False
    known_places: bool = False
    hidden_cards: bool = False
    strict_phases: bool = False
    locations_block: bool = False
    bonk: bool = False
    charm_stops_blow: bool = False
    protect: bool = False
    goal: Goal = "target"  # In solitaire (E3).
    target: Amount = 10  # The score to reach, or the last score, to beat.


PRESETS = {
    "Jennifer's rules": Options(),
    "Gentler": Options(bonk=True, protect=True, charm_stops_blow=True),
}


class Adjustment(Value, frozen=True):
    """Points given or taken by hand."""

    label: str
    amount: int
    lasts: Literal["turn", "game"] = "game"


class Player(Value, frozen=True):
    name: str
    at: Place | None = None  # None until the token steps onto the board (U6).
    had_character: bool = False
    adjustments: tuple[Adjustment, ...] = ()
    ticks: tuple[tuple[str, str], ...] = ()  # The piece and the question, for each one answered yes.

    def ticked(self, piece: str) -> list[str]:
        return [question for about, question in self.ticks if about == piece]


class Pile(Value, frozen=True):
    at: Place
    face_down: int


class ThisTurn(Value, frozen=True):
    """What is forgotten when the turn ends."""

    phase: Phase | None = None
    phases: tuple[Phase, ...] = ()
    moves_left: int = 1
    floating: bool = False
    attacked: tuple[str, ...] = ()  # Players who may strike back (X6).
    parlay: tuple[str, ...] = ()  # Players settling the demands of the Parlay that ended the last turn (X7).


class Game(Value, frozen=True):
    players: dict[str, Player]  # In turn order.
    active: str
    options: Options = Options()
    piles: dict[str, Pile] = {}  # Empty in a game with no board.
    cards: dict[str, Card] = {}  # Each definition as it was when the card first appeared.
    pieces: dict[str, Piece] = {}  # In order of arrival.
    turn: int = 1
    this_turn: ThisTurn = ThisTurn()
    boosts_made: int = 0
    seed: int = 0
    over: bool = False
    winners: tuple[str, ...] = ()

    def card(self, piece: Piece) -> Card:
        return self.cards[piece.card]

    def name(self, piece: Piece) -> str:
        return self.cards[piece.card].name

    def held(self, player: str, *zones: Zone) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.owner == player and piece.zone in zones]

    def party(self, player: str) -> list[Piece]:
        """A player's living Characters."""
        return self.held(player, "party")

    def attached(self, character: Piece) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.bearer == character.id]

    def face_up(self, place: Place | None) -> list[Piece]:
        """The cards face up on a pile, top first. With no board, every card that is face up."""
        return [p for p in self.pieces.values() if p.zone == "board" and (p.at == place or not self.piles)]

    def here(self, player: str) -> list[Piece]:
        """The face-up cards that a party stands on. With no board: every Disaster, and this turn's other finds."""
        cards = self.face_up(self.players[player].at)
        if self.piles:
            return cards
        return [p for p in cards if player == self.active and (p.found_on == self.turn or self.card(p).is_disaster)]

    def pile(self, place: Place | None) -> Pile | None:
        return self.piles.get(key(place)) if place else None

    def holes(self) -> set[Place]:
        """Piles with no card left (M5)."""
        empty = {pile.at for pile in self.piles.values() if not pile.face_down}
        return empty and empty - {piece.at for piece in self.pieces.values() if piece.zone == "board"}

    def together(self, one: str, other: str) -> bool:
        return not self.piles or (self.players[one].at is not None and self.players[one].at == self.players[other].at)

    def is_out(self, player: str) -> bool:
        """E2. Somebody who only keeps score, and so never had a Character, is not out."""
        return self.players[player].had_character and not self.party(player)

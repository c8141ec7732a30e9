"""The whole state of one game, as an immutable value. Scores and stats are derived from it, never stored."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from rules.cards.card import Card
from rules.cards.kinds import Zone
from rules.cards.stats import Amount, Value
from rules.state.agenda import Choice, Task
from rules.state.board import Place, key
from rules.state.pieces import FaceDown, Piece

FORMAT = 2  # Of stored events and snapshots. `upgrades` reads the earlier ones.
MAX_PLAYERS = 6
MAX_PIECES = 2000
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


class Counter(Value, frozen=True):
    """A Defense that the score pad keeps, for a card that the game is not told of. It is no Character."""

    id: str
    name: str
    defense: int
    damage: int = 0


class Player(Value, frozen=True):
    name: str
    at: Place | None = None  # None until the token steps onto the board (U6).
    had_character: bool = False
    adjustments: tuple[Adjustment, ...] = ()
    ticks: tuple[tuple[str, str], ...] = ()  # The piece and the question, for each one answered yes.
    haven: Place | None = None  # The last Haven that it stood on, or else where it started (C8).
    counters: tuple[Counter, ...] = ()
    left: bool = False  # They keep their seat and their score, but take no turn and cannot win.
    former_names: tuple[str, ...] = ()

    def ticked(self, piece: str) -> list[str]:
        return [question for about, question in self.ticks if about == piece]


class Pile(Value, frozen=True):
    at: Place
    cards: tuple[FaceDown, ...]  # Those that lie face down, top first.

    @property
    def face_down(self) -> int:
        return len(self.cards)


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
    draw_pile: tuple[FaceDown, ...] = ()
    draw_pile_known: bool = False  # Otherwise any number of unnamed cards lie under those in `draw_pile`.
    lots_drawn: int = 0
    arrivals: int = 0  # How many pieces have come into the game.
    pending: Choice | None = None
    agenda: tuple[Task, ...] = ()  # The first task is the one that asks.

    @property
    def to_move(self) -> str:
        return self.pending.player if self.pending else self.active

    def card(self, piece: Piece) -> Card:
        return piece.plays_as or self.cards[piece.card]

    def name(self, piece: Piece) -> str:
        return self.cards[piece.card].name

    def held(self, player: str, *zones: Zone) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.owner == player and piece.zone in zones]

    def party(self, player: str) -> list[Piece]:
        """A player's living Characters."""
        return self.held(player, "party")

    def attached(self, character: Piece) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.bearer == character.id]

    def here(self, player: str, among: Iterable[Piece] | None = None) -> list[Piece]:
        """The face-up cards that a party stands on, top first."""
        pieces = self.pieces.values() if among is None else among
        return [piece for piece in pieces if piece.zone == "board" and self.stands_on(player, piece)]

    def stands_on(self, player: str, piece: Piece) -> bool:
        """With no board, the active party stands on every Disaster and on this turn's other finds."""
        if self.piles:
            return piece.at == self.players[player].at
        return player == self.active and (piece.found_on == self.turn or self.card(piece).is_disaster)

    def is_served_by(self, player: str, piece: Piece) -> bool:
        """A face-up card serves the parties on it, and a Haven also those whose own it is (C8)."""
        at_home = piece.at is not None and piece.at == self.players[player].haven and self.card(piece).shelters
        return at_home or self.stands_on(player, piece)

    @property
    def places(self) -> frozenset[Place]:
        return frozenset([pile.at for pile in self.piles.values()])

    def pile(self, place: Place | None) -> Pile | None:
        return self.piles.get(key(place)) if place else None

    def face_down(self, place: Place | None) -> tuple[FaceDown, ...]:
        """The face-down cards of a pile, or with no place, of the draw pile."""
        return self.piles[key(place)].cards if place else self.draw_pile

    def place_of(self, piece: Piece) -> Place | None:
        """The pile that a piece lies on, or that its party stands on."""
        if piece.owner:
            return self.players[piece.owner].at
        return self.pieces[piece.bearer].at if piece.bearer else piece.at

    def holes(self) -> set[Place]:
        """Piles with no card left (M5)."""
        empty = {pile.at for pile in self.piles.values() if not pile.cards}
        return empty and empty - {piece.at for piece in self.pieces.values() if piece.zone == "board"}

    def is_hole(self, place: Place | None) -> bool:
        pile = self.pile(place)
        return pile is not None and not pile.cards and place in self.holes()

    def together(self, one: str, other: str) -> bool:
        if self.players[one].left or self.players[other].left:
            return one == other
        return not self.piles or (self.players[one].at is not None and self.players[one].at == self.players[other].at)

    def is_out(self, player: str) -> bool:
        """E2. Somebody who only keeps score, and so never had a Character, is not out."""
        return self.players[player].left or (self.players[player].had_character and not self.party(player))

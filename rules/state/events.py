"""What happened. Events record outcomes, so a stored game replays the same whatever later changes in rules or cards."""

from typing import Literal

from rules.cards.card import Card
from rules.cards.effects import Harm
from rules.cards.kinds import Zone
from rules.cards.stats import Value
from rules.state.agenda import Choice, Task
from rules.state.board import Place
from rules.state.game import Adjustment, Counter, Phase, PlayerName
from rules.state.pieces import Boost, FaceDown, Piece

Why = Literal["by hand", "played", "defeated", "destroyed", "lost", "used up", "expired", "befell", "haven", "redrawn"]


class BaseEvent(Value, frozen=True, tag=True, tag_field="event"):
    """The class's name is stored with each event, so it is part of the format."""


class CardMet(BaseEvent, frozen=True):
    card: Card


class Gained(BaseEvent, frozen=True):
    new: Piece
    drawn: bool = False


class TurnedUp(BaseEvent, frozen=True):
    """It was the top card of its pile."""

    new: Piece


class Placed(BaseEvent, frozen=True):
    """A known place (U5), or a card that another has fetched, is laid face up."""

    new: Piece


class Swapped(BaseEvent, frozen=True):
    new: Piece


class PieceEvent(BaseEvent, frozen=True):
    piece: str


class Taken(PieceEvent, frozen=True):
    player: str
    zone: Zone


class Left(PieceEvent, frozen=True):
    face_down: bool = False


class Attached(PieceEvent, frozen=True):
    to: str
    waived: bool = False


class Detached(PieceEvent, frozen=True):
    pass


class Given(PieceEvent, frozen=True):
    """A Character's attached cards go along."""

    player: str


class PutInPlay(PieceEvent, frozen=True):
    player: str
    waived: bool = False


class Played(PieceEvent, frozen=True):
    player: str
    way: int = 0
    on: str | None = None


class Faced(PieceEvent, frozen=True):
    player: str


class Discarded(PieceEvent, frozen=True):
    why: Why = "by hand"
    player: str | None = None  # Who defeated it.


class Damaged(PieceEvent, frozen=True):
    amount: int
    left: int


class Healed(PieceEvent, frozen=True):
    amount: int
    left: int


class WentDown(PieceEvent, frozen=True):
    pass


class Slain(PieceEvent, frozen=True):
    pass


class Returned(PieceEvent, frozen=True):
    """From the dead, or from the discards."""

    zone: Zone


class Bonked(PieceEvent, frozen=True):
    turns: int


class Transformed(PieceEvent, frozen=True):
    form: Literal[1, 2]


class Charmed(PieceEvent, frozen=True):
    player: str | None


class Boosted(PieceEvent, frozen=True):
    boost: Boost


class BoostsEnded(PieceEvent, frozen=True):
    boosts: tuple[int, ...]
    by_hand: bool = False


class UsesCounted(PieceEvent, frozen=True):
    uses: int


class TurnsCounted(PieceEvent, frozen=True):
    turns: int


class Shown(PieceEvent, frozen=True):
    to: str | None = None  # One player, or else everybody.


class CountersCounted(PieceEvent, frozen=True):
    counters: int


class Relocated(PieceEvent, frozen=True):
    """A card has moved it. What is attached to it goes along."""

    zone: Zone
    owner: str | None = None
    bearer: str | None = None
    at: Place | None = None  # For a card that goes face down, no place is the draw pile.
    finder: str | None = None
    afresh: bool = False


class Became(PieceEvent, frozen=True):
    card: Card | None = None


class Reacted(PieceEvent, frozen=True):
    """One of its reactions, counting from 0 among its effects, or one that it left on another card, takes place."""

    number: int | None = None
    player: str | None = None


class Averted(PieceEvent, frozen=True):
    harm: Harm
    by: str


class Rested(PieceEvent, frozen=True):
    """As a turn ends (T2), its damage, charm and this turn's counts are cleared, and these values are left."""

    bonked: int = 0
    age: int = 0
    boosts: dict[int, int] = {}  # The turns left of those that counted down. At 0 a boost is over.


class Answered(PieceEvent, frozen=True):
    player: str
    question: str
    yes: bool


class Exchanged(PieceEvent, frozen=True):
    """One exchange against `piece`. Its damage and charm follow as events of their own."""

    player: str
    attackers: tuple[str, ...] = ()
    charmers: tuple[str, ...] = ()
    protectors: tuple[str, ...] = ()
    attack: int = 0
    charm: int = 0
    victim: str | None = None


class Moved(BaseEvent, frozen=True):
    player: str
    to: Place
    ride: str | None = None
    free: bool = False  # It does not use up the turn's move.


class MoveGranted(BaseEvent, frozen=True):
    pass


class MoveGivenUp(BaseEvent, frozen=True):
    pass


class Floated(BaseEvent, frozen=True):
    pass


class PileCounted(BaseEvent, frozen=True):
    at: Place
    face_down: int


class Restacked(BaseEvent, frozen=True):
    """These are now the face-down cards of a pile, or with no place, of the draw pile."""

    at: Place | None
    cards: tuple[FaceDown, ...]


class Peeked(BaseEvent, frozen=True):
    player: str
    at: Place | None
    count: int
    cards: tuple[str, ...] = ()  # The names of those that are known.


class Sheltered(BaseEvent, frozen=True):
    player: str
    at: Place


class Provoked(BaseEvent, frozen=True):
    """Says whether a player may now strike back (X6)."""

    player: str
    may_strike: bool = True


class LotDrawn(BaseEvent, frozen=True):
    words: str = ""  # What chance picked, where the events that follow do not show it.


class Asked(BaseEvent, frozen=True):
    choice: Choice
    agenda: tuple[Task, ...]


class Chose(BaseEvent, frozen=True):
    option: str
    by_default: bool = False


class Told(BaseEvent, frozen=True):
    """The table is told to do something with its cards."""

    words: str


class ScoreAdjusted(BaseEvent, frozen=True):
    player: str
    adjustment: Adjustment


class AdjustmentsEnded(BaseEvent, frozen=True):
    player: str
    kept: tuple[Adjustment, ...] = ()


class CountersSet(BaseEvent, frozen=True):
    """These are now the Defense counters on a player's score pad."""

    player: str
    counters: tuple[Counter, ...] = ()


class PlayerJoined(BaseEvent, frozen=True):
    """A newcomer takes the last seat, and somebody who had left takes their own."""

    player: PlayerName


class PlayerLeft(BaseEvent, frozen=True):
    player: str


class PlayerRenamed(BaseEvent, frozen=True):
    was: str
    player: PlayerName


class Parleyed(BaseEvent, frozen=True):
    player: str
    guests: tuple[str, ...]
    demands: dict[str, str] = {}


class PhaseEntered(BaseEvent, frozen=True):
    phase: Phase


class TurnEnded(BaseEvent, frozen=True):
    """The turn passes. What ends with it has events of its own, before this one."""

    player: str
    next: str
    parlay: tuple[str, ...] = ()
    scores: dict[str, int] = {}


class GameEnded(BaseEvent, frozen=True):
    scores: dict[str, int]
    winners: tuple[str, ...]


class GameResumed(BaseEvent, frozen=True):
    """The table plays on after the end."""


class Overruled(BaseEvent, frozen=True):
    """The table went ahead against this rule."""

    rule: str


Event = (
    CardMet | Gained | TurnedUp | Placed | Swapped | Taken | Left | Attached | Detached | Given | PutInPlay | Played
    | Faced | Discarded | Damaged | Healed | WentDown | Slain | Returned | Bonked | Transformed | Charmed | Boosted
    | BoostsEnded | UsesCounted | TurnsCounted | Shown | Answered | Exchanged | Moved | MoveGranted | Floated
    | PileCounted | ScoreAdjusted | Parleyed | PhaseEntered | TurnEnded | GameEnded | GameResumed | Overruled
    | CountersCounted | Relocated | Became | Reacted | Averted | Rested | Restacked | Peeked | Sheltered | Provoked
    | LotDrawn | Asked | Chose | Told | AdjustmentsEnded | MoveGivenUp
    | CountersSet | PlayerJoined | PlayerLeft | PlayerRenamed
)  # fmt: skip

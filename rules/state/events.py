"""What happened. Events record outcomes, so a stored game replays the same whatever later changes in rules or cards."""

from typing import Literal

from rules.cards.card import Card
from rules.cards.stats import Value
from rules.state.board import Place
from rules.state.game import Adjustment, Phase
from rules.state.pieces import Boost, Piece, Zone

Why = Literal["by hand", "played", "defeated", "destroyed", "lost", "used up", "expired", "befell", "haven", "redrawn"]


class BaseEvent(Value, frozen=True, tag=True, tag_field="event"):
    """The class's name is stored with each event, so it is part of the format."""


class CardMet(BaseEvent, frozen=True):
    card: Card


class Gained(BaseEvent, frozen=True):
    new: Piece
    drawn: bool = False


class TurnedUp(BaseEvent, frozen=True):
    new: Piece


class Placed(BaseEvent, frozen=True):
    """A known place joins the board (U5)."""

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


class Detached(PieceEvent, frozen=True):
    pass


class Given(PieceEvent, frozen=True):
    """A Character's attached cards go along."""

    player: str


class PutInPlay(PieceEvent, frozen=True):
    player: str


class Played(PieceEvent, frozen=True):
    player: str
    way: int = 0
    on: str | None = None


class Faced(PieceEvent, frozen=True):
    player: str


class Discarded(PieceEvent, frozen=True):
    why: Why = "by hand"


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
    form: int


class Charmed(PieceEvent, frozen=True):
    player: str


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
    pass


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


class Moved(BaseEvent, frozen=True):
    player: str
    to: Place
    ride: str | None = None
    free: bool = False  # It does not use up the turn's move.


class MoveGranted(BaseEvent, frozen=True):
    pass


class Floated(BaseEvent, frozen=True):
    pass


class PileCounted(BaseEvent, frozen=True):
    at: Place
    face_down: int


class ScoreAdjusted(BaseEvent, frozen=True):
    player: str
    adjustment: Adjustment


class Parleyed(BaseEvent, frozen=True):
    player: str
    guests: tuple[str, ...]
    demands: dict[str, str] = {}


class PhaseEntered(BaseEvent, frozen=True):
    phase: Phase


class TurnEnded(BaseEvent, frozen=True):
    """Damage, charms and this turn's bonuses end; the ending player's bonks and timed bonuses count down (T2)."""

    player: str
    next: str
    parlay: tuple[str, ...] = ()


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
)  # fmt: skip

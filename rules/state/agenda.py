"""What a command has still to do while it waits for somebody to choose."""

from typing import Literal

from rules.cards.effects import Effect, Lasts
from rules.cards.stats import Value


class Option(Value, frozen=True):
    id: str
    label: str
    piece: str | None = None  # The piece or the card that it stands for, so that a screen can show its face.
    card: str | None = None


class Choice(Value, frozen=True):
    player: str
    question: str
    options: tuple[Option, ...]
    default: str
    source: str = ""  # The piece that asks.
    names_card: bool = False  # Any card's id is an answer too.
    private: bool = False  # Only its player may read it.


class Aim(Value, frozen=True):
    """The pieces that the words in an effect's `who` stand for."""

    source: str  # The card that has the effect; none where the rules themselves act.
    player: str
    label: str = ""
    user: str | None = None
    target: str | None = None
    it: str | None = None
    opponents: tuple[str, ...] = ()
    them: tuple[str, ...] = ()  # Those that the step before reached.
    lasts: Lasts | None = None
    depth: int = 0  # How many reactions led to this.


class BaseTask(Value, frozen=True, kw_only=True, tag=True, tag_field="task"):
    """A task that has to ask is rolled back, and run again with the answer."""

    answers: tuple[str, ...] = ()


class Steps(BaseTask, frozen=True):
    aim: Aim
    effects: tuple[Effect, ...]


class Offer(BaseTask, frozen=True):
    """A reaction that its player may turn down, or that is used up by happening."""

    aim: Aim
    effect: Effect
    number: int  # Among the card's effects, counting from 0.
    boost: int | None = None


class Fight(BaseTask, frozen=True):
    player: str
    target: str
    victim: str | None = None
    attack: tuple[str, ...] = ()
    charm: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()


StageName = Literal[
    "settle", "turn up", "draw", "befall", "after befalling", "play", "after playing", "strike back",
    "slay", "count down", "pass turn",
]  # fmt: skip


class Stage(BaseTask, frozen=True):
    """The next part of one of the rules' own procedures."""

    name: StageName
    aim: Aim
    way: int = 0
    players: tuple[str, ...] = ()


Task = Steps | Offer | Fight | Stage

"""What a player can ask for. docs/game-files.md describes each command."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, field

from rules.cards.card import CardType
from rules.cards.conditions import Words
from rules.cards.effects import Half
from rules.cards.stats import MOST, Amount, Stat, Stats, Value
from rules.state.board import Place
from rules.state.game import PlayerName

Id = Annotated[str, Meta(min_length=1, max_length=100)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=100)]
Hits = Annotated[int, Meta(ge=0, le=MOST)]
Few = Annotated[int, Meta(ge=0, le=99)]
Label = Annotated[str, Meta(max_length=80)]


class MalformedError(ValueError):
    """The input is not a command or a game file at all. The message names the cause and the place."""


class Typed(Value, frozen=True):
    """A card typed in at the table: a nameless Item, or a Character or Disaster with its stats."""

    type: CardType = CardType.ITEM
    name: Label = ""
    stats: Stats = Stats()


class BaseCommand(Value, frozen=True, kw_only=True, tag_field="do"):
    force: bool = False
    turn: Annotated[int, Meta(ge=0, le=10**9)] | None = None  # The turn it was meant for; refused in any other.

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class NamesCard(BaseCommand, frozen=True, kw_only=True):
    """A command that brings in a card, from the catalogue or typed in."""

    card: Id | None = None
    typed: Typed | None = None

    def __post_init__(self) -> None:
        if (self.card is None) == (self.typed is None) and not self.may_be_unnamed():
            raise ValueError("Give either `card` or `typed`")

    @property
    def names_card(self) -> bool:
        return self.card is not None or self.typed is not None

    def may_be_unnamed(self) -> bool:
        return False


class TurnsOver(NamesCard, frozen=True, kw_only=True):
    """A command that takes the top card of a pile. It need not be named if the game knows it, or is to ask."""

    piece: Id | None = field(default=None, name="as")

    def may_be_unnamed(self) -> bool:
        return not self.names_card


class Gain(NamesCard, frozen=True, tag="gain"):
    player: PlayerName
    piece: Id = field(name="as")


class Draw(TurnsOver, frozen=True, tag="draw"):
    pass


class Reveal(TurnsOver, frozen=True, tag="reveal"):
    wait: bool = False  # Leave a Disaster that does not fight on the pile, until a scramble lets it befall.


class Dig(TurnsOver, frozen=True, tag="dig"):
    """Short for `reveal` and `take`, as `digging` spells it out."""

    if_able: bool = False  # Do nothing, instead of being refused or settling a choice that waits.


class Lay(NamesCard, frozen=True, tag="lay"):
    piece: Id = field(name="as")
    at: Place


class Swap(NamesCard, frozen=True, tag="swap"):
    piece: Id


class Attach(BaseCommand, frozen=True, tag="attach"):
    piece: Id
    to: Id


class Detach(BaseCommand, frozen=True, tag="detach"):
    piece: Id


class Transform(BaseCommand, frozen=True, tag="transform"):
    piece: Id


class PlayCard(BaseCommand, frozen=True, tag="play"):
    piece: Id
    on: Id | None = None
    half: Half | None = None
    way: Few | None = None  # Which of the card's plays, counting from 0.
    target: Id | None = None  # Where a play needs both a user (`on`) and a target.
    paying: Id | None = None


class Damage(BaseCommand, frozen=True, tag="damage"):
    piece: Id
    amount: Hits


class Heal(BaseCommand, frozen=True, tag="heal"):
    piece: Id
    amount: Hits


class Discard(BaseCommand, frozen=True, tag="discard"):
    piece: Id


class Give(BaseCommand, frozen=True, tag="give"):
    piece: Id
    player: PlayerName


class Move(BaseCommand, frozen=True, tag="move"):
    to: Place
    ride: Id | None = None


class Take(BaseCommand, frozen=True, tag="take"):
    piece: Id


class Leave(BaseCommand, frozen=True, tag="leave"):
    piece: Id
    face_down: bool = False


class Scramble(BaseCommand, frozen=True, tag="scramble"):
    against: Id
    victim: Id | None = None
    attack: Ids = ()
    charm: Ids = ()
    protect: Ids = ()


class Parlay(BaseCommand, frozen=True, tag="parlay"):
    guests: Annotated[tuple[PlayerName, ...], Meta(max_length=20)] = field(name="with")
    demands: Annotated[dict[PlayerName, Words], Meta(max_length=20)] = {}  # By the player who makes each.


class EndTurn(BaseCommand, frozen=True, tag="end_turn"):
    pass


class EndGame(BaseCommand, frozen=True, tag="end_game"):
    pass


class Choose(BaseCommand, frozen=True, tag="choose"):
    option: Id


class Answer(BaseCommand, frozen=True, tag="answer"):
    piece: Id
    question: Words
    yes: bool = True
    player: PlayerName | None = None


class Adjust(BaseCommand, frozen=True, tag="adjust"):
    piece: Id
    stat: Stat
    amount: Amount
    lasts: Literal["turn", "game"] = "game"
    label: Label = ""


class Unadjust(BaseCommand, frozen=True, tag="unadjust"):
    piece: Id
    boost: Annotated[int, Meta(ge=0, le=10**9)]


class AdjustScore(BaseCommand, frozen=True, tag="score"):
    player: PlayerName
    amount: Amount
    lasts: Literal["turn", "game"] = "game"
    label: Label = ""


class Revive(BaseCommand, frozen=True, tag="revive"):
    piece: Id


class Slay(BaseCommand, frozen=True, tag="slay"):
    piece: Id


class Bonk(BaseCommand, frozen=True, tag="bonk"):
    piece: Id
    bonked: bool = True


class Show(BaseCommand, frozen=True, tag="show"):
    piece: Id


class Recount(BaseCommand, frozen=True, tag="recount"):
    piece: Id
    uses: Few | None = None
    turns: Few | None = None


class Restack(BaseCommand, frozen=True, tag="restack"):
    at: Place
    face_down: Few


class KeepCounter(BaseCommand, frozen=True, tag="counter"):
    """Makes or changes a Defense counter on a player's score pad. A `defense` of 0 takes it away."""

    player: PlayerName
    counter: Id
    name: Label | None = None
    defense: Hits | None = None
    damage: Amount = 0  # Below 0 it heals.


class Rename(BaseCommand, frozen=True, tag="rename"):
    player: PlayerName
    name: PlayerName


class Join(BaseCommand, frozen=True, tag="join"):
    player: PlayerName


class Retire(BaseCommand, frozen=True, tag="retire"):
    """A player leaves the game."""

    player: PlayerName


class Send(BaseCommand, frozen=True, tag="send"):
    """Puts a token on a pile outside its move, as some cards do."""

    player: PlayerName
    to: Place


Step = (
    Gain | Draw | Reveal | Lay | Swap | Attach | Detach | Transform | PlayCard | Damage | Heal | Discard | Give | Move
    | Take | Leave | Scramble | Parlay | EndTurn | EndGame | Answer | Adjust | Unadjust | AdjustScore | Revive | Slay
    | Bonk | Show | Recount | Restack | Send | Choose | Dig | KeepCounter | Rename | Join | Retire
)  # fmt: skip


class Together(BaseCommand, frozen=True, tag="together"):
    """Several commands as one undoable step: all of them happen, or none."""

    commands: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=100)]


class Undo(BaseCommand, frozen=True, tag="undo"):
    entry: Annotated[int, Meta(ge=0, le=10**9)] | None = None  # The revision meant; refused if it is not the latest.


class Redo(BaseCommand, frozen=True, tag="redo"):
    entry: Annotated[int, Meta(ge=0, le=10**9)] | None = None


Action = Step | Together
Command = Action | Undo | Redo
VERBS = tuple(str(kind.__struct_config__.tag) for kind in get_args(Command))
# A retry's id and a test's remarks travel with a command, but are not part of it.
_ENVELOPE = ("id", "about", "expect")


def read_command(data: object) -> Command:
    """Checks decoded JSON. Raises MalformedError."""
    if not isinstance(data, dict):
        raise MalformedError("A command must be a JSON object")
    if data.get("do") not in VERBS:
        raise MalformedError(f"`do` must be one of {', '.join(VERBS)}; it is {str(data.get('do'))[:40]!r}")
    try:
        command: Command = msgspec.convert(given(data, but=_ENVELOPE), Command)
        msgspec.json.encode(command)
    except (msgspec.ValidationError, UnicodeError) as fault:
        raise MalformedError(f"{data['do']}: {fault}") from None
    return command


def given(data: dict[str, object], but: tuple[str, ...]) -> dict[str, object]:
    """A field that is null counts as left out."""
    return {name: value for name, value in data.items() if value is not None and name not in but}


def write_command(command: Command) -> dict[str, object]:
    written: dict[str, object] = msgspec.json.decode(msgspec.json.encode(command))
    return written


def steps(command: Command) -> tuple[Step, ...]:
    if isinstance(command, Undo | Redo):
        return ()
    return command.commands if isinstance(command, Together) else (command,)


def cards_named(command: Command) -> set[str]:
    """The catalogue ids whose definitions `decide` may need. An answer to a choice can be one."""
    named = {step.card for step in steps(command) if isinstance(step, NamesCard) and step.card}
    return named | {step.option for step in steps(command) if isinstance(step, Choose)}

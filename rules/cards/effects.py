"""The closed vocabulary of what a card can do. Effects are data: docs/card-facts.md describes each."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.cards.conditions import Condition, Words
from rules.cards.kinds import CardType
from rules.cards.selectors import Count, Factor, Per, Select, Steps, Where, Who
from rules.cards.stats import Amount, Stat, Value

Half = Literal["physical", "charm"]
Realm = Literal["Planetary", "Dimensional"]
REALMS: tuple[Realm, ...] = get_args(Realm)
Activity = Literal["act", "move", "attack", "charm", "scavenge", "protect", "equip", "play", "trade", "join"]
Passage = Literal["cross", "stop", "land", "leave", "scavenge"]
Once = Literal["turn", "game"]
# A number counts turns. "fight" waits for the next exchange, "combat" goes on until the opponent is beaten or the
# turn ends, and "card" until the card that did it has left play.
Lasts = Literal["exchange", "fight", "combat", "turn", "card", "game"] | Count
Moment = Literal[
    "turned_up", "gained", "attached", "played", "arrives", "scavenges", "fight", "exchange", "hurt", "hits", "repels",
    "down", "fells", "bonked", "slain", "defeated", "destroyed", "charmed", "turn_start", "turn_end", "time_up",
    "attacked", "wooed", "resists", "round", "struck",
]  # fmt: skip
Harm = Literal[
    "slain", "bonked", "defeated", "destroyed", "stolen", "moved", "held", "seen", "charmed", "transformed", "played",
    "befalls", "parted",
]  # fmt: skip


class BaseEffect(Value, frozen=True, kw_only=True, dict=True, tag_field="kind"):
    """Whom an effect reaches, and on what conditions. The conditions are written as requirements."""

    who: Who = "self"
    only: Condition = ""  # Each card reached must match this.
    against: Condition = ""  # The opponent, or the card that is the cause, must match this.
    when: Condition = ""  # The party, pooled, must meet this.
    unless: Condition = ""  # The party, pooled, must not meet this.
    itself: Condition = ""  # The card that has the effect must match this.
    ask: Words = ""  # What the app cannot know, and so asks the table.
    form: Literal[1, 2] | None = None  # Only in this form of a two-form card.
    lasts: Lasts | None = None  # In place of the play's.
    otherwise: bool = False  # A step that is only taken if the one before it reached nothing.

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @cached_property
    def conditional(self) -> bool:
        """Whether it depends on what other effects have done."""
        looks = self.only or self.when or self.unless or self.itself or self.ask or isinstance(self.who, Select)
        return bool(looks or getattr(self, "per", "") or getattr(self, "like", None))

    @cached_property
    def situational(self) -> bool:
        """Whether it waits to learn who the opponent is."""
        return bool(self.against) or self.who == "opponent"


class Change(BaseEffect, frozen=True, tag="stat"):
    """Changes stats, in the order of D6."""

    set: dict[Stat, Amount] = {}
    at_least: dict[Stat, Amount] = {}
    add: dict[Stat, Amount] = {}
    times: dict[Stat, Factor] = {}
    per: Per = ""  # `add` counts once for each "Character" in the party, or point of a stat, skill or "total Attack".
    floor: Count | None = None  # What it takes away leaves at least this much.

    def __post_init__(self) -> None:
        if not (self.set or self.at_least or self.add or self.times):
            raise ValueError("A stat change must set, raise, add to or multiply at least one stat")

    @cached_property
    def stats(self) -> frozenset[Stat]:
        return frozenset((*self.set, *self.at_least, *self.add, *self.times))

    def factor(self, stat: Stat) -> Fraction:
        return fraction(self.times[stat])


def fraction(factor: float) -> Fraction:
    """Gives a multiplier as a simple fraction, so that 0.33 of 9 is 3."""
    return Fraction(factor).limit_denominator(10)


class Attacks(BaseEffect, frozen=True, tag="attacks"):
    """Gives more attacks in each exchange, each at the full Attack."""

    extra: Count = 1


class Amplify(BaseEffect, frozen=True, tag="amplify"):
    """Changes the bonuses that it gets from matching cards: they are multiplied, then added to, and stay above 0."""

    cards: Condition = ""
    times: dict[Stat, Factor] = {}
    add: dict[Stat, Amount] = {}


class Skill(BaseEffect, frozen=True, tag="skill"):
    """Gives or takes skills, written as on a Character: "Chi x2", "Cooking -1"."""

    skills: tuple[Words, ...] = ()
    mode: Literal["add", "if_new", "one_of", "remove", "double"] = "add"
    like: Who | None = None  # The skills are those that these cards print.

    def __post_init__(self) -> None:
        if not (self.skills or self.like or self.mode == "double"):
            raise ValueError("Name at least one skill")


class CountsAs(BaseEffect, frozen=True, tag="counts_as"):
    """Gives categories, or a gender for requirements. A Location that counts as a Haven is one."""

    categories: Annotated[tuple[Words, ...], Meta(min_length=1)]
    requirements_only: bool = False  # Cards that single out such Characters are not fooled.


class Access(BaseEffect, frozen=True, tag="access"):
    """Lets the party stop on such Locations (M3) and cross holes (M5). "Jump" only crosses holes and barred piles."""

    to: Literal["Planetary", "Dimensional", "Jump"]
    denied: bool = False  # It takes that access away, whatever gives it.


class Vehicle(BaseEffect, frozen=True, tag="vehicle"):
    """Carries a party that fits (M1), at its own Movement or, with `adds`, that much beyond the party's."""

    seats: Count
    movement: Annotated[int, Meta(ge=0, le=99)]
    adds: bool = False


class Opens(BaseEffect, frozen=True, tag="open"):
    """Opens the Locations that match `only`, or with `ignoring` waives that many of their missing terms."""

    ignoring: Count | None = None


class Bar(BaseEffect, frozen=True, tag="bar"):
    """Keeps parties from doing these things at a face-up card's pile, unless they meet `requires`.

    To "land" is to stop there in a vehicle.
    """

    stops: Annotated[tuple[Passage, ...], Meta(min_length=1)] = ("scavenge",)
    requires: Condition = ""


class Waive(BaseEffect, frozen=True, tag="waive"):
    """Lets a Character use matching cards without their requirement and Energy, or only without the one named."""

    cards: Condition = ""
    just: Literal["energy", "requirement"] | None = None


class Cancel(BaseEffect, frozen=True, tag="cancel"):
    """The cards reached have no lasting effects while this holds."""


class Points(BaseEffect, frozen=True, tag="points"):
    """What the card scores, in place of the usual 1 (E1). With `ties`, its player wins a tie alone."""

    points: Amount
    ties: bool = False


class Shield(BaseEffect, frozen=True, tag="shield"):
    """Takes no damage, whether from a blow or a card, unless one of its keys says how much is stopped."""

    soaks: Steps | None = None  # That much less in an exchange, or with `each` from each attack.
    per: Per = ""  # It soaks that many times as much.
    each: bool = False
    blocks: Count | None = None  # That many whole attacks in an exchange, the largest first.
    times: Factor | None = None  # The damage is multiplied, so 2 is a weakness.
    reflects: bool = False  # What is stopped in an exchange hurts the attacker.
    immune: bool = False  # Nothing else that a card matching `against` does reaches it either.

    @property
    def whole(self) -> bool:
        return self.soaks is None and not self.blocks and self.times is None


class Overlooked(BaseEffect, frozen=True, tag="overlooked"):
    """Is no Disaster's victim while somebody else could be. With `by_rivals`, no rival may attack it."""

    by_rivals: bool = False


class Hold(BaseEffect, frozen=True, tag="hold"):
    """Stops a Character or a Disaster from doing something. "act" stops everything (C6).

    One who cannot "join" neither fights beside the others nor pools skills with them.
    """

    stops: Activity = "act"
    cards: Condition = ""  # It only stops equipping, playing, taking, protecting or joining these.


class Away(BaseEffect, frozen=True, tag="away"):
    """The Character is not with its party: it scores, but does nothing, slows nobody and cannot be struck."""


class Strikes(BaseEffect, frozen=True, tag="strikes"):
    """Says whom a Disaster strikes, and how many may fight it at once."""

    prefers: Condition = ""
    everyone: bool = False
    victims: Count = 1
    faces: Count | None = None


class FirstStrike(BaseEffect, frozen=True, tag="first_strike"):
    """A threat that this Character helps to defeat does not land its blow."""


class CheatDeath(BaseEffect, frozen=True, tag="cheat_death"):
    """The Character is Bonked instead of slain."""


class Reaction(BaseEffect, frozen=True, kw_only=True):
    """Waits for something to happen to a card that it reaches. That card is `it` to the steps in `effects`."""

    effects: "tuple[Effect, ...]" = ()
    optional: bool = False  # Its player is asked first.
    once: Once | None = None
    spends: bool = False  # It costs a use of the card, or else the card itself.

    @property
    def awaits(self) -> str:
        return (
            self.event if isinstance(self, Trigger) else f"instead {self.of}" if isinstance(self, Replacement) else ""
        )


class Trigger(Reaction, frozen=True, tag="on"):
    """Carries out its steps after the event."""

    event: Moment


class Replacement(Reaction, frozen=True, tag="instead"):
    """Carries out its steps, if it has any, in place of the event."""

    of: Harm


class Heal(BaseEffect, frozen=True, tag="heal"):
    """Heals by `amount`, or to full."""

    amount: Count | None = None


class Damage(BaseEffect, frozen=True, tag="damage"):
    amount: Count
    pierces: bool = False  # No shield stops it.
    per: Per = ""


class Defeat(BaseEffect, frozen=True, tag="defeat"):
    """Defeats Disasters."""


class Destroy(BaseEffect, frozen=True, tag="destroy"):
    """Discards cards other than Characters: Tools, Items, Locations and the like."""


class Bonk(BaseEffect, frozen=True, tag="bonk"):
    """The Character sits out its player's next turn (C5)."""


class Kill(BaseEffect, frozen=True, tag="kill"):
    """The Character is slain at once."""


class Revive(BaseEffect, frozen=True, tag="revive"):
    """A dead Character rejoins its party."""


class Recover(BaseEffect, frozen=True, tag="recover"):
    """A card that its player has discarded, other than a Character, comes back to stock."""


class Free(BaseEffect, frozen=True, tag="free"):
    """Lifts something that was left on a card. With `cards`, it lifts only what such cards left."""

    what: Literal["holds", "effects", "bonk", "charm"] = "holds"
    cards: Condition = ""


class Control(BaseEffect, frozen=True, tag="control"):
    """Acts as a successful charm (X5)."""


class Transform(BaseEffect, frozen=True, tag="transform"):
    """Changes a two-form card to its other form, or to form `to`."""

    to: Literal[1, 2] | None = None


class Reload(BaseEffect, frozen=True, tag="reload"):
    """Gives a card all its uses back, even one that was just used up."""


class MoveAgain(BaseEffect, frozen=True, tag="move_again"):
    """The party may move once more this turn."""


class Tally(BaseEffect, frozen=True, tag="count"):
    """Adds to a card's counters, uses or turns left, or with `afresh` sets them."""

    what: Literal["counters", "uses", "turns"] = "counters"
    amount: Amount = 1
    per: Per = ""
    afresh: bool = False


class Put(BaseEffect, frozen=True, tag="put"):
    """Moves known cards: to the player, back to their last owner, onto a card, or onto, under or into a pile."""

    to: Literal["player", "owner", "attached", "in_play", "dead", "board", "under", "draw_pile", "draw_top"]
    at: Where = Where()
    onto: Who = "self"
    afresh: bool = False  # On the board, it is met as if it had just been turned up.


class Become(BaseEffect, frozen=True, tag="become"):
    """The card plays as a copy of another, or as another kind. With no keys it is itself again."""

    like: Who | None = None
    type: CardType | None = None
    blank: bool = False  # It loses its stats and all that its text does.
    stats: dict[Stat, Amount] = {}
    categories: tuple[Words, ...] = ()
    effects: "tuple[Lasting, ...]" = ()


class Send(BaseEffect, frozen=True, tag="send"):
    """Moves the token of each party that it reaches."""

    at: Where


class Fetch(BaseEffect, frozen=True, tag="fetch"):
    """Takes face-down cards from the draw pile or, with `at`, from a pile. With no keys, it draws one card."""

    at: Where | None = None
    cards: Condition = ""
    count: Count = 1
    pick: Literal["top", "choose", "random"] = "top"
    depth: Count | None = None  # It looks no deeper than this.
    to: Literal["player", "discard", "board", "top"] = "player"


class Peek(BaseEffect, frozen=True, tag="peek"):
    """The player looks at the top cards of the draw pile or, with `at`, of a pile."""

    at: Where | None = None
    count: Count = 1


class Show(BaseEffect, frozen=True, tag="show"):
    """Hidden cards are shown to the player, or to everybody."""

    to_all: bool = False


class Each(BaseEffect, frozen=True, tag="each"):
    """Carries out its steps for each card reached, which is `it` to them. With none, it only picks `them`."""

    effects: "tuple[Effect, ...]" = ()
    for_owner: bool = False  # The steps are taken by that card's player, and look at that party.


class Option(Value, frozen=True):
    name: Words
    effects: "tuple[Effect, ...]" = ()


class Either(BaseEffect, frozen=True, tag="either"):
    """For each card reached, one option is carried out. The first is the default."""

    options: Annotated[tuple[Option, ...], Meta(min_length=2, max_length=12)]
    by: Literal["player", "owner", "chance"] = "player"


# Lasting effects hold for as long as their card or play does. The others are steps, which happen once.
Lasting = (
    Change | Attacks | Amplify | Skill | CountsAs | Access | Vehicle | Opens | Bar | Waive | Cancel | Points | Shield
    | Overlooked | Hold | Away | Strikes | FirstStrike | CheatDeath | Trigger | Replacement
)  # fmt: skip
Instant = (
    Heal | Damage | Defeat | Destroy | Bonk | Kill | Revive | Recover | Free | Control | Transform | Reload | MoveAgain
    | Tally | Put | Become | Send | Fetch | Peek | Show | Each | Either
)  # fmt: skip
Effect = Lasting | Instant
KINDS: dict[str, type[BaseEffect]] = {str(kind.__struct_config__.tag): kind for kind in get_args(Effect)}


def nested(effects: tuple[Effect, ...], into: tuple[type, ...] = (BaseEffect,)) -> Iterator[Effect]:
    """Gives these effects and the steps inside them."""
    for effect in effects:
        yield effect
        for holder in (effect.options if isinstance(effect, Either) else (effect,)) if isinstance(effect, into) else ():
            yield from nested(getattr(holder, "effects", ()), into)

"""The closed vocabulary of what a card can do. Effects are data: docs/card-facts.md describes each."""

from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.cards.stats import Amount, Stat, Value

Words = Annotated[str, Meta(max_length=300)]
Count = Annotated[int, Meta(ge=1, le=99)]
Factor = Annotated[float, Meta(ge=0, le=10)]
Half = Literal["physical", "charm"]
Realm = Literal["Planetary", "Dimensional"]
Activity = Literal["act", "move", "attack", "charm", "scavenge"]
Who = Literal[
    "self",
    "party",
    "others",
    "everyone",
    "opponent",
    "target",
    "their_party",
    "random",
    "strongest",
    "disasters",
    "vehicles",
]
CHOSEN: tuple[Who, ...] = ("target", "their_party")  # These need a piece to be picked when the card is played.
REALMS: tuple[Realm, ...] = get_args(Realm)


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="kind"):
    """Whom an effect reaches, and on what conditions. The conditions are written as requirements."""

    who: Who = "self"
    only: Words = ""  # Each card reached must match this.
    against: Words = ""  # The opponent in the exchange must match this.
    when: Words = ""  # The party, pooled, must meet this.
    unless: Words = ""  # The party, pooled, must not meet this.
    ask: Words = ""  # What the app cannot know: the table ticks it.
    form: Literal[1, 2] | None = None  # Only in this form of a two-form card.

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(words for words in (self.only, self.against, self.when, self.unless) if words)


class Change(BaseEffect, frozen=True, tag="stat"):
    """Changes stats, in the order of D6."""

    set: dict[Stat, Amount] = {}
    at_least: dict[Stat, Amount] = {}
    add: dict[Stat, Amount] = {}
    times: dict[Stat, Factor] = {}
    per: Words = ""  # `add` counts once for each "Character" in the party, or point of a stat, skill or "total Attack".

    def __post_init__(self) -> None:
        if not self.stats:
            raise ValueError("A stat change must set, raise, add to or multiply at least one stat")

    @property
    def stats(self) -> frozenset[Stat]:
        return frozenset((*self.set, *self.at_least, *self.add, *self.times))

    def factor(self, stat: Stat) -> Fraction:
        """The multiplier as a simple fraction, so that 0.33 of 9 is 3."""
        return Fraction(self.times[stat]).limit_denominator(10)


class Skill(BaseEffect, frozen=True, tag="skill"):
    """Gives or takes skills, written as on a Character: "Chi x2", "Cooking -1"."""

    skills: Annotated[tuple[Words, ...], Meta(min_length=1)]
    mode: Literal["add", "if_new", "one_of", "remove"] = "add"


class CountsAs(BaseEffect, frozen=True, tag="counts_as"):
    """Gives categories, or a gender for requirements."""

    categories: Annotated[tuple[Words, ...], Meta(min_length=1)]
    requirements_only: bool = False  # Cards that single out such Characters are not fooled.


class Access(BaseEffect, frozen=True, tag="access"):
    """Lets the party stop on such Locations (M3) and cross holes (M5)."""

    to: Realm


class Vehicle(BaseEffect, frozen=True, tag="vehicle"):
    """Carries a party that fits (M1), at its own Movement or, with `adds`, that much beyond the party's."""

    seats: Count
    movement: Annotated[int, Meta(ge=0, le=99)]
    adds: bool = False


class Opens(BaseEffect, frozen=True, tag="open"):
    """Opens the Locations that match `only`, or with `ignoring` waives that many of their missing terms."""

    ignoring: Count | None = None


class Points(BaseEffect, frozen=True, tag="points"):
    """What the card scores, in place of the usual 1 (E1)."""

    points: Amount


class Shield(BaseEffect, frozen=True, tag="shield"):
    """Takes no damage in an exchange, or `soaks` that much less."""

    soaks: Count | None = None
    immune: bool = False  # Nothing else that a card matching `against` does reaches it either.


class Overlooked(BaseEffect, frozen=True, tag="overlooked"):
    """Is never a Disaster's victim while somebody else could be."""


class Hold(BaseEffect, frozen=True, tag="hold"):
    """Stops a Character or a Disaster from doing something. "act" stops everything."""

    stops: Activity = "act"


class Strikes(BaseEffect, frozen=True, tag="strikes"):
    """How a Disaster picks victims: those who match `prefers` first, or the whole party at once."""

    prefers: Words = ""
    everyone: bool = False


class FirstStrike(BaseEffect, frozen=True, tag="first_strike"):
    """A threat that this Character helps to defeat does not land its blow."""


class CheatDeath(BaseEffect, frozen=True, tag="cheat_death"):
    """Bonked instead of slain."""


class Heal(BaseEffect, frozen=True, tag="heal"):
    """Heals by `amount`, or to full."""

    amount: Count | None = None


class Damage(BaseEffect, frozen=True, tag="damage"):
    amount: Count


class Defeat(BaseEffect, frozen=True, tag="defeat"):
    """Defeats Disasters."""


class Destroy(BaseEffect, frozen=True, tag="destroy"):
    """Discards cards in play other than Characters: Tools, Items, Locations and the like."""


class Bonk(BaseEffect, frozen=True, tag="bonk"):
    """The Character sits out its player's next turn (C5)."""


class Kill(BaseEffect, frozen=True, tag="kill"):
    """The Character is slain at once."""


class Revive(BaseEffect, frozen=True, tag="revive"):
    """A dead Character rejoins its party."""


class Recover(BaseEffect, frozen=True, tag="recover"):
    """A card that its player has discarded, other than a Character, comes back to stock."""


class Free(BaseEffect, frozen=True, tag="free"):
    """Lifts the holds that plays and Disasters have left on a Character."""


class Control(BaseEffect, frozen=True, tag="control"):
    """As a successful charm (X5)."""


class Transform(BaseEffect, frozen=True, tag="transform"):
    """Changes a two-form card to its other form, or to form `to`."""

    to: Literal[1, 2] | None = None


class Reload(BaseEffect, frozen=True, tag="reload"):
    """Gives a card all its uses back, even one that was just used up."""


class MoveAgain(BaseEffect, frozen=True, tag="move_again"):
    """The party may move once more this turn."""


# Lasting effects hold for as long as their card or play does. The others happen once.
Lasting = (
    Change
    | Skill
    | CountsAs
    | Access
    | Vehicle
    | Opens
    | Points
    | Shield
    | Overlooked
    | Hold
    | Strikes
    | FirstStrike
    | CheatDeath
)
Instant = (
    Heal | Damage | Defeat | Destroy | Bonk | Kill | Revive | Recover | Free | Control | Transform | Reload | MoveAgain
)
Effect = Lasting | Instant
KINDS: dict[str, type[BaseEffect]] = {str(kind.__struct_config__.tag): kind for kind in get_args(Effect)}


class Play(Value, frozen=True):
    """One way to use a card: a Flash, half of a Combat card, an Item given up, a way past a Disaster."""

    effects: tuple[Effect, ...] = ()
    name: Words = ""
    half: Half | None = None
    requires: Words = ""  # Of its user; of the party for a Global Effect or a card on the board.
    energy: Count | None = None
    costs: Words = ""  # Another card of the party's, matching this, is discarded.
    keeps: bool = False  # The card is not discarded. Characters and cards on the board never are.
    once: Literal["turn", "game"] | None = None
    # A number counts turns; "fight" waits for the next exchange, in whichever turn. Unset, X2 decides.
    lasts: Literal["exchange", "fight", "turn", "game"] | Count | None = None
    after: Literal["blow", "defeat"] | None = None  # When it befalls, if not as the Disaster is turned up.
    note: Words = ""  # What this play leaves to the table, in our own words.

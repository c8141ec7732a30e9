"""How an effect says which cards, which pile and how many. docs/card-facts.md describes each key."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.cards.conditions import Condition, Words
from rules.cards.kinds import Zone
from rules.cards.stats import Amount, Value

Count = Annotated[int, Meta(ge=1, le=99)]
Steps = Annotated[int, Meta(ge=0, le=99)]
Factor = Annotated[float, Meta(ge=0, le=10)]
Shift = Annotated[int, Meta(ge=-99, le=99)]
Pick = Literal["all", "choose", "random"]
WhoWord = Literal[
    "self", "card", "party", "others", "everyone", "rivals", "opponent", "target", "their_party", "random", "strongest",
    "disasters", "vehicles", "it", "them",
]  # fmt: skip
CHOSEN: tuple[WhoWord, ...] = ("target", "their_party")  # These need a piece to be picked when the card is played.


class Select(Value, frozen=True):
    """Cards on the table. Each key narrows what the keys before it leave."""

    of: "Who | None" = None  # Start from these cards, or with `via` from those that are related to them.
    via: Literal["attached", "bearer", "player", "near"] | None = None
    among: tuple[Zone, ...] = ()  # Unset, it is Characters; or any zone, for `of` and what is attached or bears.
    whose: Literal["mine", "rivals", "anybody"] | None = None  # Unset, it is mine unless a place or `of` is given.
    within: Steps | None = None
    reach: "Quantity | None" = None  # In place of `within`, a number of steps read off the table.
    only: Condition = ""
    but_self: bool = False
    but: "Who | None" = None  # These are left out.
    away: bool = False  # Characters who are away count too.
    most: Literal["strongest", "weakest", "attack", "nearest", "latest"] | None = None
    skip: Steps = 0  # With "latest", this many later ones are passed over.
    pick: Pick = "all"
    count: Count = 1
    by: Literal["player", "owner"] = "player"


Who = WhoWord | Select


class Where(Value, frozen=True):
    """One pile. With no keys it is the pile on which the card itself is."""

    of: Who = "card"
    haven: bool = False  # The party's own Haven (C8).
    shift: tuple[Shift, Shift] | None = None  # East and south, as far as there are piles.
    within: Steps = 0
    reach: "Quantity | None" = None  # In place of `within`.
    elsewhere: bool = False
    has: Condition = ""  # A face-up card on it matches this.
    lacks: Condition = ""
    most: Literal["nearest", "farthest"] | None = None
    pick: Literal["choose", "random"] = "choose"


class Quantity(Value, frozen=True):
    """A number read off the table: a measure summed over some cards, scaled, rounded down, then shifted."""

    measure: Words = "cards"  # A stat, "base" and a stat, a skill, a word such as "counters", or "cards" to count them.
    of: Who = "self"
    times: Factor = 1
    plus: Amount = 0
    at_most: Count | None = None


Per = Words | Quantity

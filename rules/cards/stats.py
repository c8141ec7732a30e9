"""The five stats (C2)."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Stat = Literal["attack", "defense", "movement", "charm", "energy"]
STATS: tuple[Stat, ...] = get_args(Stat)

MOST = 9999
Amount = Annotated[int, Meta(ge=-MOST, le=MOST)]


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of everything the rules store: immutable, compared by content, and checked when read."""


class Stats(Value, frozen=True):
    """One form's printed numbers. None is a stat that the card lacks or leaves to its text, never a 0."""

    attack: Amount | None = None
    defense: Amount | None = None
    movement: Amount | None = None
    charm: Amount | None = None
    energy: Amount | None = None

    def known(self) -> dict[Stat, int]:
        return {stat: value for stat in STATS if (value := getattr(self, stat)) is not None}


def clamp(amount: int) -> int:
    """Keeps a worked-out number within what can be stored as an Amount."""
    return max(-MOST, min(amount, MOST))

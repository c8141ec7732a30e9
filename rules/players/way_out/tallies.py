"""All that matters about a piece in one exchange, as a few numbers that are quick to add up.

A change is a Tally too: the blank one changes nothing.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Final, NamedTuple

from rules.cards import effects as fx
from rules.cards.stats import Stat

FOUGHT_WITH: Final[tuple[Stat, ...]] = ("attack", "charm", "defense")

# Marks are plain bits, since they are tested in the innermost loop.
NO_ATTACK, NO_CHARM, NO_PROTECT = 1, 2, 4
HARMLESS = 8  # The threat is shielded from it.
UNTOUCHED = 16  # The threat's blow does not land on it.
STRIKES_FIRST = 32
CHEATS_DEATH = 64
BEATEN = 128  # The threat, once it is out of the way.
SITS_OUT = NO_ATTACK | NO_CHARM | NO_PROTECT


class Line(NamedTuple):
    """One stat, in the parts that D6 applies in order."""

    printed: int | None = None
    replaced: int | None = None
    least: int | None = None
    add: int = 0
    times: int | Fraction = 1
    by_hand: int = 0

    @classmethod
    def of(cls, change: fx.Change, stat: Stat, count: int, *, by_hand: bool) -> "Line":
        add = change.add.get(stat, 0)
        times = _whole(change.factor(stat)) if stat in change.times else 1
        added = (0, times, add) if by_hand else (add * count, times, 0)
        return cls(None, change.set.get(stat), change.at_least.get(stat), *added)

    @property
    def base(self) -> int | None:
        base = self.printed if self.replaced is None else self.replaced
        return base if self.least is None else max(base or 0, self.least)

    @property
    def only_adds(self) -> bool:
        return self == Line(add=self.add)

    @property
    def even(self) -> bool:
        """Whether each point added is worth the same, with nothing lost to rounding or to the floor at 0."""
        base = self.base
        return base is not None and base + self.add >= 0 and self.by_hand >= 0 and isinstance(self.times, int)

    def plus(self, other: "Line") -> "Line":
        if other == BLANK_LINE:
            return self
        return Line(
            self.printed if other.printed is None else other.printed,
            self.replaced if other.replaced is None else other.replaced,
            self.least if other.least is None else max(self.least or 0, other.least),
            self.add + other.add,
            self.times if other.times == 1 else _whole(self.times * other.times),
            self.by_hand + other.by_hand,
        )

    def since(self, old: "Line") -> "Line":
        printed, replaced, least = (now if now != was else None for now, was in zip(self[:3], old[:3], strict=True))
        times = _whole(Fraction(self.times) / old.times) if old.times and self.times != old.times else 1
        return Line(printed, replaced, least, self.add - old.add, times, self.by_hand - old.by_hand)


BLANK_LINE = Line()


def _whole(number: int | Fraction) -> int | Fraction:
    return int(number) if number.denominator == 1 else number


@lru_cache(maxsize=4096)
def value(line: Line) -> int:
    """What a stat comes to. One that the card lacks counts for nothing."""
    base = line.base
    return max((0 if base is None else int(max(base + line.add, 0) * line.times)) + line.by_hand, 0)


class Tally(NamedTuple):
    attack: Line = BLANK_LINE
    charm: Line = BLANK_LINE
    defense: Line = BLANK_LINE
    damage: int = 0
    healed: int = 0  # After the exchange.
    soaks: int = 0
    marks: int = 0

    @property
    def left(self) -> int:
        return value(self.defense) - self.damage

    @property
    def can_fall(self) -> bool:
        return self.defense.base is not None or bool(self.defense.by_hand)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.attack.plus(other.attack),
            self.charm.plus(other.charm),
            self.defense.plus(other.defense),
            max(self.damage + other.damage, 0),
            self.healed + other.healed,
            self.soaks + other.soaks,
            self.marks | other.marks,
        )

    def since(self, old: "Tally") -> "Tally":
        hurt = self.damage - old.damage
        lines = (self.attack.since(old.attack), self.charm.since(old.charm), self.defense.since(old.defense))
        return Tally(*lines, max(hurt, 0), max(-hurt, 0), self.soaks - old.soaks, self.marks & ~old.marks)


BLANK = Tally()
Tallies = dict[str, Tally]  # By piece.


def changed(tallies: Tallies, changes: Tallies) -> Tallies:
    return tallies | {piece: tallies[piece].plus(change) for piece, change in changes.items()}


def difference(after: Tallies, before: Tallies) -> Tallies | None:
    """The changes that lead from one to the other. None where something was taken away that a change cannot undo."""
    if after.keys() != before.keys():
        return None
    changes = {piece: tally.since(before[piece]) for piece, tally in after.items() if tally != before[piece]}
    for piece, change in changes.items():
        reached = before[piece].plus(change)
        if reached._replace(damage=reached.damage - reached.healed, healed=0) != after[piece]:
            return None
    return changes


def best_of(change: Tally, *, ours: bool) -> Tally:
    """A change without the parts that can only harm the party."""

    def part(line: Line) -> Line:
        pick = max if ours else min
        least = line.least if ours else None
        return line._replace(least=least, add=pick(line.add, 0), times=pick(line.times, 1))

    lines = (part(change.attack), part(change.charm) if ours else BLANK_LINE, part(change.defense))
    if ours:
        marks = change.marks & ~(SITS_OUT | HARMLESS)
        return Tally(*lines, min(change.damage, 0), change.healed, max(change.soaks, 0), marks)
    return Tally(*lines, max(change.damage, 0), 0, min(change.soaks, 0), change.marks)

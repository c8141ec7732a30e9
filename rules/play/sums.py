"""Adding up one stat, and saying how (D6)."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.profiles import Profile
from rules.cards.stats import Stat
from rules.state.pieces import Boost


class Influence(Struct, frozen=True):
    """One effect reaching one piece."""

    effect: fx.Lasting
    label: str
    source: str  # The piece it comes from; none for an adjustment by hand.
    player: str | None  # Whose party its conditions look at.
    card: Card | None = None  # The source's.
    number: int = 0  # Which of that card's effects it is.
    boost: Boost | None = None


Changes = Sequence[tuple[fx.Change, Influence]]


def add_up(
    stat: Stat, printed: int | None, changes: Changes, others: Sequence[Influence], parts: list[str] | None = None
) -> int | None:
    """Makes replacements, then additions, then multipliers. The table's own adjustments have the last word.

    If `parts` is given, it is filled with the words of the sum.
    """
    value, label = _replaced(stat, printed, changes)
    if parts is not None:
        parts.append(f"{label} {value}".strip())
    if value is not None:
        value = _multiplied(stat, _added(stat, value, changes, others, parts), changes, others, parts)
    for change, by in changes:
        if not by.source and stat in change.add:
            if parts is not None:
                parts[:] = [*(parts if value is not None else ["?"]), _signed(by.label, change.add[stat])]
            value = (value or 0) + change.add[stat]
    return value if value is None else max(value, 0)


def _replaced(stat: Stat, value: int | None, changes: Changes) -> tuple[int | None, str]:
    """The latest play wins over cards that are worn, and among those the highest."""
    label = ""
    if sets := [(by.boost.id if by.boost else 0, c.set[stat], by.label) for c, by in changes if stat in c.set]:
        _, value, label = max(sets)
    for change, by in changes:
        if stat in change.at_least and (value is None or value < change.at_least[stat]):
            value, label = change.at_least[stat], by.label
    return value, label


def _added(stat: Stat, value: int, changes: Changes, others: Sequence[Influence], parts: list[str] | None) -> int:
    added: dict[str, int] = {}
    floored = []
    for change, by in changes:
        if by.source and (amount := change.add.get(stat)):
            if change.floor and amount < 0:
                floored.append((change.floor, amount, by.label))
            else:
                added[by.label] = added.get(by.label, 0) + (_amplified(stat, amount, by, others) if others else amount)
    for floor, amount, label in sorted(floored):
        added[label] = added.get(label, 0) + max(amount, min(floor - value - sum(added.values()), 0))
    if parts is not None:
        parts += [_signed(label, amount) for label, amount in added.items() if amount]
    return max(value + sum(added.values()), 0)


def _amplified(stat: Stat, amount: int, by: Influence, others: Sequence[Influence]) -> int:
    if amount < 0 or by.card is None:
        return amount
    found = [e for each in others if isinstance(e := each.effect, fx.Amplify) and Profile(by.card).matches(e.cards)]
    exact = Fraction(amount)
    for amplify in found:
        exact *= fx.fraction(amplify.times.get(stat, 1))
    return max(int(exact) + sum(amplify.add.get(stat, 0) for amplify in found), 0)


def _multiplied(stat: Stat, value: int, changes: Changes, others: Sequence[Influence], parts: list[str] | None) -> int:
    factors = [(change.factor(stat), by.label) for change, by in changes if stat in change.times]
    exact: Fraction | int = value
    for factor, _ in factors:
        exact *= factor
    attacks = count_attacks(others) if stat == "attack" else 1
    if parts is not None:
        for words in [f"{label} {factor}" for factor, label in factors] + [f"{attacks} attacks"] * (attacks > 1):
            parts[:] = [f"({' '.join(parts)})" if len(parts) > 1 else parts[0], f"× {words}"]
    return int(exact) * attacks


def count_attacks(influences: Sequence[Influence]) -> int:
    return 1 + sum(e.extra for each in influences if isinstance(e := each.effect, fx.Attacks) and not e.situational)


def _signed(label: str, amount: int) -> str:
    return f"{'+' if amount >= 0 else '−'} {label} {abs(amount)}"

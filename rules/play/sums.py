"""Adding up one stat, and saying how (D6)."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from rules.cards import effects as fx
from rules.cards.stats import Stat


class Applied(NamedTuple):
    change: fx.Change
    label: str
    times: int
    by_hand: bool


def add_up(stat: Stat, printed: int | None, changes: list[Applied]) -> tuple[int | None, list[str]]:
    """D6: replacements, then additions, then multipliers. The table's own adjustments have the last word."""
    value, parts = printed, [str(printed)]
    for change, label, _, _ in changes:
        if stat in change.set:
            value, parts = change.set[stat], [f"{label} {change.set[stat]}"]
    for change, label, _, _ in changes:
        if stat in change.at_least and (value is None or value < change.at_least[stat]):
            value, parts = change.at_least[stat], [f"{label} {change.at_least[stat]}"]
    if value is not None:
        added: Counter[str] = Counter()
        for change, label, times, by_hand in changes:
            added[label] += 0 if by_hand else change.add.get(stat, 0) * times
        parts += [_signed(label, amount) for label, amount in added.items() if amount]
        exact = Fraction(max(value + added.total(), 0))
        for change, label, _, _ in changes:
            if stat in change.times:
                factor = change.factor(stat)
                exact *= factor
                parts = [f"({' '.join(parts)})" if len(parts) > 1 else parts[0], f"× {label} {factor}"]
        value = int(exact)
    for change, label, _, by_hand in changes:
        if by_hand and stat in change.add:
            parts = [*(parts if value is not None else ["?"]), _signed(label, change.add[stat])]
            value = (value or 0) + change.add[stat]
    return value, parts


def _signed(label: str, amount: int) -> str:
    return f"{'+' if amount >= 0 else '−'} {label} {abs(amount)}"

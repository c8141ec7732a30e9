"""Saying which seats are computers. A seat's level is empty if a person plays it."""

from collections.abc import Sequence

LEVELS = {"random": "Random", "plain": "Plain", "strong": "Strong"}
NAMES = ("Kagato", "Washu", "Happosai", "Kodachi", "Ryoko", "Shampoo")


def by_name(players: Sequence[str], levels: Sequence[str]) -> dict[str, str]:
    return {name: level for name, level in zip(players, levels, strict=False) if level}


def named(names: Sequence[str], levels: Sequence[str]) -> list[str]:
    """Gives each computer that was left unnamed a name of its own."""
    spare = (name for name in NAMES if name not in names)
    computers = {seat for seat, level in enumerate(levels) if level}
    return [
        next(spare, "") if seat in computers and name.strip() in ("", f"Player {seat + 1}") else name
        for seat, name in enumerate(names)
    ]

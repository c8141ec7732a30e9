"""How sure a share of simulated games is."""

from math import sqrt

_Z = 1.96


def interval(wins: float, games: int) -> tuple[float, float]:
    """Gives Wilson's 95% interval for the share of games won."""
    share, spread = wins / games, _Z**2 / games
    middle = (share + spread / 2) / (1 + spread)
    margin = _Z * sqrt(share * (1 - share) / games + spread / (4 * games)) / (1 + spread)
    return max(middle - margin, 0), min(middle + margin, 1)

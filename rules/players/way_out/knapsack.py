"""The least that a hand could cost if each card simply added so much to the fight and so much to safety."""

from rules.players.way_out.effort import Effort

NEVER = 10**9
Gain = tuple[int, int, int]  # A price, and what it buys towards winning and towards staying up.


class Knapsack:
    """One card's gains, and the rest of the hand. Hands that end alike share their tails, with their sums."""

    def __init__(self, effort: Effort, gains: frozenset[Gain] = frozenset(), rest: "Knapsack | None" = None) -> None:
        self._effort, self.rest = effort, rest or self
        self._gains = [
            g for g in gains if not any(o != g and o[0] <= g[0] and o[1] >= g[1] and o[2] >= g[2] for o in gains)
        ]
        self._fight: int = max((gain[1] for gain in gains), default=0) + (rest._fight if rest else 0)
        self._safety: int = max((gain[2] for gain in gains), default=0) + (rest._safety if rest else 0)
        self._both: int = max((gain[1] + gain[2] for gain in gains), default=0) + (rest._both if rest else 0)
        self._known: dict[tuple[int, int], int] = {}
        self._longer: dict[frozenset[Gain], Knapsack] = {}

    def with_card(self, gains: frozenset[Gain]) -> "Knapsack":
        if gains not in self._longer:
            self._effort.spend(10)
            self._longer[gains] = Knapsack(self._effort, gains, self)
        return self._longer[gains]

    def price(self, fight: int, safety: int) -> int:
        if not fight and not safety:
            return 0
        if fight > self._fight or safety > self._safety or fight + safety > self._both:
            return NEVER
        best = self._known.get((fight, safety))
        if best is None:
            self._effort.spend(2)
            price = self.rest.price
            best = price(fight, safety)
            for cost, more, safer in self._gains:
                if cost < best and ((more and fight) or (safer and safety)):
                    best = min(best, cost + price(max(fight - more, 0), max(safety - safer, 0)))
            self._known[fight, safety] = best
        return best

"""A rough playout of who gets to which pile first, on the map alone. A pile that has been dug becomes a hole."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules.state.board import Place, neighbours, steps_between

_ROUNDS = 8
_PATIENCE = 0.85  # What a card is worth for each round of waiting, since the playout grows less sure.


class Racer(NamedTuple):
    at: Place | None
    speed: int
    can_dig: frozenset[Place]
    flies: bool  # Holes do not stop it.


def race(
    first: Place,
    racers: Sequence[Racer],
    cards: Mapping[Place, int],
    places: frozenset[Place],
    ground: frozenset[Place],
    lasting: frozenset[Place],
) -> float:
    """Gives how many more cards the first racer gets than the others on average, if it goes to `first` now.

    After that everybody takes the nearest pile. The `lasting` piles have a Location, and never become holes.
    """
    left, at, lead = dict(cards), [racer.at for racer in racers], 0.0
    ready = [0] * len(racers)
    for round_ in range(_ROUNDS):
        for number, racer in enumerate(racers):
            if ready[number] > round_ or not left:
                continue
            start = at[number]
            steps = steps_between(start, places if racer.flies else ground) if start else dict.fromkeys(left, 1)
            turns = {p: ceil(steps[p] / max(racer.speed, 1)) for p in left if p in racer.can_dig and p in steps}
            if not turns:
                ready[number] = _ROUNDS
                continue
            if (round_, number) == (0, 0) and first in turns:
                place = first
            elif number:
                place = min(turns, key=lambda p: (steps[p], _company(p, left)))
            else:
                place = min(turns, key=lambda p: (turns[p], -left[p], _company(p, left)))
            at[number], ready[number] = place, round_ + max(turns[place], 1)
            lead += left.pop(place) * _PATIENCE ** ready[number] * (-1 / (len(racers) - 1) if number else 1)
            ground = ground if place in lasting else ground - {place}
    return lead


def _company(place: Place, left: Mapping[Place, int]) -> int:
    return sum(each in left for each in neighbours(place))

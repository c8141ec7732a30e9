"""The chance that a blind shuffle seals a pile: leaves cards under a Location that nothing in reach can open."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from rules.cards.card import Card
from rules.dealing.keys import Keys

MAX_RISK = 1 / 20
_SHUFFLES = 400


class Risk:
    """An upper bound on that chance, kept up as Locations join a board.

    A Location that the hands open adds nothing. Any other is a lock, and stays shut only if each separate set of its
    keys has a card under a lock that is still shut. Opening the locks from last to first, the nth faces n of them.
    """

    def __init__(self, keys: Keys, held: Sequence[str], loose: Sequence[str], cards: int, pile_size: int) -> None:
        self.keys, self.held, self.loose = keys, held, loose
        self.total = 0.0
        self._locks = 0
        self._under_one = (pile_size - 1) / 2 / (cards - 3)  # The chance that one card lies under one Location.

    def of(self, location: Card) -> float:
        """What one more Location would add."""
        chance = 1.0
        for ring in islice(self.keys.rings(location, self.held, self.loose), 3):
            chance *= min(1.0, len(ring) * (self._locks + 1) * self._under_one)
        return chance

    def add(self, chance: float) -> None:
        self.total += chance
        self._locks += chance > 0


def bound(keys: Keys, held: Sequence[Card], board: Sequence[Card], pile_size: int) -> float:
    loose = [card.id for card in board if card.fits_hand]
    risk = Risk(keys, [card.id for card in held], loose, len(board), pile_size)
    for location in sorted((card for card in board if card.is_location), key=risk.of, reverse=True):
        risk.add(risk.of(location))
    return risk.total


def chance_of_seal(keys: Keys, held: Sequence[Card], board: Sequence[Card], pile_size: int) -> float:
    """The bound where that is low enough; otherwise the share of trial shuffles that seal, the same every time."""
    if (most := bound(keys, held, board, pile_size)) <= MAX_RISK:
        return most
    hands = [card.id for card in held]
    loose = [card.id for card in board if card.fits_hand]
    locks = [card for card in board if card.is_location and keys.ring(card, hands, loose) != []]
    if any(keys.ring(lock, hands, loose) is None for lock in locks):
        return 1 - 1 / pile_size  # Harmless only at the bottom of its pile.
    useful = {card for lock in locks for way in keys.ways(lock) for _, givers in way for card in givers}
    loose = [card for card in loose if card in useful]
    rng = Random(0)
    trials = (rng.sample(range(len(board)), len(locks) + len(loose)) for _ in range(_SHUFFLES))
    return sum(_seals(keys, hands, locks, loose, places, pile_size) for places in trials) / _SHUFFLES


def _seals(keys: Keys, hands: list[str], locks: list[Card], loose: list[str], places: list[int], size: int) -> bool:
    shut = {place: lock for place, lock in zip(places, locks, strict=False) if place % size < size - 1}
    while shut:
        buried = {under for place in shut for under in range(place + 1, place - place % size + size)}
        reached = hands + [card for card, place in zip(loose, places[len(locks) :], strict=True) if place not in buried]
        still = {place: lock for place, lock in shut.items() if keys.ring(lock, reached) is None}
        if len(still) == len(shut):
            return True
        shut = still
    return False

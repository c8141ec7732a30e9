"""Picks a fair board's Disasters."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.cards.card import Card
from rules.dealing.bag import Bag
from rules.dealing.deals import Order
from rules.dealing.threats import Rivals, menace

_FIGHTERS = 0.85  # Of a normal board's Disasters.
_DIRE = 0.1  # Of its fighters, on average: those drawn from all, rather than from the milder ones.
_LOOKS = 10  # For each one that is as hard on every hand.


class Disasters:
    """Made once for any number of deals."""

    def __init__(self, cards: Sequence[Card], order: Order) -> None:
        ranked = sorted(cards, key=menace)
        self._normal = order.disasters == "normal"
        liked = {"gentle": _milder(ranked), "normal": ranked, "harsh": ranked[len(ranked) // 2 :]}[order.disasters]
        self._liked, self.liked_ids = liked, {card.id for card in liked}
        self._mishaps = [card for card in ranked if not card.fights]
        self._fighters = [card for card in ranked if card.fights]
        self._mild_fighters = _milder(self._fighters)

    def draw(self, bag: Bag, rivals: Rivals, count: int) -> Iterator[Card]:
        """Most of them fight. A normal board's fighters are mostly mild, since one blow can slay a Character."""
        fighters = int(count * _FIGHTERS + bag.rng.random())
        for number in range(count):
            if not self._normal:
                looks = _some(bag, self._liked)
            elif number >= fighters:
                looks = _some(bag, self._mishaps)
            elif bag.rng.random() < _DIRE:
                looks = _some(bag, self._fighters)
            else:
                looks = _some(bag, self._mild_fighters)
                if number % 2:  # Not all, or the hands would run out of cards.
                    looks.sort(key=rivals.need_a_card, reverse=True)
            yield bag.take(next(filter(rivals.fare_alike, looks), looks[0])) if looks else bag.draw("disaster")


def _milder(ranked: list[Card]) -> list[Card]:
    return ranked[: len(ranked) - len(ranked) // 2]


def _some(bag: Bag, cards: Sequence[Card]) -> list[Card]:
    return list(islice(bag.browse(cards), _LOOKS))

"""The stock, sorted for a fair deal. Every card with a copy left is equally likely, however many are owned."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Literal, get_args

from rules.cards.card import Card, CardType
from rules.dealing.deals import Stock

Group = Literal["character", "item", "gear", "location", "haven", "disaster"]
GROUPS: tuple[Group, ...] = get_args(Group)
_GROUP_OF: dict[CardType, Group] = {
    CardType.CHARACTER: "character",
    CardType.ITEM: "item",
    CardType.LOCATION: "location",
    CardType.HAVEN: "haven",
    CardType.MINOR_DISASTER: "disaster",
    CardType.MAJOR_DISASTER: "disaster",
}


def group_of(card: Card) -> Group:
    return _GROUP_OF.get(card.type, "gear")


class Stacks:
    """The stock by group, made once for any number of deals."""

    def __init__(self, stock: Stock) -> None:
        self.cards = {card.id: card for card, _ in stock}
        self.copies = {card.id: copies for card, copies in stock}
        self.groups = {group: [card for card, _ in stock if group_of(card) == group] for group in GROUPS}
        self.types = {kind: [card for card, _ in stock if card.type is kind] for kind in CardType}
        self.sizes = {group: sum(self.copies[card.id] for card in self.groups[group]) for group in GROUPS}


class Bag:
    """What is left of the stacks during one try at a deal."""

    def __init__(self, stacks: Stacks, rng: Random) -> None:
        self.stacks, self.rng = stacks, rng
        self.sizes = dict(stacks.sizes)
        self._taken: Counter[str] = Counter()

    def has(self, card: Card) -> bool:
        return self._taken.get(card.id, 0) < self.stacks.copies[card.id]

    def take(self, card: Card) -> Card:
        self._taken[card.id] += 1
        self.sizes[group_of(card)] -= 1
        return card

    def put_back(self, card: Card) -> None:
        self._taken[card.id] -= 1
        self.sizes[group_of(card)] += 1

    def draw(self, group: Group, liked: Callable[[Card], bool] = bool) -> Card:
        """A card of a group that is not empty: a liked one, if any is left."""
        cards = self.stacks.groups[group]
        for _ in range(6):
            if self.has(card := self.rng.choice(cards)) and liked(card):
                return self.take(card)
        left = [card for card in cards if self.has(card)]
        return self.take(self.rng.choice([card for card in left if liked(card)] or left))

    def browse(self, cards: Sequence[Card]) -> Iterator[Card]:
        """Those with a copy left, in random order. None is taken."""
        rest = list(cards)
        while rest:
            place = self.rng.randrange(len(rest))
            rest[place], rest[-1] = rest[-1], rest[place]
            if self.has(card := rest.pop()):
                yield card

"""Picks Locations that are shut to some party at first, and Characters for the board who will open them."""

from collections.abc import Callable, Sequence
from itertools import islice

from rules.cards.card import Card
from rules.dealing.bag import Bag
from rules.dealing.keys import Keys

FEWEST_KEYS = 2  # With one, a death shuts a Location for good. With three, it is seldom shut to anybody.
_LOOKS_A_LOCK = 10


def pick_locks(keys: Keys, hands: Sequence[Sequence[Card]], bag: Bag, count: int) -> list[Card]:
    """Takes nothing from the bag. Each hand in turn gets a Location that it opens and some other hand does not."""
    parties = [[card.id for card in hand] for hand in hands]
    held = {card for party in parties for card in party}
    found: list[tuple[Card, list[bool]]] = []
    for location in islice(bag.browse(bag.stacks.groups["location"]), _LOOKS_A_LOCK * count):
        if len(keys.openers(location)) >= FEWEST_KEYS:
            opens = [keys.ring(location, party) is not None for party in parties]
            found += [] if all(opens) else [(location, opens)]
    found.sort(key=lambda each: -min(len(held & keys.openers(each[0])), FEWEST_KEYS))
    locks: list[Card] = []
    opened = [0] * len(hands)
    while found and len(locks) < count:
        seat = min(bag.rng.sample(range(len(hands)), len(hands)), key=opened.__getitem__)
        # Failing one that the seat opens, one that nobody does keeps the hands as even as they were.
        place = min(range(len(found)), key=lambda n: (not found[n][1][seat], any(found[n][1])))
        location, opens = found.pop(place)
        locks.append(location)
        opened = [so_far + one for so_far, one in zip(opened, opens, strict=True)]
    return locks


def best_key(
    keys: Keys, locks: Sequence[Card], dealt: Sequence[Card], bag: Bag, suits: Callable[[Card], bool]
) -> Card | None:
    """Gives the Character that does most for the locks that are short of keys, if any does."""
    ids = {card.id for card in dealt}
    gains: dict[str, int] = {}
    for lock in locks:
        if (short := FEWEST_KEYS - len(keys.openers(lock) & ids)) > 0:
            for card in keys.openers(lock):
                gains[card] = gains.get(card, 0) + short
    helpful = [card for card in bag.stacks.groups["character"] if card.id in gains]
    return max(filter(suits, bag.browse(helpful)), key=lambda card: gains[card.id], default=None)


def is_sturdy(keys: Keys, location: Card, dealt: Sequence[Card]) -> bool:
    """Whether it asks for nothing, or can still be opened after a death."""
    return () in keys.ways(location) or sum(card.id in keys.openers(location) for card in dealt) >= FEWEST_KEYS

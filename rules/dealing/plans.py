"""How many cards of each group go to the hands and to the board, before any card is chosen."""

from collections.abc import Mapping
from math import ceil
from random import Random

from msgspec import Struct

from rules.dealing.bag import GROUPS, Group
from rules.dealing.deals import HAND, Order
from rules.dealing.guarantees import WEIGHTS, Guarantee, disaster_range, fewest_items, fewest_locations

Counts = dict[Group, int]
_SPARE_POINTS = 4  # Beyond the solitaire target, where there is room: a death or a spent Item should not end the game.


class Plan(Struct, frozen=True):
    """The hands' cards in all, and what the guarantees that this plan must give up cost."""

    characters: int
    items: int
    gear: int
    cost: int

    def counts(self) -> Counts:
        return {"character": self.characters, "item": self.items, "gear": self.gear}

    def usual(self, players: int) -> bool:
        """Whether each hand gets three or four Characters, and at least three Power and Combat cards.

        A party of two is too often wiped out.
        """
        return self.characters in (3 * players, 4 * players) and 3 * players <= self.gear


def best_plans(sizes: Mapping[Group, int], order: Order) -> list[Plan]:
    """Every way to fill the hands that gives up least. `sizes` must be enough for U1 to U3."""
    held = HAND * order.players
    ranked: list[tuple[tuple[int, int], Plan]] = []
    for characters in range(order.players, min(held, sizes["character"]) + 1):
        for items in range(max(0, held - characters - sizes["gear"]), min(held - characters, sizes["item"]) + 1):
            misses = _misses(sizes, order, characters, items)
            cost = sum(WEIGHTS[guarantee] for guarantee, by in misses.items() if by > 0)
            distance = sum(by for by in misses.values() if by > 0)
            ranked.append(((cost, distance), Plan(characters, items, held - characters - items, cost)))
    least = min(rank for rank, _ in ranked)
    return [plan for rank, plan in ranked if rank == least]


def _misses(sizes: Mapping[Group, int], order: Order, characters: int, items: int) -> dict[Guarantee, int]:
    """By how much each guarantee would be missed, as far as counts can tell."""
    least, most = disaster_range(order)
    harmless = sum(sizes.values()) - sizes["disaster"] - HAND * order.players
    gates = sizes["location"] + sizes["haven"]
    room = order.board_cards - min(least, sizes["disaster"]) - min(fewest_locations(order), gates)
    points = min(sizes["character"] + sizes["item"], characters + items + room)
    return {
        "characters": 2 * order.players - characters,
        "score": int((characters + items) % order.players > 0),
        "items": fewest_items(order) - (sizes["item"] - items),
        "disasters": max(least - sizes["disaster"], order.board_cards - harmless - most),
        "locations": fewest_locations(order) - gates,
        "target": order.target - points if order.players == 1 else 0,
    }


def board_counts(sizes: Mapping[Group, int], plan: Plan, order: Order, rng: Random) -> Counts:
    """A count for each group, adding up to the board: the guarantees first, then a lively mix, then any filler."""
    held = plan.counts()
    counts: Counts = dict.fromkeys(GROUPS, 0)
    cards = order.board_cards

    def grow(group: Group, to: int) -> None:
        room = cards - sum(counts.values())
        counts[group] = max(counts[group], min(to, counts[group] + room, sizes[group] - held.get(group, 0)))

    def reach(points: int) -> None:
        wanted = points - plan.characters - plan.items if order.players == 1 else 0
        grow("character", min(ceil(wanted / 4), wanted - counts["item"]))
        grow("item", wanted - counts["character"])
        grow("character", wanted - counts["item"])

    least, most = disaster_range(order)
    grow("disaster", least)
    grow("item", fewest_items(order))
    grow("location", fewest_locations(order))
    grow("haven", fewest_locations(order) - counts["location"])
    reach(order.target)

    usual = rng.randint((least + most + 1) // 2, most)
    grow("disaster", {"gentle": least, "normal": usual, "harsh": most}[order.disasters])
    if order.spare_points is None:
        grow("character", round(cards * rng.uniform(0.17, 0.21)))
        grow("item", round(cards * rng.uniform(0.2, 0.24)))
    reach(order.target + (_SPARE_POINTS if order.spare_points is None else order.spare_points))
    grow("location", min(round(cards * rng.uniform(0.2, 0.24)), sizes["location"] - order.known_place_cards))
    grow("haven", int(cards / 70 + rng.random()))

    grow("gear", cards)
    grow("item", cards // 3)
    grow("character", cards)
    grow("item", cards)
    grow("haven", cards)
    grow("disaster", most)
    grow("location", cards)
    grow("disaster", cards)
    return counts

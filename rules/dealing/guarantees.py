"""What a fair deal promises, and the words for a promise that gave way."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Literal

from rules.cards.card import Card
from rules.cards.stats import Value
from rules.dealing.deals import Order
from rules.dealing.seals import MAX_RISK
from rules.words import plural

Guarantee = Literal["characters", "score", "strength", "items", "disasters", "locations", "sealed", "target"]
Hands = Sequence[Sequence[Card]]

PROMISES: dict[Guarantee, str] = {
    "characters": "Each hand has at least two Characters",
    "score": "All hands start on the same score",
    "strength": "The strongest hand is at most 1.25 times the weakest",
    "items": "At least a fifth of the board is Items",
    "disasters": "An eighth to a quarter of the board is Disasters",
    "locations": "There is a Location for every five piles",
    "sealed": "At most 1 shuffle in 20 seals a pile",
    "target": "The solitaire target can be reached",
}
# What giving one up costs, when there is a choice. A sealed pile spoils a game more than a missing Location does.
WEIGHTS: dict[Guarantee, int] = dict.fromkeys(PROMISES, 10) | {"characters": 14, "sealed": 13, "locations": 8}


class GaveWay(Value, frozen=True):
    guarantee: Guarantee
    found: str
    fix: str

    @property
    def promise(self) -> str:
        return PROMISES[self.guarantee]

    def __str__(self) -> str:
        return f"This guarantee gave way: “{self.promise}”. {self.found} {self.fix}"


def promised(order: Order) -> list[Guarantee]:
    """The guarantees that mean something for this many players."""
    idle = ("score", "strength") if order.players == 1 else ("target",)
    return [guarantee for guarantee in PROMISES if guarantee not in idle]


def fewest_items(order: Order) -> int:
    return ceil(order.board_cards / 5)


def disaster_range(order: Order) -> tuple[int, int]:
    return ceil(order.board_cards / 8), order.board_cards // 4


def fewest_locations(order: Order) -> int:
    return ceil(order.piles / 5)


def strength(card: Card) -> int:
    """A Character's Attack plus Defense, in the form it starts in."""
    first = card.forms[0]
    return (first.attack or 0) + (first.defense or 0) if card.is_character else 0


def score(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def balanced(strengths: Sequence[int]) -> bool:
    return 4 * max(strengths) <= 5 * min(strengths)


def assess(order: Order, hands: Hands, board: Sequence[Card], risk: float) -> list[GaveWay]:
    """The guarantees that these cards miss. `risk` is their chance of a sealed pile."""
    missed = [*_of_hands(hands), *_of_board(order, board)]
    if risk > MAX_RISK:
        fix = "Add Characters with the skills that your Locations ask for, or Locations that ask for less."
        missed.append(GaveWay("sealed", f"About {round(risk * 100)} shuffles in 100 would seal a pile.", fix))
    if order.players == 1 and (points := sum(max(card.points, 0) for card in (*hands[0], *board))) < order.target:
        found = f"The deal holds {plural(points, 'point')}, and the target is {order.target}."
        fix = f"Play to {points}, or make room for {order.target - points} more Items or Characters: "
        missed.append(GaveWay("target", found, fix + "add some, or deal more piles."))
    return missed


def _of_hands(hands: Hands) -> Iterable[GaveWay]:
    if short := sum(sum(card.is_character for card in hand) < 2 for hand in hands):
        found = f"{plural(short, 'hand')} {'has' if short == 1 else 'have'} only one."
        yield GaveWay("characters", found, f"Add {plural(short, 'more Character')}.")
    if len(hands) == 1:
        return
    scores = [score(hand) for hand in hands]
    if min(scores) != max(scores):
        fix = "Add a few Characters, Items, or Power or Combat cards, so that the hands can be evened out."
        yield GaveWay("score", f"The scores run from {min(scores)} to {max(scores)}.", fix)
    strengths = [sum(map(strength, hand)) for hand in hands]
    if not balanced(strengths):
        found = f"The hands' Attack plus Defense runs from {min(strengths)} to {max(strengths)}."
        yield GaveWay("strength", found, "Add Characters of like strength, or let the weakest hand go first.")


def _of_board(order: Order, board: Sequence[Card]) -> Iterable[GaveWay]:
    items, wanted = sum(card.is_item for card in board), fewest_items(order)
    if items < wanted:
        found = f"The board has {plural(items, 'Item')} and should have {wanted}."
        yield GaveWay("items", found, f"Add {plural(wanted - items, 'more Item')}, or deal fewer piles.")
    disasters, (least, most) = sum(card.is_disaster for card in board), disaster_range(order)
    if not least <= disasters <= most:
        found = f"The board has {plural(disasters, 'Disaster')} and should have {least} to {most}."
        if disasters < least:
            more = plural(least - disasters, "more Disaster")
        else:
            more = f"{plural(disasters - most, 'more card')} of other types"
        yield GaveWay("disasters", found, f"Add {more}, or deal fewer piles.")
    locations, wanted = sum(card.is_location for card in board), fewest_locations(order)
    if locations < wanted:
        found = f"The board has {plural(locations, 'Location')} and should have {wanted}."
        fix = f"Add {plural(wanted - locations, 'more Location')} that your Characters can open."
        yield GaveWay("locations", found, fix)

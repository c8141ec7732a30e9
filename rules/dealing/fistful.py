"""Jennifer's own deal: each copy has the same chance, within U1 to U3."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from rules.cards.card import Card
from rules.dealing.deals import HAND, MOST_KNOWN_PLACES, Order, Stock

_CHARACTERS, _OTHERS, _LOCATIONS, _DISASTERS = range(4)
_FOR_HANDS = (_CHARACTERS, _OTHERS)
_ALL = range(4)


def _heap_of(card: Card) -> int:
    if card.fits_hand:
        return _CHARACTERS if card.is_character else _OTHERS
    return _LOCATIONS if card.is_location else _DISASTERS


class Box:
    """Numbers every copy without listing them, so that a million cost no more than a hundred."""

    def __init__(self, stock: Stock) -> None:
        heaps = [[entry for entry in stock if _heap_of(entry[0]) == heap] for heap in _ALL]
        self.cards = [[card for card, _ in heap] for heap in heaps]
        self.ends = [list(accumulate(copies for _, copies in heap)) for heap in heaps]


class _Shuffled:
    """A Fisher-Yates shuffle of the box, carried only as far as cards are drawn."""

    def __init__(self, box: Box, rng: Random) -> None:
        self.box, self.rng = box, rng
        self.left = [ends[-1] if ends else 0 for ends in box.ends]
        self.moved: list[dict[int, int]] = [{} for _ in _ALL]

    def count(self, heaps: Sequence[int]) -> int:
        return sum(self.left[heap] for heap in heaps)

    def draw(self, heaps: Sequence[int]) -> Card:
        place = self.rng.randrange(self.count(heaps))
        for heap in heaps:
            if place < self.left[heap]:
                break
            place -= self.left[heap]
        self.left[heap] -= 1
        moved, last = self.moved[heap], self.left[heap]
        copy, moved[place] = moved.get(place, place), moved.get(last, last)
        return self.box.cards[heap][bisect_right(self.box.ends[heap], copy)]


def deal_fistful(box: Box, order: Order, rng: Random) -> tuple[list[Card], list[list[Card]], list[Card], list[Card]]:
    """The board's cards, the hands, the known places and the draw pile."""
    deck = _Shuffled(box, rng)
    board = [_board_card(deck, order.players) for _ in range(order.board_cards)]
    rng.shuffle(board)
    known: list[Card] = []
    hands: list[list[Card]] = []
    for waiting in reversed(range(order.players)):
        hand: list[Card] = []
        while len(hand) < HAND:
            has_one = any(card.is_character for card in hand)
            # U3: the last card is a Character if none has come, and one is kept back for each later hand.
            heaps = [] if has_one and deck.left[_CHARACTERS] <= waiting else [_CHARACTERS]
            if has_one or len(hand) < HAND - 1:
                heaps.append(_OTHERS)
            if order.known_places and len(known) < MOST_KNOWN_PLACES:
                heaps.append(_LOCATIONS)
            card = deck.draw(heaps)
            (hand if card.fits_hand else known).append(card)
        hands.append(hand)
    rng.shuffle(hands)  # When Characters are scarce, whoever draws first gets most.
    draw_pile = [deck.draw(_ALL) for _ in range(min(order.draw_pile_cards, deck.count(_ALL)))]
    return board, hands, known, draw_pile


def _board_card(deck: _Shuffled, players: int) -> Card:
    """Any copy, unless the hands could not be made without it."""
    if deck.count(_FOR_HANDS) <= HAND * players:
        return deck.draw((_LOCATIONS, _DISASTERS))
    return deck.draw(_ALL if deck.left[_CHARACTERS] > players else _ALL[1:])

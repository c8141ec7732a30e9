"""Jennifer's own deal: each copy has the same chance, within U1 to U3."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from rules.cards.card import Card
from rules.dealing.deals import HAND, MAX_KNOWN_PLACES, Order, Stock
from rules.dealing.guarantees import Hands
from rules.dealing.parties import Wish, has_character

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


def deal_fistful(
    box: Box, order: Order, rng: Random, starts: Hands = ()
) -> tuple[list[Card], list[list[Card]], list[Card], list[Card]]:
    """The board's cards, the hands, the known places and the draw pile. `starts` are in the hands, not in the box."""
    deck = _Shuffled(box, rng)
    hands = [list(start) for start in starts or [()] * order.players]
    room, lacking = sum(HAND - len(hand) for hand in hands), sum(not has_character(hand) for hand in hands)
    board = [_board_card(deck, room, lacking) for _ in range(order.board_cards)]
    rng.shuffle(board)
    known: list[Card] = []
    # When Characters are scarce, whoever draws first gets most. So either the turns or the hands are shuffled.
    for hand in rng.sample(hands, len(hands)) if starts else hands:
        lacking -= not has_character(hand)
        while len(hand) < HAND:
            has_one = has_character(hand)
            # U3: the last card is a Character if none has come, and one is kept back for each later hand.
            heaps = [] if has_one and deck.left[_CHARACTERS] <= lacking else [_CHARACTERS]
            if has_one or len(hand) < HAND - 1:
                heaps.append(_OTHERS)
            if order.known_places and len(known) < MAX_KNOWN_PLACES:
                heaps.append(_LOCATIONS)
            card = deck.draw(heaps)
            (hand if card.fits_hand else known).append(card)
    if not starts:
        rng.shuffle(hands)
    draw_pile = [deck.draw(_ALL) for _ in range(min(order.draw_pile_cards, deck.count(_ALL)))]
    return board, hands, known, draw_pile


def _board_card(deck: _Shuffled, room: int, lacking: int) -> Card:
    """Any copy, unless the hands could not be made without it: they have `room`, and `lacking` have no Character."""
    if deck.count(_FOR_HANDS) <= room:
        return deck.draw((_LOCATIONS, _DISASTERS))
    return deck.draw(_ALL if deck.left[_CHARACTERS] > lacking else _ALL[1:])


def deal_fistful_around(
    stock: Stock, order: Order, wishes: Sequence[Wish], rng: Random
) -> tuple[list[Card], list[list[Card]], list[Card], list[Card]]:
    """Chosen cards are set aside, and seats with a theme take turns to draw from it. The rest is a plain fistful."""
    starts = [list(wish.cards) for wish in wishes]
    left = Counter({card.id: copies for card, copies in stock})
    left.subtract(card.id for start in starts for card in start)
    characters = sum(left[card.id] for card, _ in stock if card.is_character)
    themes = [[card for card, _ in stock if card.fits_hand and card.id in wish.theme] for wish in wishes]
    for seat in rng.sample(range(len(starts)), len(starts)) * HAND:
        start, cards = starts[seat], [card for card in themes[seat] if left[card.id]]
        if not has_character(start):  # U3, as above.
            cards = [card for card in cards if card.is_character] or (cards if len(start) < HAND - 1 else [])
        elif characters <= sum(not has_character(each) for each in starts):
            cards = [card for card in cards if not card.is_character]
        if cards and len(start) < HAND:
            [card] = rng.choices(cards, [left[card.id] for card in cards])
            start.append(card)
            left[card.id] -= 1
            characters -= card.is_character
    return deal_fistful(Box([(card, left[card.id]) for card, _ in stock if left[card.id]]), order, rng, starts)

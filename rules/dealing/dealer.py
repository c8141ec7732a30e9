"""Deals any number of setups from one stock, and mends or reshuffles one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from rules.cards.card import Card, CardType
from rules.dealing.deals import Deal, Order, Pile, Stock, as_hand, check_enough, into_piles, stock_of
from rules.dealing.fair import FairDealer
from rules.dealing.fistful import Box, deal_fistful, deal_fistful_around
from rules.dealing.guarantees import GaveWay, assess
from rules.dealing.keys import Keys
from rules.dealing.parties import Wish, check_characters
from rules.dealing.seals import chance_of_seal
from rules.dealing.shapes import lay_out, places_beside
from rules.dealing.useful import useful

# A fistful is not weighed card by card, so it is made gentler or harsher by leaving one type in the box.
_LEFT_OUT = {"gentle": CardType.MAJOR_DISASTER, "harsh": CardType.MINOR_DISASTER}


def usable(cards: Iterable[tuple[Card, int]], order: Order) -> Stock:
    left_out = _LEFT_OUT.get(order.disasters) if order.mode == "fistful" else None
    return stock_of((card, copies) for card, copies in cards if card.type is not left_out)


class Dealer:
    """Raises TooFewCards when U1 to U3 cannot be met. Otherwise it always deals, in a bounded number of steps.

    `wishes` has an entry for each seat, or none. Their cards must pass `check_party`, and be among `cards`.
    """

    def __init__(self, cards: Iterable[tuple[Card, int]], order: Order, wishes: Sequence[Wish] = ()) -> None:
        self.order = order
        stock = usable(cards, order)
        check_enough(stock, order)
        check_characters(stock, wishes)
        stock = useful(stock, order, {card.id for wish in wishes for card in wish.cards})
        self._keys = Keys((card for card, _ in stock), gear=True)
        self._deal_cards: Callable[[Random], tuple[list[Card], list[list[Card]], list[Card], list[Card]]]
        if order.mode == "fair":
            self._deal_cards = FairDealer(stock, order, self._keys, wishes).deal
        elif wishes:
            self._deal_cards = partial(deal_fistful_around, stock, order, wishes)
        else:
            self._deal_cards = partial(deal_fistful, Box(stock), order)

    def deal(self, rng: Random) -> Deal:
        order = self.order
        places = order.board or lay_out(order.shape, order.piles, rng)
        board, hands, known, rest = self._deal_cards(rng)
        beside = places_beside(places, len(known), rng)
        return Deal(
            piles=into_piles(board, places),
            hands=tuple(map(as_hand, hands)),
            known=tuple(Pile(at, (card,)) for at, card in zip(beside, known, strict=True)),
            draw_pile=tuple(rest),
        )

    def gave_way(self, deal: Deal) -> list[GaveWay]:
        return gave_way(deal, self.order, self._keys)


def gave_way(deal: Deal, order: Order, keys: Keys | None = None) -> list[GaveWay]:
    """The guarantees that a fair deal misses. A fistful promises nothing."""
    if order.mode != "fair":
        return []
    board = sorted(deal.board, key=lambda card: card.id)  # The answer must not depend on the shuffle.
    held = [card for hand in deal.hands for card in hand]
    risk = chance_of_seal(keys or Keys(deal.cards(), gear=True), held, board, order.pile_size)
    return assess(order, deal.hands, board, risk)


def reshuffled(deal: Deal, rng: Random) -> Deal:
    """The same cards on the same map, for a rematch. The hands stay whole, so every guarantee still holds."""
    board = rng.sample(deal.board, len(deal.board))
    piles = into_piles(board, tuple(pile.at for pile in deal.piles))
    return replace(deal, piles=piles, draw_pile=tuple(rng.sample(deal.draw_pile, len(deal.draw_pile))))

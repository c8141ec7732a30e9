"""“Can't find it”: a like card takes a missing one's place."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from rules.cards.card import Card
from rules.dealing.dealer import gave_way
from rules.dealing.deals import Deal, Order, Stock, as_hand, into_piles
from rules.dealing.fair import menace
from rules.dealing.guarantees import WEIGHTS, assess, strength
from rules.dealing.keys import Keys
from rules.dealing.seals import bound

BOARD, KNOWN, DRAW_PILE = "board", "known", "draw"
Part = int | str  # A hand's number from 0, or one of the three above.


class NoLikeCard(ValueError):
    """The message says why, in words for the player."""


def cards_in(deal: Deal, part: Part) -> list[Card]:
    if isinstance(part, int):
        return list(deal.hands[part])
    if part == DRAW_PILE:
        return list(deal.draw_pile)
    return deal.board if part == BOARD else [pile.cards[0] for pile in deal.known]


def swap(deal: Deal, order: Order, part: Part, missing: Card, stock: Stock, rng: Random) -> tuple[Deal, Card]:
    """Changes one copy of `missing` for the likest spare card that keeps the guarantees, or failing that, most of them.

    `stock` still includes the cards in the deal.
    """
    dealt = Counter(card.id for card in deal.cards())
    spare = [card for card, copies in stock if card.id != missing.id and copies > dealt[card.id]]
    rng.shuffle(spare)
    spare.sort(key=lambda card: _unlikeness(card, missing))
    options = list(_lawful(deal, part, missing, spare))
    if not options:
        raise NoLikeCard(f"No spare card can take the place of {missing.name}. Add cards, or deal fewer piles.")
    if order.mode == "fistful":
        return options[0]
    keys = Keys((*deal.cards(), *spare), gear=True)
    before = sum(WEIGHTS[missed.guarantee] for missed in gave_way(deal, order, keys))
    costs: list[int] = []
    for changed, _ in options:
        board = changed.board
        risk = bound(keys, [card for hand in changed.hands for card in hand], board, order.pile_size)
        costs.append(sum(WEIGHTS[missed.guarantee] for missed in assess(order, changed.hands, board, risk)))
        if costs[-1] <= before:
            break
    return options[costs.index(min(costs))]


def _unlikeness(card: Card, missing: Card) -> tuple[bool, bool, int]:
    gap = abs(menace(card)[1] - menace(missing)[1] if missing.is_disaster else strength(card) - strength(missing))
    return card.type.family != missing.type.family, card.type is not missing.type, gap


def _lawful(deal: Deal, part: Part, missing: Card, spare: list[Card]) -> Iterator[tuple[Deal, Card]]:
    """Each change that keeps to U2, U3 and U5."""
    place = [card.id for card in cards_in(deal, part)].index(missing.id)
    for card in spare:
        cards = cards_in(deal, part)
        cards[place] = card
        if isinstance(part, int):
            if card.fits_hand and any(each.is_character for each in cards):
                yield replace(deal, hands=(*deal.hands[:part], as_hand(cards), *deal.hands[part + 1 :])), card
        elif part == DRAW_PILE:
            yield replace(deal, draw_pile=tuple(cards)), card
        elif part == BOARD:
            yield replace(deal, piles=into_piles(cards, tuple(pile.at for pile in deal.piles))), card
        elif card.is_location:
            yield replace(deal, known=into_piles(cards, tuple(pile.at for pile in deal.known))), card

"""One card takes another's place in a deal: a like one for “Can't find it”, or one that the host picks."""

from collections.abc import Container
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.cards.card import Card
from rules.dealing.dealer import gave_way
from rules.dealing.deals import Deal, Order, Stock, as_hand, into_piles
from rules.dealing.guarantees import WEIGHTS, assess, strength
from rules.dealing.keys import Keys
from rules.dealing.parties import without
from rules.dealing.seals import bound
from rules.dealing.threats import menace
from rules.dealing.useful import worth_dealing

BOARD, KNOWN, DRAW_PILE = "board", "known", "draw"
Part = int | str  # A hand's number from 0, or one of the three above.


class Swap(Struct, frozen=True):
    part: Part
    old: Card
    new: Card


class NoLikeCard(ValueError):
    """The message says why, in words for the player."""


def cards_in(deal: Deal, part: Part) -> list[Card]:
    if isinstance(part, int):
        return list(deal.hands[part])
    if part == DRAW_PILE:
        return list(deal.draw_pile)
    return deal.board if part == BOARD else [pile.cards[0] for pile in deal.known]


def why_not(deal: Deal, swap: Swap) -> str:
    """What U2, U3 or U5 has against a swap. Empty if it is lawful."""
    if swap.part == KNOWN and not swap.new.is_location:
        return f"A known place is a Location, and {swap.new.name} is not one (U5)."
    if isinstance(swap.part, str):
        return ""
    if not swap.new.fits_hand:
        return f"{swap.new.name} cannot start in a hand, which holds no Disaster or Location (U2)."
    if sum(card.is_character for card in (*deal.hands[swap.part], swap.new)) == swap.old.is_character:
        return f"{swap.old.name} is the only Character in that hand, so a Character must take the place (U3)."
    return ""


def swapped(deal: Deal, swap: Swap, place: int | None = None) -> Deal:
    """`place` says which copy goes, by its place in `cards_in`. Otherwise it is the first."""
    part, cards = swap.part, cards_in(deal, swap.part)
    cards[[card.id for card in cards].index(swap.old.id) if place is None else place] = swap.new
    if isinstance(part, int):
        return replace(deal, hands=(*deal.hands[:part], as_hand(cards), *deal.hands[part + 1 :]))
    if part == DRAW_PILE:
        return replace(deal, draw_pile=tuple(cards))
    if part == BOARD:
        return replace(deal, piles=into_piles(cards, tuple(pile.at for pile in deal.piles)))
    return replace(deal, known=into_piles(cards, tuple(pile.at for pile in deal.known)))


def stand_ins(deal: Deal, part: Part, missing: Card, stock: Stock) -> list[Card]:
    """The spare cards that may take a card's place. `stock` still includes the cards in the deal."""
    spare = (card for card, _ in without(stock, deal.cards()) if card.id != missing.id)
    return [card for card in spare if not why_not(deal, Swap(part, missing, card))]


def swap(
    deal: Deal, order: Order, part: Part, missing: Card, stock: Stock, rng: Random, theme: Container[str] = ()
) -> tuple[Deal, Card]:
    """Changes one copy of `missing` for the likest spare card that keeps the guarantees, or failing that, most of them.

    Among cards of its kind, those of the seat's `theme` come first.
    """
    spare = stand_ins(deal, part, missing, stock)
    if not spare:
        raise NoLikeCard(f"No spare card can take the place of {missing.name}. Add cards, or deal fewer piles.")
    staying = [card for card in deal.cards() if card.id != missing.id]
    spare = [card for card in spare if worth_dealing(card, order, staying)] or spare
    rng.shuffle(spare)
    spare.sort(key=lambda card: _unlikeness(card, missing, theme))
    options = ((swapped(deal, Swap(part, missing, card)), card) for card in spare)
    if order.mode == "fistful":
        return next(options)
    keys = Keys((*deal.cards(), *spare), gear=True)
    before = sum(WEIGHTS[missed.guarantee] for missed in gave_way(deal, order, keys))
    tried: list[tuple[int, tuple[Deal, Card]]] = []
    for changed, card in options:
        board = changed.board
        risk = bound(keys, [each for hand in changed.hands for each in hand], board, order.pile_size)
        cost = sum(WEIGHTS[missed.guarantee] for missed in assess(order, changed.hands, board, risk))
        tried.append((cost, (changed, card)))
        if cost <= before:
            break
    return min(tried, key=lambda each: each[0])[1]


def _unlikeness(card: Card, missing: Card, theme: Container[str]) -> tuple[bool, bool, bool, int]:
    gap = abs(menace(card)[1] - menace(missing)[1] if missing.is_disaster else strength(card) - strength(missing))
    return card.type.family != missing.type.family, card.id not in theme, card.type is not missing.type, gap

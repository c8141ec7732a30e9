"""The cards that a fair deal leaves in the box: those that would do nothing (C7), and forms without their Character."""

from collections.abc import Container, Iterable, Sequence

from rules.cards.card import Card
from rules.cards.profiles import Profile
from rules.cards.stats import Stats
from rules.dealing.deals import Order, Stock, TooFewCards, check_enough, stock_of


def does_nothing(card: Card, order: Order) -> bool:
    """A card whose text is left to the table, or was never entered, may do anything, and so is kept."""
    if card.points or card.is_location or card.is_character or card.stays or card.forms[0] != Stats():
        return False
    if card.needs_draw_pile:
        return not order.draw_pile
    return bool(card.text) and card.automation == "full" and not (card.effects or card.plays or card.befalls)


def characters_of(form: Card, cards: Iterable[Card]) -> list[Card]:
    """Gives those of the cards that a replacement form can take the place of."""
    return [card for card in cards if card.is_character and not card.replaces and Profile(card).matches(form.replaces)]


def is_stray(card: Card, cards: Iterable[Card]) -> bool:
    """Whether it is a replacement form whose Character is not among the cards."""
    return bool(card.replaces) and not characters_of(card, cards)


def worth_dealing(card: Card, order: Order, beside: Sequence[Card]) -> bool:
    return order.mode != "fair" or not (does_nothing(card, order) or is_stray(card, beside))


def useful(stock: Stock, order: Order, chosen: Container[str] = ()) -> Stock:
    """Keeps the cards that a player chose. Idle cards come back only as far as U1 to U3 cannot be met without them."""
    cards = [card for card, _ in stock]
    kept: Stock = []
    idle: Stock = []
    for card, copies in stock:
        (kept if card.id in chosen or worth_dealing(card, order, cards) else idle).append((card, copies))
    idle.sort(key=lambda entry: (entry[0].is_character, entry[0].fits_hand))
    while idle:
        try:
            check_enough(kept, order)
            break
        except TooFewCards:
            kept.append(idle.pop())
    return stock_of(kept)

"""Says by how much hands are uneven, and finds a few swaps that even them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from rules.cards.card import Card
from rules.dealing.dealer import gave_way
from rules.dealing.deals import HAND, Deal, Order, Stock
from rules.dealing.guarantees import Hands, balanced, score, strength
from rules.dealing.hands import gaps, ordinary
from rules.dealing.keys import Keys
from rules.dealing.parties import Wish, without
from rules.dealing.swaps import Swap, swapped
from rules.dealing.useful import worth_dealing
from rules.words import plural

_LOOKS = 12  # Equally good swaps that are tried, for one that leaves the board's guarantees alone.


def unevenness(hands: Hands, names: Sequence[str]) -> list[str]:
    """A sentence for each way in which the hands differ by more than a fair deal allows."""
    scores, strengths = _totals(hands)
    found = []
    if not balanced(strengths):
        most, least = max(strengths), min(strengths)
        more = f", which is {round(100 * (most - least) / least)}% more" if least > 0 else ""
        strong, weak = names[strengths.index(most)], names[strengths.index(least)]
        found.append(f"{strong} has {most} Attack plus Defense to {weak}’s {least}{more}.")
    if lead := max(scores) - min(scores):
        first, last = names[scores.index(max(scores))], names[scores.index(min(scores))]
        found.append(f"{first} starts {plural(lead, 'point')} ahead of {last}.")
    return found


def evened(deal: Deal, order: Order, wishes: Sequence[Wish], stock: Stock) -> tuple[Deal, list[Swap]]:
    """Makes the most telling swap, again and again, until the hands are even or no swap helps.

    Among swaps that help alike, cards that nobody chose go first, the parties take turns, and cards of a party's theme
    or series come in. The board stays as it is.

    `stock` still includes the cards in the deal, and the answer is the same every time.
    """
    keys = Keys((*deal.cards(), *(card for card, _ in stock)), gear=True)
    swaps: list[Swap] = []
    for _ in range(HAND * len(deal.hands)):
        spare = [card for card, _ in without(stock, deal.cards()) if card.fits_hand and ordinary(card)]
        spare = [card for card in spare if worth_dealing(card, order, ())]
        if not (best := list(islice(_best_swaps(deal.hands, wishes, spare, swaps), _LOOKS))):
            break
        tried = [(swapped(deal, swap), swap) for swap in best]
        deal, swap = min(tried, key=lambda each: len(gave_way(each[0], order, keys)))
        swaps.append(swap)
    return deal, swaps


def _totals(hands: Hands) -> tuple[list[int], list[int]]:
    return [score(hand) for hand in hands], [sum(map(strength, hand)) for hand in hands]


def _best_swaps(hands: Hands, wishes: Sequence[Wish], spare: list[Card], made: list[Swap]) -> Iterator[Swap]:
    """The swaps that help most, the least disturbing first. None if the hands are even."""
    scores, strengths = _totals(hands)
    alike: dict[tuple[bool, int, int], list[Card]] = {}
    for card in spare:
        alike.setdefault((card.is_character, card.points, strength(card)), []).append(card)
    least = gaps(scores, strengths)
    best: list[tuple[int, Card, list[Card]]] = []
    for seat, hand in enumerate(hands):
        for place, old in enumerate(hand):
            others = [*hand[:place], *hand[place + 1 :]]
            # A hand keeps two Characters, or the one that it has.
            needs_character = old.is_character and sum(card.is_character for card in others) < 2
            for (is_character, points, might), cards in alike.items():
                if needs_character and not is_character:
                    continue
                new_scores, new_strengths = list(scores), list(strengths)
                new_scores[seat] += points - old.points
                new_strengths[seat] += might - strength(old)
                if (after := gaps(new_scores, new_strengths)) < least:
                    least, best = after, [(seat, old, cards)]
                elif after == least and best:
                    best.append((seat, old, cards))
    casts = [Counter(name for card in hand if card.is_character for name in card.series) for hand in hands]

    def disturbance(swap: Swap) -> tuple[int, ...]:
        seat, old, new = int(swap.part), swap.old, swap.new
        fits = new.id in wishes[seat].theme if wishes[seat].theme else any(casts[seat][name] for name in new.series)
        chosen, gap = old in wishes[seat].cards, abs(strength(new) - strength(old))
        so_far = sum(each.part == seat for each in made)
        return chosen, chosen and old.is_character, so_far, not fits, old.type is not new.type, gap

    yield from sorted((Swap(seat, old, new) for seat, old, cards in best for new in cards), key=disturbance)

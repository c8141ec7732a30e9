"""A second opinion on the fair guarantees. It shares no code with the dealer, and is stricter than the rules.

Only the Characters' printed skills, genders and names open a Location, and only a printed symbol gives access to one.
"""

from collections.abc import Sequence
from random import Random

from rules.cards.card import Card
from rules.cards.skills import counted, known_skill
from rules.dealing.deals import Deal
from rules.words import fold


def opens(location: Card, cards: Sequence[Card]) -> bool:
    if location.storm_only or not location.realms <= {realm for card in cards for realm in card.realms}:
        return False
    party = [card for card in cards if card.is_character]
    ways = [way.split(" & ") for way in str(location.requires).split(" or ") if way]
    return not ways or any(all(_has(party, *counted(term)) for term in way) for way in ways)


def _has(party: list[Card], name: str, count: int) -> bool:
    if skill := known_skill(name):
        return sum(card.skills.get(skill, 0) for card in party) >= count
    word = fold(name.removeprefix("named "))
    names = [[f" {fold(each)} " for each in (card.name, *card.other_names)] for card in party]
    named = sum(any(f" {word} " in each for each in its_names) for its_names in names)
    return (sum(card.gender == word for card in party) if word in ("female", "male") else named) >= count


def scavenge(deal: Deal, rng: Random) -> tuple[list[Card], bool]:
    """Shuffles the board blind and takes all that can be reached. Returns it with the hands, and if any is left."""
    board, size = rng.sample(deal.board, len(deal.board)), len(deal.piles[0].cards)
    piles = [board[start : start + size] for start in range(0, len(board), size)]
    reached = [card for hand in deal.hands for card in hand]
    left = None
    while left != (left := sum(map(len, piles))):
        for pile in piles:
            while pile and (not pile[0].is_location or len(pile) == 1 or opens(pile[0], reached)):
                if (card := pile.pop(0)).fits_hand:
                    reached.append(card)
    return reached, bool(left)


def verdicts(deal: Deal, rng: Random, target: int = 10) -> dict[str, bool]:
    """Whether each guarantee holds, after one blind shuffle."""
    board, hands = deal.board, deal.hands
    parties = [[card.forms[0] for card in hand if card.is_character] for hand in hands]
    strengths = [sum((form.attack or 0) + (form.defense or 0) for form in party) for party in parties]
    reached, sealed = scavenge(deal, rng)
    found = {
        "characters": min(map(len, parties)) >= 2,
        "score": len({sum(card.points for card in hand) for hand in hands}) == 1,
        "strength": max(strengths) <= 1.25 * min(strengths),
        "items": 5 * sum(card.is_item for card in board) >= len(board),
        "disasters": len(board) / 8 <= sum(card.is_disaster for card in board) <= len(board) / 4,
        "locations": 5 * sum(card.is_location for card in board) >= len(deal.piles),
        "sealed": not sealed,
    }
    return found | ({"target": sum(max(card.points, 0) for card in reached) >= target} if len(hands) == 1 else {})


def chi_square_z(seen: Sequence[int], shares: Sequence[float]) -> float:
    """Pearson's test that counts follow shares, as a normal deviate (Wilson-Hilferty). Above 3.1, p < 0.001."""
    scale, freedom = sum(seen) / sum(shares), len(seen) - 1
    statistic = sum((count - share * scale) ** 2 / (share * scale) for count, share in zip(seen, shares, strict=True))
    return float(((statistic / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / (2 / (9 * freedom)) ** 0.5)

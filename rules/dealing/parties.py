"""Parties that players choose: what a seat asks of a deal, and what a party adds up to."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from rules.cards.card import Card
from rules.cards.prospects import opens_for, pool
from rules.cards.skills import skill_words
from rules.cards.stats import STATS, Stat
from rules.dealing.deals import HAND, Stock, TooFewCards
from rules.words import listed, plural


class Wish(Struct, frozen=True):
    """One seat's choice. The hand holds `cards`, and the rest comes from `theme` as far as that has cards."""

    cards: tuple[Card, ...] = ()
    theme: frozenset[str] = frozenset()  # Card ids.


class BadParty(ValueError):
    """The message says why these cards cannot start in one hand."""


def check_party(cards: Sequence[Card]) -> None:
    """Raises BadParty unless the cards can be a whole hand or part of one (U2, U3)."""
    if len(cards) > HAND:
        raise BadParty(f"A hand holds {HAND} cards, not {len(cards)} (U2).")
    if barred := dict.fromkeys(card.name for card in cards if not card.fits_hand):
        raise BadParty(f"{listed(barred)} cannot start in a hand, which holds no Disaster or Location (U2).")
    if len(cards) == HAND and not has_character(cards):
        raise BadParty("A hand needs a Character (U3). Swap one in, or leave a place for the dealer to fill.")


def has_character(cards: Iterable[Card]) -> bool:
    return any(card.is_character for card in cards)


def without(stock: Stock, cards: Iterable[Card]) -> Stock:
    taken = Counter(card.id for card in cards)
    return [(card, copies - taken[card.id]) for card, copies in stock if copies > taken[card.id]]


def check_characters(stock: Stock, wishes: Sequence[Wish]) -> None:
    """Raises TooFewCards if the chosen cards leave too few Characters for the other hands (U3)."""
    left = without(stock, (card for wish in wishes for card in wish.cards))
    spare = sum(copies for card, copies in left if card.is_character)
    if (short := sum(not has_character(wish.cards) for wish in wishes) - spare) > 0:
        raise TooFewCards(
            f"Too few cards: every hand needs a Character, so beside the chosen parties you need "
            f"{plural(short, 'more Character')}."
        )


class Outline(Struct, frozen=True):
    """What a party brings to the table."""

    stats: dict[Stat, int]  # The Characters' own, without gear. Movement is the slowest one's (M1).
    skills: list[str]  # With those that its gear always gives.
    opens: list[Card]
    storms: list[Card]  # Locations that it opens only by storming them in one blow.


def outline(cards: Iterable[Card], locations: Iterable[Card]) -> Outline:
    party = pool(cards)
    characters = [member for member in party if member.card.is_character]
    known = {stat: [member.stats[stat] for member in characters if stat in member.stats] for stat in STATS}
    stats = {stat: min(values, default=0) if stat == "movement" else sum(values) for stat, values in known.items()}
    skills: Counter[str] = Counter()
    for member in characters:
        skills.update(member.skills)
    words = [skill_words(skill, count) for skill, count in sorted(skills.items()) if count]
    within_reach = [location for location in locations if opens_for(location, party)]
    opens = [location for location in within_reach if opens_for(location, party, storming=False)]
    return Outline(stats, words, opens, [location for location in within_reach if location not in opens])

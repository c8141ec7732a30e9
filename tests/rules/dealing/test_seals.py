from random import Random

import pytest

from benchmarks.deal_checker import scavenge
from collection.demo import demo_cards
from rules.cards.effects import Skill
from rules.cards.prospects import opens_for, pool
from rules.dealing.deals import Deal, into_piles
from rules.dealing.keys import Keys
from rules.dealing.seals import bound, chance_of_seal
from rules.dealing.shapes import lay_out
from tests.rules.dealing.stock import character, location, plain

COP, COOK = character("Cop", skills={"Police": 1}, gender="female"), character("Cook", skills={"Cooking": 1})
BADGE = plain("Badge", "Item", effects=(Skill(("Police",)),))
SHUTTLE = plain("Shuttle", "Tool", categories=("Planetary",))


@pytest.mark.parametrize(
    ("place", "cards", "plainly", "with_gear"),
    [
        (location("L"), [COOK], True, True),
        (location("L", "Police or Magic"), [COP], True, True),
        (location("L", "Police & Cooking"), [COP], False, False),
        (location("L", "Female & Cook"), [COP, COOK], True, True),
        (location("L", "Police x2"), [COP, BADGE], False, True),
        (location("L", "Police"), [COOK, plain("Radio", "Item", effects=BADGE.effects, uses=1)], False, False),
        (location("L", "Cooking"), [COOK, character("Klutz", skills={"Cooking": -1})], False, False),
        (location("L", "Police"), [character("Joker", skills={"Any Skill": 1})], False, False),
        (location("L", "Police", categories=("Planetary",)), [COP], False, False),
        (location("L", "Police", categories=("Planetary",)), [COP, SHUTTLE], True, True),
        (location("L", "Energy > 1"), [COP, COOK], False, True),
        (location("L", "Energy > 2"), [COP, COOK], False, False),
        (location("L", "ask Has it rained?"), [COP], False, False),
        (location("L", storm_only=True), [COP], False, False),
    ],
)
def test_what_counts_as_a_key(place, cards, plainly, with_gear):
    held = [card.id for card in cards]
    assert [Keys(cards, gear=gear).ring(place, held) == [] for gear in (False, True)] == [plainly, with_gear]


def test_whatever_the_keys_open_the_rules_open_without_storming():
    cards, rng = [card.definition for card in demo_cards()], Random(0)
    keys, opened = Keys(cards, gear=True), 0
    for _ in range(60):
        held = [COOK, *rng.sample([card for card in cards if card.fits_hand], 8)]
        for place in (card for card in cards if card.is_location and card.requires):
            if keys.ring(place, [card.id for card in held]) == []:
                opened += 1
                assert opens_for(place, pool(held), storming=False), place.name
    assert opened > 50


def board_of(*cards, size=30):
    return [*cards, *[plain("Filler", "Flash")] * (size - len(cards))]


def test_a_lone_key_on_the_board_lies_under_its_lock_once_in_29_shuffles():
    board = board_of(location("Jail", "Police"), COP)
    assert 1 / 29 <= chance_of_seal(Keys(board, gear=True), [COOK], board, 3) < 1 / 25


def test_a_lock_with_no_key_is_harmless_only_at_the_bottom_of_its_pile():
    board = board_of(location("Jail", "Police"))
    assert chance_of_seal(Keys(board, gear=True), [COOK], board, 4) == 0.75


@pytest.mark.parametrize("size", [3, 5])
@pytest.mark.parametrize("copies", [1, 2, 3])
def test_the_bound_and_the_estimate_agree_with_real_shuffles(size, copies):
    locks = location("Jail", "Police"), location("Diner", "Cooking & Police")
    board, hand, rng = board_of(*locks, *[COP, COOK] * copies, size=5 * size), (character("Kid"),), Random(1)
    deal = Deal(into_piles(board, lay_out("line", 5, rng)), (hand,))
    sealed = sum(scavenge(deal, rng)[1] for _ in range(1000)) / 1000
    keys = Keys(board, gear=False)
    assert sealed <= bound(keys, hand, board, size)
    assert chance_of_seal(keys, hand, board, size) == pytest.approx(sealed, abs=0.05)

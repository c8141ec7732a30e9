from random import Random

import pytest

from benchmarks.deal_checker import scavenge, verdicts
from rules.cards.card import CardType
from rules.cards.effects import Points
from tests.rules.dealing.stock import character, collection, dealt, location, plain


@pytest.mark.parametrize(
    "order", [{"players": 1}, {"players": 3}, {"players": 6}, {"piles": 4}, {"piles": 60, "pile_size": 5, "players": 2}]
)
def test_a_second_checker_finds_every_guarantee_kept(order):
    rng, count = Random(0), 20 if order.get("piles") == 60 else 100
    deals = dealt(collection(copies=5), count, **order)
    checked = [verdicts(deal, rng) for deal, _ in deals]
    assert not any(missed for _, missed in deals)
    assert all(holds for each in checked for guarantee, holds in each.items() if guarantee not in ("sealed", "target"))
    assert sum(not (each["sealed"] and each.get("target", True)) for each in checked) <= count / 20


def test_every_card_gets_its_turn():
    seen = {card.id for deal, _ in dealt(collection(), 100, players=2) for card in deal.cards()}
    assert len(seen) == len(collection())


def test_a_fair_deal_is_found_again_when_its_own_cards_are_all_there_is():
    for deal, _ in dealt(collection(), 15, players=3):
        assert dealt([(card, 1) for card in deal.cards()], players=3)[0][1] == {}


def test_the_one_character_who_opens_the_only_locations_is_found_among_hundreds():
    key = character("Locksmith", skills={"Hunter": 1})
    stock = [*collection(characters=300, locations=0), (key, 1), (location("Vault", "Hunter"), 2)]
    for deal, missed in dealt(stock, 10):
        assert key in deal.hands[0]
        assert missed == {}


def test_hands_score_alike_whether_a_double_item_counts_two_or_one():
    stock = [*collection(items=10), (plain("Prize", "Item", effects=(Points(2),)), 5)]
    for deal, _ in dealt(stock, 40, players=3):
        assert len({sum(card.points for card in hand) for hand in deal.hands}) == 1
        assert len({sum(card.is_item or card.is_character for card in hand) for hand in deal.hands}) == 1


def test_each_hand_has_a_combat_card():
    for deal, _ in dealt(collection(), 30, players=4):
        assert all(any(card.type is CardType.COMBAT for card in hand) for hand in deal.hands)


def test_a_high_solitaire_target_is_provided_for():
    for deal, missed in dealt(collection(), 10, target=25):
        assert sum(card.points for card in (*deal.hands[0], *deal.board)) >= 25
        assert missed == {}


@pytest.mark.parametrize(("disasters", "count", "kind"), [("gentle", 4, "Minor"), ("harsh", 7, "Major")])
def test_disasters_can_be_gentle_or_harsh(disasters, count, kind):
    for deal, missed in dealt(collection(), 10, disasters=disasters):
        assert [card.name.split()[0] for card in deal.board if card.is_disaster] == [kind] * count
        assert missed == {}


@pytest.mark.parametrize(
    ("counts", "guarantee", "fix"),
    [
        ({"items": 4}, "items", "Add 2 more Items"),
        ({"minor": 1, "major": 0}, "disasters", "Add 3 more Disasters"),
        ({"locations": 1}, "locations", "Add 1 more Location "),
        ({"characters": 3, "items": 6}, "target", "Play to 9, or make room for 1 more"),
        ({"characters": 1}, "characters", "Add 1 more Character"),
        ({"characters": 6, "powers": 2, "combat": 0, "locations": 2}, "disasters", "Add 6 more cards of other"),
    ],
)
def test_the_guarantee_that_gave_way_is_named_with_what_would_fix_it(counts, guarantee, fix):
    stock = [(location(card.id) if card.is_location else card, 1) for card, _ in collection(**counts)]
    [(_, missed)] = dealt(stock)
    assert list(missed) == [guarantee]
    assert fix in missed[guarantee].fix


def test_hands_that_cannot_be_balanced_come_as_near_as_they_can():
    heroes = [character(f"Hero {attack}", attack, 0) for attack in (1, 2, 3, 40)]
    stock = [*collection(characters=0, locations=0), (location("Park"), 2), *((hero, 1) for hero in heroes)]
    [(_, missed)] = dealt(stock, players=2)
    assert missed["strength"].found == "The hands' Attack plus Defense runs from 5 to 41."


def test_locations_that_nobody_can_open_stay_in_the_box():
    [(deal, missed)] = dealt([*collection(locations=0), (location("Vault", "Hunter"), 5)])
    assert list(missed) == ["locations"]
    assert not scavenge(deal, Random(0))[1]


def test_a_seal_that_cannot_be_avoided_is_owned_up_to():
    stock = collection(characters=4, items=8, powers=19, combat=0, minor=4, major=0, locations=0)
    [(_, missed)] = dealt([*stock, (location("Vault", "Hunter"), 2)])
    assert list(missed) == ["sealed"]

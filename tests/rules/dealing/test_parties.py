from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dealing.dealer import Dealer, gave_way
from rules.dealing.deals import Order, TooFewCards
from rules.dealing.evening import evened, unevenness
from rules.dealing.parties import BadParty, Wish, check_party, outline
from tests.rules.dealing.stock import assert_lawful, character, collection, collections, location, orders, plain

STOCK = collection(characters=30, items=24)
CARDS = {card.id: card for card, _ in STOCK}


def wish(*names):
    return Wish(tuple(CARDS[name] for name in names))


def deals(wishes, count=20, stock=STOCK, **order):
    dealer, rng = Dealer(stock, Order(players=len(wishes), **order), wishes), Random(1)
    return [dealer.deal(rng) for _ in range(count)]


def ids(cards):
    return Counter(card.id for card in cards)


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_chosen_cards_stay_in_their_seats_and_the_rest_varies(mode):
    wishes = [Wish(), wish("Hero 4", "Item 1"), wish("Flash 2")]
    dealt = deals(wishes, mode=mode)
    assert all(ids(each.cards) <= ids(deal.hands[seat]) for deal in dealt for seat, each in enumerate(wishes))
    assert len({frozenset(ids(deal.hands[1])) for deal in dealt}) == len(dealt)


@pytest.mark.parametrize(
    "chosen",
    [("Hero 4", "Hero 14"), ("Hero 0",), ("Item 0", "Item 1", "Item 2"), [f"Hero {n}" for n in range(5)]],
)
def test_the_other_hands_and_the_board_are_made_to_keep_every_guarantee(chosen):
    for deal in deals([wish(*chosen), Wish(), Wish()]):
        assert gave_way(deal, Order(players=3)) == []


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_a_theme_fills_its_hand_and_two_seats_share_one(mode):
    theme = frozenset(name for name in CARDS if int(name.split()[1]) % 2)
    for deal in deals([Wish(theme=theme), Wish(), Wish(theme=theme)], mode=mode):
        assert ids(deal.hands[0] + deal.hands[2]).keys() <= theme


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_a_small_theme_gives_what_it_has_and_the_rest_is_random(mode):
    for deal in deals([Wish(), Wish(theme=frozenset({"Hero 0", "Combat 3"}))], mode=mode):
        assert {"Hero 0", "Combat 3"} <= ids(deal.hands[1]).keys()


@settings(max_examples=60, deadline=None)
@given(collections(), orders, st.integers(0, 2**32))
def test_u1_to_u3_hold_around_any_parties_within_the_copies_owned(stock, order, seed):
    rng = Random(seed)
    copies = [card for card, count in stock if card.fits_hand for _ in range(min(count, 2))]
    rng.shuffle(copies)
    wishes = []
    for _ in range(order.players):
        cards = [copies.pop() for _ in range(min(rng.choice((0, 0, 1, 3, 7)), len(copies)))]
        theme = frozenset(card.id for card, _ in stock if not cards and rng.random() < 0.3)
        wishes.append(Wish(tuple(cards if any(card.is_character for card in cards) else cards[:6]), theme))
    try:
        deal = Dealer(stock, order, wishes).deal(rng)
    except TooFewCards:
        return
    assert_lawful(deal, order, stock)
    assert all(ids(each.cards) <= ids(hand) for each, hand in zip(wishes, deal.hands, strict=True))
    assert_lawful(evened(deal, order, wishes, stock)[0], order, stock)


def test_u3_a_party_may_not_take_the_characters_that_other_hands_need():
    stock = collection(characters=2)
    with pytest.raises(TooFewCards, match="beside the chosen parties you need 1 more Character"):
        Dealer(stock, Order(players=2), [wish("Hero 0", "Hero 1"), Wish()])


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ([f"Hero {n}" for n in range(8)], "holds 7 cards, not 8"),
        (["Hero 0", "Place 1", "Minor 1"], "Place 1 and Minor 1 cannot start in a hand"),
        ([f"Item {n}" for n in range(7)], "needs a Character"),
    ],
)
def test_u2_u3_what_cannot_be_a_hand_is_no_party(names, words):
    with pytest.raises(BadParty, match=words):
        check_party(wish(*names).cards)


def test_uneven_parties_are_measured_and_evened_without_touching_the_board():
    strong = wish("Hero 14", "Hero 29", "Item 0", *(f"Flash {n}" for n in range(4)))
    weak = wish("Hero 0", "Hero 15", *(f"Flash {n}" for n in range(4, 9)))
    [deal] = deals([strong, weak], 1)
    assert unevenness(deal.hands, ["Ann", "Ben"]) == [
        "Ann has 18 Attack plus Defense to Ben’s 6, which is 200% more.",
        "Ann starts 1 point ahead of Ben.",
    ]
    after, swaps = evened(deal, Order(players=2), [strong, weak], STOCK)
    assert [(swap.part, swap.old.is_character, swap.new.is_character) for swap in swaps] == [
        (1, False, True),
        (0, True, True),
    ]
    assert (unevenness(after.hands, ["Ann", "Ben"]), after.piles) == ([], deal.piles)
    assert evened(after, Order(players=2), [strong, weak], STOCK) == (after, [])


def test_m1_v3_an_outline_pools_the_party():
    party = [character("Cook", 1, 2, skills={"Cooking": 1}), character("Chef", 3, 4, skills={"Cooking": 1})]
    kitchen, lab = location("Kitchen", "Cooking x2"), location("Lab", "Tech")
    shed, fort = (
        location(name, "Tech", forms=character("", None, wall).forms) for name, wall in (("Shed", 4), ("Fort", 5))
    )
    found = outline([*party, plain("Pan", "Item")], [kitchen, lab, shed, fort])
    assert found.stats == {"attack": 4, "defense": 6, "movement": 3, "charm": 4, "energy": 2}
    assert (found.skills, found.opens, found.storms) == (["Cooking x2"], [kitchen], [shed])


def test_evening_meets_in_the_middle_and_spares_chosen_characters():
    rich = wish("Hero 0", "Hero 1", *(f"Item {n}" for n in range(5)))
    poor = wish("Hero 15", "Hero 16", "Item 5", *(f"Flash {n}" for n in range(4)))
    _, swaps = evened(deals([rich, poor], 1)[0], Order(players=2), [rich, poor], STOCK)
    assert Counter(swap.part for swap in swaps) == {0: 2, 1: 2}
    assert not any(swap.old.is_character for swap in swaps)

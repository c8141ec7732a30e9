from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from benchmarks.deal_checker import scavenge, verdicts
from rules.dealing.dealer import Dealer, gave_way, reshuffled, usable
from rules.dealing.deals import Order, TooFewCards
from rules.dealing.swaps import BOARD, NoLikeCard, cards_in, swap
from tests.rules.dealing.stock import assert_lawful, collection, collections, dealt, orders

many = settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


def enough(stock, order):
    cards = usable(stock, order)
    return (
        sum(copies for _, copies in cards) >= order.piles * order.pile_size + 7 * order.players
        and sum(copies for card, copies in cards if card.fits_hand) >= 7 * order.players
        and sum(copies for card, copies in cards if card.is_character) >= order.players
    )


@many
@given(collections(), orders, st.integers(0, 99))
def test_u1_u2_u3_hold_within_the_owned_quantities_whenever_there_are_cards_enough(stock, order, seed):
    if not enough(stock, order):
        with pytest.raises(TooFewCards):
            Dealer(stock, order)
        return
    assert_lawful(Dealer(stock, order).deal(Random(seed)), order, stock)


@many
@given(collections(), orders.filter(lambda order: order.mode == "fair"))
def test_no_guarantee_gives_way_silently_and_none_is_said_to_without_cause(stock, order):
    assume(enough(stock, order))
    dealer, rng = Dealer(stock, order), Random(0)
    deal = dealer.deal(rng)
    said = {each.guarantee for each in dealer.gave_way(deal)}
    found = {guarantee for guarantee, holds in verdicts(deal, rng).items() if not holds}
    assert said - {"sealed", "target"} == found - {"sealed", "target"}
    if "sealed" not in said:
        assert sum(scavenge(deal, rng)[1] for _ in range(40)) <= 8
    if order.players == 1:
        assert ("target" in said) == (sum(card.points for card in (*deal.hands[0], *deal.board)) < 10)


@settings(many, max_examples=60)
@given(collections(), orders, st.sampled_from((BOARD, 0)))
def test_u1_u2_u3_still_hold_after_a_swap_and_a_reshuffle(stock, order, part):
    assume(enough(stock, order))
    rng = Random(0)
    deal = Dealer(stock, order).deal(rng)
    try:
        deal, _ = swap(deal, order, part, rng.choice(cards_in(deal, part)), stock, rng)
    except NoLikeCard:
        assume(False)
    again = reshuffled(deal, rng)
    assert_lawful(again, order, stock)
    assert gave_way(again, order) == gave_way(deal, order)


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_the_same_seed_gives_the_same_deal_in_whatever_order_the_cards_come(mode):
    order = {"mode": mode, "players": 3, "shape": "tree", "known_places": True, "draw_pile": True}
    first = dealt(collection(), 3, seed=7, **order)
    assert dealt(collection()[::-1], 3, seed=7, **order) == first
    assert dealt(collection(), 3, seed=8, **order) != first


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_u2_u3_a_collection_with_no_card_to_spare_is_dealt_whole(mode):
    stock = collection(characters=3, items=0, powers=18, combat=0, minor=20, major=0, locations=10)
    for deal, _ in dealt(stock, 20, mode=mode, players=3):
        assert_lawful(deal, Order(players=3), stock)


@pytest.mark.parametrize(
    ("counts", "missing"),
    [
        ({"characters": 1}, "you need 2 more Characters. "),
        ({"items": 0, "powers": 2, "combat": 0, "minor": 30}, "you need 5 more cards for the hands (any but"),
        ({"powers": 0, "minor": 0, "major": 6}, "you need 1 more card of any type. "),
        ({"characters": 2, "powers": 0, "minor": 0}, "1 more Character and 10 more cards of any type, 11 in all."),
    ],
)
def test_too_few_cards_says_how_many_of_what_are_missing(counts, missing):
    with pytest.raises(TooFewCards) as refusal:
        Dealer(collection(**counts), Order(players=3))
    assert missing in str(refusal.value)


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_u4_a_draw_pile_is_set_aside_only_when_asked_for_and_takes_what_is_left(mode):
    assert dealt(collection(), mode=mode)[0][0].draw_pile == ()
    assert len(dealt(collection(), mode=mode, players=2, draw_pile=True)[0][0].draw_pile) == 15
    tight = collection(characters=6, items=8, powers=26, combat=0, minor=0, major=0, locations=0)
    assert len(dealt(tight, mode=mode, draw_pile=True)[0][0].draw_pile) == 3


@pytest.mark.parametrize("mode", ["fair", "fistful"])
def test_u5_known_places_join_the_board_only_when_asked_for_and_stop_at_eight(mode):
    stock = collection(characters=30, powers=60, locations=300)
    assert dealt(stock, mode=mode, players=6)[0][0].known == ()
    [(deal, _)] = dealt(stock, mode=mode, players=6, known_places=True)
    assert len(deal.known) == {"fair": 7, "fistful": 8}[mode]
    assert_lawful(deal, Order(players=6), stock)

"""What a fair deal does beyond its guarantees."""

from operator import mul
from random import Random
from statistics import mean

import pytest

from rules.cards import effects as fx
from rules.cards.plays import Play
from rules.cards.prospects import could_open
from rules.dealing.assets import Assets, Scales
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Order
from rules.dealing.keys import Keys
from rules.dealing.matching import HEAD_START, WORTH
from rules.dealing.parties import Wish
from rules.dealing.swaps import BOARD, swap
from tests.rules.dealing.stock import character, collection, dealt, location, plain

VOID = plain("Void", "Flash", automation="full", text="A Disaster moves again.")
DRAWS = plain("Draws", "Flash", automation="full", needs_draw_pile=True, plays=(Play((fx.Fetch(),)),))
FORM, KID = character("Golden", replaces="named Kid", skills={"Police": 1, "Tech": 1}), character("Kid")


def ids(stock, count=60, **order):
    return [{card.id for card in deal.cards()} for deal, _ in dealt(stock, count, **order)]


@pytest.mark.parametrize(
    ("order", "expected"), [({}, set()), ({"draw_pile": True}, {"Draws"}), ({"mode": "fistful"}, {"Void", "Draws"})]
)
def test_c7_a_fair_deal_has_no_card_that_does_nothing(order, expected):
    assert set().union(*ids([*collection(), (VOID, 1), (DRAWS, 1)], **order)) & {"Void", "Draws"} == expected


def test_c7_an_idle_card_is_dealt_if_it_was_chosen_or_the_board_cannot_be_filled_without_it():
    deal = Dealer([*collection(), (VOID, 1)], Order(), [Wish((VOID,))]).deal(Random(0))
    assert VOID in deal.hands[0]
    short = collection(characters=5, items=8, powers=15, combat=1, minor=5, major=0, locations=2)
    assert "Void" in ids([*short, (VOID, 1)], 1)[0]


def test_c7_a_card_that_cannot_be_found_is_not_swapped_for_an_idle_one():
    [(deal, _)] = dealt(collection(combat=2))
    stock = [*((card, 1) for card in deal.cards()), (VOID, 1), (plain("Spare", "Item"), 1)]
    missing = next(card for card in deal.board if card.name.startswith("Flash"))
    assert swap(deal, Order(), BOARD, missing, stock, Random(0))[1].id == "Spare"


@pytest.mark.parametrize("players", [1, 2])
def test_a_replacement_form_comes_only_with_its_character(players):
    with_form = [each for each in ids([*collection(), (FORM, 1), (KID, 1)], players=players) if "Golden" in each]
    assert with_form and all("Kid" in each for each in with_form)
    assert not any("Golden" in each for each in ids([*collection(characters=7), (FORM, 1)], 10, players=players))


def test_a_chosen_form_has_its_character_sent_for():
    dealer = Dealer([*collection(characters=60), (FORM, 1), (KID, 1)], Order(), [Wish((FORM,))])
    assert all(KID in dealer.deal(Random(seed)).cards() for seed in range(10))


def test_nobody_starts_with_a_character_whose_party_cannot_die():
    doctor = character("Doctor", effects=(fx.Replacement(of="slain", who="party"),))
    deals = [deal for deal, _ in dealt([*collection(), (doctor, 1)], 40, players=2)]
    assert any(doctor in deal.board for deal in deals)
    assert not any(doctor in hand for deal in deals for hand in deal.hands)


def test_hands_of_like_strength_are_also_alike_in_who_can_take_a_blow():
    cast = [character(f"{n}", *((1, 7) if n < 5 else (6, 2))) for n in range(30)]
    deals = dealt([*collection(characters=0), *((card, 1) for card in cast)], 40, players=2)
    toughest = [{max(card.forms[0].defense or 0 for card in hand) for hand in deal.hands} for deal, _ in deals]
    assert mean(len(each) == 1 for each in toughest) >= 0.9


def test_a_hand_is_weighed_by_what_its_own_characters_can_use():
    cop, cook = character("Cop", 2, 2, skills={"Police": 1}), character("Cook", 2, 2)
    vest = plain("Vest", "Tool", requires="Police", effects=(fx.Change(add={"defense": 2}),))
    dodge = plain("Dodge", "Combat", plays=(Play((fx.Change(add={"defense": 3}),)),))
    with_cop, with_cook = (Scales().weigh([wearer, vest, dodge]) for wearer in (cop, cook))
    assert (with_cop.at_a_pinch, with_cop.again) == (7, 4)
    assert (with_cook.at_a_pinch, with_cook.again) == (5, 2)


def test_blunting_a_disaster_counts_as_defense_and_ridding_the_pile_of_it_as_a_rescue():
    trip = plain("Trip", "Combat", plays=(Play((fx.Change(add={"attack": -2}, who="opponent"),)),))
    banish = plain("Banish", "Flash", plays=(Play((fx.Destroy(who="target", only="Disaster"),)),))
    smash = plain("Smash", "Flash", plays=(Play((fx.Destroy(who="target", only="Item"),)),))
    weighed = Scales().weigh([character("Cook", 2, 2), trip, banish, smash])
    assert (weighed.at_a_pinch, weighed.rescues) == (4, 1)


@pytest.mark.parametrize(
    ("effect", "rescues"),
    [
        (fx.Change(add={"defense": -4}), 1),
        (fx.Change(add={"defense": -2}), 0),
        (fx.Change(times={"defense": 0}), 1),
        (fx.Change(times={"defense": 0.5}), 0),
        (fx.Change(times={"attack": 0}), 1),
    ],
)
def test_a_card_rescues_only_if_it_leaves_a_mild_disaster_harmless(effect, rescues):
    card = plain("Curse", "Combat", plays=(Play((effect,)),))
    assert Scales().weigh([character("Cook", 2, 2), card]).rescues == rescues


def test_a_character_who_guards_the_others_adds_to_their_defense_and_not_her_own():
    aunt = character("Aunt", 1, 2, effects=(fx.Change(add={"defense": 1}, who="others"),))
    weighed = Scales().weigh([aunt, character("Cop", 2, 4)])
    assert (weighed.at_a_pinch, weighed.second) == (5, 2)


def test_the_seat_that_moves_last_is_dealt_enough_to_make_up_most_of_the_head_start():
    cast = [(character(f"{n}", 3, 2 + n % 4), 1) for n in range(40)]
    deals = dealt([*collection(characters=0), *cast], 60, players=2)
    worths = [WORTH[name] for name in Assets._fields]
    first, last = (mean(sum(map(mul, worths, Scales().weigh(d.hands[n]))) for d, _ in deals) for n in (0, 1))
    assert HEAD_START / 2 < last - first < 2 * HEAD_START


def test_each_hand_can_cross_holes():
    ships = [(plain(f"Ship {n}", "Tool", categories=("Planetary",)), 1) for n in range(3)]
    for deal, _ in dealt([*collection(), *ships], 60, players=2):
        assert all(any(card.realms for card in hand) for hand in deal.hands)


def test_most_disasters_fight_and_some_location_is_shut_to_some_hand():
    mishaps = [(plain(f"Mishap {n}", "Minor Disaster"), 1) for n in range(40)]
    deals = [deal for deal, _ in dealt([*collection(characters=40), *mishaps], 20, players=2)]
    assert min(sum(card.fights for card in deal.board) for deal in deals) >= 5
    for deal in deals:
        assert any(not could_open(card, hand) for card in deal.board if card.is_location for hand in deal.hands)


@pytest.mark.parametrize("effect", [fx.Bar(when="Police"), fx.Hold(stops="scavenge", who="party", only="named Cop")])
def test_a_location_that_turns_its_key_away_does_not_count_as_open(effect):
    cop = character("Cop", skills={"Police": 1})
    for place, opens in ((location("Yard", "Police"), True), (location("Gaol", "Police", effects=(effect,)), False)):
        assert could_open(place, [cop]) is opens
        assert (Keys([cop], gear=True).ring(place, ["Cop"]) == []) is opens

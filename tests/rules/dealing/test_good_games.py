"""What a fair deal does beyond its guarantees."""

from operator import mul
from random import Random
from statistics import mean

import pytest

from rules.cards import effects as fx
from rules.cards.plays import Play
from rules.cards.prospects import could_open
from rules.cards.selectors import Where
from rules.cards.stats import Stats
from rules.dealing.assets import Assets, Scales
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Order
from rules.dealing.keys import Keys
from rules.dealing.matching import HEAD_START, WORTH
from rules.dealing.parties import Wish
from rules.dealing.swaps import BOARD, swap
from rules.dealing.threats import menace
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


@pytest.mark.parametrize(
    "odd",
    [
        character(
            "Drifter",
            skills={"Police": 1},
            effects=(fx.Trigger(event="arrives", effects=(fx.Send(at=Where(within=1)),)),),
        ),
        character("Tank", 1, 7),
        plain("Fortress", "Tool", plays=(Play((fx.Change(set={"defense": 12}),), keeps=True),)),
        plain("Tonic", "Item", plays=(Play((fx.Heal(),)),)),
    ],
    ids=lambda card: card.name,
)
def test_a_card_that_no_other_hand_could_match_goes_to_the_board(odd):
    deals = [deal for deal, _ in dealt([*collection(characters=20, powers=12), (odd, 1)], 60, players=2)]
    assert any(odd in deal.board for deal in deals)
    assert not any(odd in hand for deal in deals for hand in deal.hands)


def test_hands_of_like_strength_are_also_alike_in_who_can_take_a_blow():
    cast = [character(f"{n}", *((2, 6) if n < 5 else (6, 2))) for n in range(30)]
    deals = dealt([*collection(characters=0), *((card, 1) for card in cast)], 40, players=2)
    toughest = [{max(card.forms[0].defense or 0 for card in hand) for hand in deal.hands} for deal, _ in deals]
    assert mean(len(each) == 1 for each in toughest) >= 0.9


def test_the_seat_that_moves_last_is_dealt_enough_to_make_up_most_of_the_head_start():
    cast = [(character(f"{n}", 3, 2 + n % 4), 1) for n in range(40)]
    deals = dealt([*collection(characters=0), *cast], 60, players=2)
    worths = [WORTH[name] for name in Assets._fields]
    first, last = (mean(sum(map(mul, worths, Scales().weigh(d.hands[n]))) for d, _ in deals) for n in (0, 1))
    assert HEAD_START / 2 < last - first < 2 * HEAD_START


def fighter(name, attack, **more):
    return plain(name, "Minor Disaster", forms=(Stats(attack, 3),), **more)


def dodges(count):
    return [plain(f"Dodge {n}", "Combat", plays=(Play((fx.Change(add={"defense": 2}),)),)) for n in range(count)]


def disasters_around(parties, disasters):
    """Each party is filled up with blank cards, so that the dealer cannot change it."""
    hands = [
        (*cards, *(plain(f"Blank {seat}{n}", "Flash") for n in range(7)))[:7] for seat, cards in enumerate(parties)
    ]
    stock = [*collection(minor=0, major=0), *((card, 1) for cards in (*hands, disasters) for card in cards)]
    dealer = Dealer(stock, Order(players=len(hands)), [Wish(hand) for hand in hands])
    return [card for seed in range(20) for card in dealer.deal(Random(seed)).board if card.is_disaster]


def test_a_blow_that_only_one_party_could_stand_is_left_in_the_box():
    parties = [[character(f"{defense}{n}", 7 - defense, defense) for n in range(2)] for defense in (3, 4)]
    found = disasters_around(parties, [fighter(f"Brute {n}", (2, 3, 4, 4)[n % 4]) for n in range(80)])
    assert mean(card.forms[0].attack == 3 for card in found) < 0.1  # They are half of the milder ones.


def test_a_disaster_that_singles_one_party_out_is_left_in_the_box():
    parties = [[character(f"{skill}{n}", skills={skill: 1}) for n in range(2)] for skill in ("Police", "Cooking")]
    kinds = {only: (Play((fx.Kill(who="party", only=only),)),) for only in ("Police", "Magic")}
    mishaps = [plain(f"{only} {n}", "Minor Disaster", befalls=kinds[only]) for only in kinds for n in range(10)]
    found = disasters_around(parties, [*mishaps, *(fighter(f"Brute {n}", 1) for n in range(20))])
    assert {card.name.split()[0] for card in found} == {"Magic", "Brute"}


def test_many_fights_are_ones_that_a_card_decides():
    parties = [[character(f"A{n}", 3, 3), character(f"B{n}", 3, 3), dodge] for n, dodge in enumerate(dodges(2))]
    found = disasters_around(parties, [fighter(f"Brute {n}", (1, 1, 1, 3, 9, 9, 9, 9)[n % 8]) for n in range(80)])
    assert 0.4 < mean(card.forms[0].attack == 3 for card in found) < 0.7  # They are a quarter of the milder ones.


def test_each_hand_has_something_to_play_against_a_blow():
    deals = dealt([*collection(), *((card, 1) for card in dodges(4))], 40, players=2)
    assert mean(all(any(card.plays for card in hand) for hand in deal.hands) for deal, _ in deals) >= 0.9


def test_a_disaster_that_strikes_everybody_or_grows_with_the_party_is_direr_than_its_stats():
    sweeping = fighter("Swarm", 3, effects=(fx.Strikes(everyone=True),))
    growing = fighter("Horde", 3, effects=(fx.Change(add={"attack": 1}, per="Character"),))
    assert min(menace(sweeping), menace(growing)) > menace(fighter("Brute", 5))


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

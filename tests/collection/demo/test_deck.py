import re
from random import Random

import pytest

from collection.demo import demo_cards
from rules.cards.card import CardType
from rules.cards.conditions import parse
from rules.cards.effects import KINDS, REALMS, Change
from rules.cards.pinning import conditions_in
from rules.cards.prospects import could_open
from rules.cards.skills import ANY_SKILL, known_skill
from rules.dealing.dealer import Dealer
from rules.dealing.deals import Order

CARDS = [card.definition for card in demo_cards()]
NAMED = {card.name: card for card in CARDS}
CHARACTERS = [card for card in CARDS if card.is_character]


def effects_of(card):
    return list(card.all_effects())


def test_there_are_99_cards_numbered_in_a_row_with_different_names():
    assert [card.id for card in CARDS] == [f"demo{number:03}" for number in range(1, 100)]
    assert len(NAMED) == 99


def test_every_card_type_is_there():
    assert {card.type for card in CARDS} == set(CardType)


def test_every_kind_of_effect_is_used_but_those_for_rare_cards():
    rare = {
        "amplify",
        "bar",
        "waive",
        "cancel",
        "away",
        "count",
        "put",
        "become",
        "send",
        "fetch",
        "peek",
        "show",
        "each",
    }
    assert {effect.kind for card in CARDS for effect in effects_of(card)} == set(KINDS) - rare


@pytest.mark.parametrize("feature", ["uses", "turns", "energy", "stays", "stacks", "storm_only", "works_in_stock"])
def test_some_card_has(feature):
    assert any(getattr(card, feature) for card in CARDS)


def test_both_halves_of_every_combat_card_do_something():
    for card in CARDS:
        if card.type is CardType.COMBAT:
            assert [play.half for play in card.plays if play.effects] == ["physical", "charm"], card.name


def test_a_bonus_on_a_badge_is_one_that_the_effects_give():
    for card in demo_cards():
        changes = [effect for effect in effects_of(card.definition) if isinstance(effect, Change)]
        for stat, cell in card.cells.items():
            if cell[0] in "+-":
                assert int(cell) in [change.add.get(stat) for change in changes], card.name


def test_the_text_and_the_effects_give_bonuses_to_the_same_stats():
    for card in CARDS:
        written = {stat.lower() for stat in re.findall(r"[+-]\d (\w+)", card.text) if stat.istitle()}
        given = {stat for effect in effects_of(card) if isinstance(effect, Change) for stat in effect.add}
        assert written == given, card.name


def test_every_skill_is_one_that_the_rules_know():
    assert not {skill for card in CARDS for skill in card.skills if not known_skill(skill)} - {ANY_SKILL}


def test_no_condition_is_left_as_a_question_or_an_unknown_name():
    for card in CARDS:
        terms = [term for words in conditions_in(card) for alternative in parse(words) for term in alternative]
        assert not {trait.sort for term in terms for trait in term.traits} & {"question", "word"}, card.name


def test_some_character_can_open_each_location_alone():
    for location in (card for card in CARDS if card.is_location):
        assert any(could_open(location, [character]) for character in CHARACTERS), location.name


def test_there_are_planetary_and_dimensional_locations():
    assert {realm for card in CARDS if card.is_location for realm in card.realms} == set(REALMS)


def test_no_minor_disaster_fells_a_character_with_one_blow():
    hardest = max(card.forms[0].attack for card in CARDS if card.fights and card.type is CardType.MINOR_DISASTER)
    assert hardest < min(form.defense for card in CHARACTERS for form in card.forms)


def test_jennifers_example_can_be_played_with_demo_cards():
    hero, mecha = NAMED["Hana Hibiki"].forms[0], NAMED["Siege Mecha Omega"].forms[0]
    assert (hero.attack, hero.defense, hero.movement, mecha.attack, mecha.defense) == (4, 4, 3, 7, 8)
    assert NAMED["Training Montage"].effects == (Change(add={"attack": 1, "defense": 1}),)
    assert NAMED["Patrol Power Suit"].effects == (Change(add={"attack": 1, "defense": 1, "movement": 1}),)
    assert NAMED["Block / Bashful Smile"].plays[0].effects == (Change(add={"defense": 2}),)
    assert sum(card.is_item and not effects_of(card) for card in CARDS) >= 3


@pytest.mark.parametrize(("players", "piles"), [(1, 10), (2, 10), (4, 16), (6, 24)])
def test_the_demo_copies_make_a_fair_deal_with_no_guarantee_given_up(players, piles):
    dealer = Dealer([(card.definition, card.copies) for card in demo_cards()], Order(players=players, piles=piles))
    for seed in range(20):
        assert dealer.gave_way(dealer.deal(Random(seed))) == [], seed

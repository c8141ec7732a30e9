import msgspec
import pytest

from rules.cards.card import CardType
from rules.cards.reading import Facts, Printed, cell_is_understood, read_card
from rules.cards.stats import Stats
from tests.rules.table import Table, bonus, card, character, disaster


def read(kind, *facts, **cells):
    return read_card(Printed("x", "Left / Right", kind, **cells), *(msgspec.convert(f, Facts) for f in facts))


@pytest.mark.parametrize(
    ("word", "kind"), [("Tool", "Equipment"), ("equipment", "Equipment"), ("FLASH", "Flash Effect")]
)
def test_c1_both_words_for_a_type_are_accepted(word, kind):
    assert CardType.named(word) == kind


def test_c1_an_unknown_type_is_named_in_the_error():
    with pytest.raises(ValueError, match="Sorcery"):
        CardType.named("Sorcery")


def test_c2_a_star_stays_unknown_and_a_slash_makes_two_forms():
    found = read("Character", attack="4/3", defense="*", movement="2", charm="5/-1")
    assert found.forms == (Stats(4, None, 2, 5), Stats(3, None, 2, -1))


@pytest.mark.parametrize("cell", ["", "3", "+1", "-2", "4/3", "x2", "2x", "*", "+*", "*1", "+1*", "4*", "5(+1*)"])
def test_c2_each_shape_of_cell_is_understood(cell):
    assert cell_is_understood(cell)


def test_c2_words_in_a_cell_are_not_understood():
    assert not cell_is_understood("lots")


def test_an_unreviewed_card_applies_only_plain_bonuses():
    assert read("Equipment", attack="+1", defense="5").effects[0].add == {"attack": 1}
    assert read("Equipment", attack="+1", defense="5").automation == "partial"
    assert read("Equipment", defense="-2", text="Weakens an opponent.").effects == ()
    assert read("Flash Effect", attack="+2", energy="2").energy == 2


def test_an_edit_outranks_our_facts_which_outrank_the_row():
    ours, edit = {"skills": ["Ki x2"], "gender": "male", "cells": {"attack": "5"}}, {"gender": "female"}
    found = read("Character", ours, edit, attack="1", skills="Pilot")
    assert (found.skills, found.gender, found.forms[0].attack) == ({"Chi": 2}, "female", 5)


def test_a_combat_card_always_has_two_named_halves():
    assert [(play.half, play.name) for play in read("Combat").plays] == [("physical", "Left"), ("charm", "Right")]


@pytest.mark.parametrize("effect", [{"kind": "teleport"}, {"kind": "stat"}, {"kind": "stat", "add": {"luck": 1}}])
def test_an_effect_outside_the_vocabulary_is_rejected(effect):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"effects": [effect]}, Facts)


def test_c3_each_copy_has_its_own_state():
    table = Table().gain("hero1", "hero2").equip("hero1", "armor").do("damage", piece="hero2", amount=1)
    assert (table["hero1"]["defense_left"], table["hero2"]["defense_left"]) == (6, 3)


def test_c3_not_even_force_makes_two_pieces_with_one_id_or_uses_a_missing_one():
    table = Table().gain("hero")
    assert table.refused("gain", player="Ann", card="cop", as_="hero", force=True) == "C3"
    assert table.refused("discard", piece="ghost", force=True) == "C3"


def test_c4_a_cards_text_wins_over_the_rules():
    table = Table(disaster("wolf", 2, 9, effects=[{"kind": "strikes", "prefers": "Male"}])).gain("hero", "cop")
    assert table.reveal("wolf").refused("scramble", against="wolf", victim="hero") == "C4"
    assert table.do("scramble", against="wolf", attack=["hero"])["cop"]["defense_left"] == 0


def test_c5_energy_is_a_minimum_and_is_never_spent():
    table = Table().gain("hero", "spear1", "spear2", "spear3")
    for spear in ("spear1", "spear2", "spear3"):
        table.do("play", piece=spear, on="hero")
    assert (table["hero"]["energy"], table["hero"]["attack"]) == (4, 10)


def test_c5_health_is_defense():
    tough = character("tough", effects=[{"kind": "stat", "set": {"defense": 8}}])
    assert Table(tough).gain("tough").equip("tough", "armor")["tough"]["defense_left"] == 10


def test_a_game_keeps_the_definition_that_it_first_saw():
    table = Table().gain("hero1")
    table.log.catalogue["hero"] = character("hero", attack=9)
    assert table.gain("hero2")["hero2"]["attack"] == 4


def test_a_tick_box_turns_a_bonus_on_and_off():
    table = Table(card("lamp", "Equipment", effects=[bonus(attack=2) | {"ask": "Is it night?"}]))
    table.gain("hero").equip("hero", "lamp")
    assert table["hero"]["attack"] == 4
    assert table.do("answer", piece="lamp", question="Is it night?")["hero"]["attack"] == 6
    assert table.do("answer", piece="lamp", question="Is it night?", yes=False)["hero"]["attack"] == 4


def test_a_skill_listed_without_end_still_makes_a_card_that_can_be_stored():
    card = read_card(Printed("a", "A", "Character", skills="Chi x99," * 400))
    assert msgspec.json.decode(msgspec.json.encode(card), type=type(card)).skills == {"Chi": 9999}

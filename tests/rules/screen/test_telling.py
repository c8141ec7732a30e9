"""The words for what has happened, or would."""

import pytest

from rules.play.commands import read_command
from rules.play.deciding import decide
from rules.screen.moments import moments
from rules.screen.outcome import outcome
from tests.rules.screen.shown import shown
from tests.rules.table import Table, bonus, card, character, disaster, flash

SAP = bonus(attack=-1) | {"who": "opponent"}


def latest(table):
    return [(each.kind, each.words) for each in moments(table.sheets, table.log.standing[-1].events)]


def test_a_card_that_is_dug_up_is_named_once():
    assert Table().gain("hero").do("dig", card="trinket").said == "Ann turns up Trinket and takes it."
    assert Table().gain("hero").scavenge("trinket").said == "Ann takes Trinket."


def test_a_charm_that_falls_short_is_said_to_and_one_that_works_is_not():
    table = Table(disaster("imp", 1, 4)).gain("hero", "cop").reveal("imp")
    assert (
        "Hero charms for 3, but to no effect."
        in table.do("scramble", against="imp", victim="hero", charm=["hero"]).said
    )
    assert "no effect" not in table.do("scramble", against="imp", victim="hero", charm=["cop"]).said


def test_a_card_played_at_a_rival_names_its_user_as_that():
    table = Table(flash("sap", SAP | {"otherwise": True}), players=("Ann", "Ben"))
    table.gain("hero", "sap").gain("cop", player="Ben").do("play", piece="sap", on="hero", target="cop")
    assert table.said == "Ann has Hero play Sap. Cop: -1 Attack."


def test_a_death_is_not_crowded_out_by_what_is_lost_with_it():
    table = Table().gain("hero", "cop").equip("cop", "armor", "car").do("slay", piece="cop")
    assert latest(table) == [("death", "Cop is slain.")]


def test_a_shut_location_is_not_named_again_under_its_name():
    assert latest(Table().gain("cop").reveal("church")) == [("find", "Needs Investigation, or Priest x2.")]


def test_an_attack_on_a_rival_foretells_the_strike_back():
    table = Table(players=("Ann", "Ben")).gain("hero").gain("cop", player="Ben")
    fight = decide(table.game, read_command({"do": "scramble", "against": "cop", "attack": ["hero"]}), {})
    assert outcome(table.sheets, fight, ["cop"], "Ann").words.endswith("Cop is down. Ben may strike back.")


def test_only_another_card_makes_a_character_held():
    hold = {"kind": "hold", "stops": "attack"}
    table = Table(character("monk", effects=[hold]), flash("net", hold)).gain("monk", "hero", "net")
    pieces = shown(table.do("play", piece="net", on="hero").sheets)["pieces"]
    assert [pieces[name].get("held_by") for name in ("monk", "hero")] == [None, "Net"]


def test_what_two_ways_in_both_lack_is_said_once():
    ruin = card("ruin", "Location", requires="Police & Climbing or Driving & Climbing")
    assert latest(Table(ruin).gain("cop").reveal("ruin")) == [("find", "Needs Climbing.")]


@pytest.mark.parametrize(("hidden", "who"), [(False, "the whole party attacks"), (True, "Hero, Cop and Sleuth attack")])
def test_a_whole_party_is_not_listed_unless_that_would_tell_that_nobody_is_hidden(hidden, who):
    table = Table(hidden_cards=hidden).gain("hero", "cop", "sleuth").reveal("bug")
    assert f"{who} for 7." in table.do("scramble", against="bug", victim="hero", attack=["hero", "cop", "sleuth"]).said


def test_what_is_left_on_a_character_is_said_of_that_character():
    table = Table(flash("net", {"kind": "hold", "stops": "attack"})).gain("hero", "net")
    assert table.do("play", piece="net", on="hero").said == "Ann plays Net on Hero. Hero cannot attack."


def test_a_disaster_with_no_defense_is_said_to_be_out_of_harms_way():
    table = Table(card("wisp", "Minor Disaster", forms=[{"attack": 1}])).gain("hero").reveal("wisp")
    fight = decide(table.game, read_command({"do": "scramble", "against": "wisp", "attack": ["hero"]}), {})
    assert outcome(table.sheets, fight, ["wisp"], "Ann").words.endswith("Wisp cannot be hurt, and stays.")

"""Where two rules meet, or a command leaves out a field that is optional."""

import pytest

from rules.play.commands import MalformedError, read_command
from rules.play.game_file import read_game_file
from tests.rules.table import Table, bonus, card, flash, trap

ZAP = flash("zap", {"kind": "damage", "who": "target", "only": "Disaster", "amount": 2}, energy=2)


def test_x1_nobody_need_be_picked_for_a_blow_that_does_not_land():
    table = Table(charm_stops_blow=True).gain("hero", "cop").reveal("bug")
    assert table.refused("scramble", against="bug", attack=["hero", "cop"]) == "X1"
    assert table.do("scramble", against="bug", charm=["hero", "cop"])["bug"]["controller"] == "Ann"


def test_x1_a_table_that_will_not_pick_a_victim_gets_its_sturdiest():
    table = Table().gain("cop", "hero").reveal("bug").do("scramble", against="bug", attack=["cop"], force=True)
    assert (table["hero"]["defense_left"], table["cop"]["defense_left"]) == (1, 2)


def test_x2_a_movement_bonus_ends_with_the_exchange_like_any_but_defense():
    table = Table(flash("dash", bonus(movement=2))).gain("hero", "dash").do("play", piece="dash")
    assert table["Ann"]["movement"] == 5
    assert table.reveal("bug").do("scramble", against="bug", attack=["hero"])["Ann"]["movement"] == 3


def test_x2_a_character_named_twice_attacks_once():
    table = Table().gain("hero").reveal("ogre")
    assert table.refused("scramble", against="ogre", attack=["hero", "hero"]) == "X2"
    assert table.do("scramble", against="ogre", attack=["hero", "hero"], force=True)["ogre"]["defense_left"] == 4


def test_x3_a_defeated_disaster_shows_its_damage_until_the_turn_ends():
    table = Table().gain("hero").reveal("bug").do("scramble", against="bug", attack=["hero"])
    assert (table["bug"]["zone"], table["bug"]["defense_left"]) == ("discarded", -1)
    assert table.end_turn()["bug"]["defense_left"] == 3


def test_d4_a_card_aimed_at_a_disaster_may_name_its_user_instead():
    table = Table(ZAP).gain("hero", "cop", "zap").reveal("ogre")
    assert table.refused("play", piece="zap", on="cop") == "D4"
    assert table.do("play", piece="zap", on="hero")["ogre"]["defense_left"] == 6


def test_d4_a_card_with_no_target_named_goes_for_the_disaster_at_hand():
    table = Table(ZAP).gain("hero", "zap").reveal("bug").reveal("ogre").do("play", piece="zap")
    assert (table["bug"]["defense_left"], table["ogre"]["defense_left"]) == (3, 6)


def test_d4_is_the_refusal_when_nobody_could_use_a_card():
    table = Table(flash("tonic", {"kind": "heal", "who": "target"}, energy=2)).gain("cop", "sleuth", "spear", "tonic")
    assert table.refused("play", piece="spear") == table.refused("play", piece="tonic") == "D4"


def test_a_card_that_also_reaches_the_opponent_works_after_the_opponent_is_gone():
    truce = flash("truce", {"kind": "heal"}, {"kind": "heal", "who": "opponent"})
    table = Table(truce).gain("hero", "truce").reveal("bug").do("scramble", against="bug", attack=["hero"])
    assert table.do("play", piece="truce", on="hero")["hero"]["defense_left"] == 4


@pytest.mark.parametrize(("piece", "rule"), [("spear", "D4"), ("trinket", "D5"), ("drill", "D3"), ("parry", "X2")])
def test_playing_a_discarded_card_breaks_the_rule_of_its_type(piece, rule):
    assert Table().gain("hero", piece).do("discard", piece=piece).refused("play", piece=piece, on="hero") == rule


def test_t1_a_scramble_does_not_give_back_a_finished_dress_up():
    table = Table(players=("Ann", "Ben"), strict_phases=True).gain("hero", "armor", "training")
    table.gain("sleuth", player="Ben").do("attach", piece="armor", to="hero")
    assert table.do("scramble", against="sleuth", charm=["hero"]).refused("attach", piece="training", to="hero") == "T1"


def test_t1_a_global_effect_played_in_a_scramble_does_not_end_scavenge():
    table = Table(strict_phases=True).gain("hero", "drill").equip("hero", "armor").reveal("bug")
    table.do("play", piece="drill").do("scramble", against="bug", attack=["hero"])
    assert table.scavenge("trinket")["Ann"]["items"] == 1


@pytest.mark.parametrize(("gate", "rule"), [("church", "V3"), ("ogre", "V2"), ("moon", "M3")])
def test_a_card_turned_up_by_force_can_be_taken_that_turn_without_forcing_again(gate, rule):
    table = Table(board="A").gain("hero").reveal(gate).reveal("trinket1", force=True).reveal("trinket2", force=True)
    assert table.do("take", piece="trinket1")["Ann"]["items"] == 1
    assert table.end_turn().refused("take", piece="trinket2") == rule


def test_v4_a_haven_found_under_a_charmed_disaster_does_not_shelter_that_disaster():
    table = Table(board="A").gain("hero").reveal("bug").do("scramble", against="bug", charm=["hero"]).reveal("inn")
    assert table.end_turn().do("scramble", against="bug", attack=["hero"])["bug"]["zone"] == "discarded"


def test_v5_a_disaster_that_has_befallen_cannot_be_fought():
    table = Table().gain("hero").reveal("rockfall")
    assert table.refused("scramble", against="rockfall", attack=["hero"]) == "V5"


def test_e2_forcing_a_command_after_the_end_plays_on_and_undo_ends_it_again():
    table = Table(players=("Ann", "Ben")).gain("hero").do("end_game").do("end_turn", force=True)
    assert (table.state["over"], table.state["winners"], table.state["active"]) == (False, [], "Ben")
    assert table.said.startswith("The game goes on.")
    assert table.do("undo").state["winners"] == ["Ann"]


@pytest.mark.parametrize(
    ("rule", "command"),
    [
        ("M2", {"do": "move", "to": [9, 9]}),
        ("M2", {"do": "move", "to": [0, 0]}),
        ("X7", {"do": "parlay", "with": ["Ben", "Ben", "Ann"]}),
        ("D2", {"do": "attach", "piece": "armor", "to": "hero"}),
    ],
)
def test_the_table_can_force_it(rule, command):
    table = Table(players=("Ann", "Ben"), board="AB").gain("hero").equip("hero", "armor")
    assert table.refused(**command) == rule
    assert table.do(**command, force=True).said.endswith(f"The table's decision, against {rule}.")


def test_the_table_can_force_a_find_from_beside_the_board_a_storming_and_a_befalling():
    curse = trap("curse", {"kind": "bonk", "who": "target"})
    table = Table(curse, card("well", "Location"), board="#").gain("hero", "cop")
    for rule, command in [
        ("U6", {"do": "reveal", "card": "well", "as": "well"}),
        ("V3", {"do": "scramble", "against": "well", "attack": ["hero"]}),
    ]:
        assert table.refused(**command) == rule
        table.do(**command, force=True)
    assert table.do("move", to=[0, 0]).reveal("curse").refused("scramble", against="curse") == "V5"
    assert table.do("scramble", against="curse", force=True)["cop"]["bonked"]


def test_a_null_field_counts_as_left_out():
    command = {"do": "scramble", "against": "bug", "attack": None, "victim": None, "force": None}
    assert read_command(command) == read_command({"do": "scramble", "against": "bug"})
    assert read_game_file({"players": ["Ann"], "options": None, "start": None, "commands": None}).commands == ()
    with pytest.raises(MalformedError, match="against"):
        read_command(command | {"against": None})


def test_a_penalty_for_the_next_fight_waits_for_the_kind_of_opponent_that_it_names():
    ache = {"lasts": "fight", "effects": [bonus(attack=-2) | {"who": "party", "against": "Disaster"}]}
    table = Table(card("ache", "Minor Disaster", befalls=[ache])).gain("hero").reveal("ache").reveal("fort")
    assert table.do("scramble", against="fort", attack=["hero"])["fort"]["defense_left"] == 2
    assert table.reveal("ogre").do("scramble", against="ogre", attack=["hero"])["ogre"]["defense_left"] == 6
    assert table.do("scramble", against="ogre", attack=["hero"])["ogre"]["defense_left"] == 2


def test_force_is_not_offered_for_what_it_could_not_do():
    table = Table().gain("hero", "spear", "trinket")
    assert not table.attempt("scramble", against="hero", attack=["hero"]).forcible
    assert not table.attempt("attach", piece="spear", to="trinket").forcible

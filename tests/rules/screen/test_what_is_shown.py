from typing import get_args

import pytest

from rules.cards.effects import Lasts
from rules.play.seats import as_seen_by
from rules.play.sheets import Sheets
from rules.screen.table import DISCARDS_SHOWN
from tests.rules.screen.shown import shown
from tests.rules.table import Table, bonus, card, flash

BALM = flash("balm", {"kind": "heal", "who": "target"})
DART = flash("dart", {"kind": "damage", "who": "target", "amount": 1})


def piece(table, name):
    return shown(table.sheets)["pieces"][name]


def test_a_total_explains_itself_beside_the_printed_number():
    hero = piece(Table().gain("hero").equip("hero", "training", "armor").do("damage", piece="hero", amount=2), "hero")
    assert hero["sums"]["defense"] == "Defense 7 = 4 + Training 1 + Armor 2"
    assert (hero["printed"], hero["left"]) == ({"attack": 4, "defense": 4}, 5)
    assert list(hero["attached"]) == ["training", "armor"]


@pytest.mark.parametrize("lasts", [*get_args(get_args(Lasts)[0]), 2])
def test_every_span_of_a_bonus_has_words(lasts):
    table = (
        Table(flash("boost", bonus(attack=1), lasts=lasts, keeps=True)).gain("hero", "boost").do("play", piece="boost")
    )
    words = {"exchange": "one exchange", "fight": "the next exchange", "turn": "this turn", "game": "for good"}
    words |= {"combat": "this fight", "card": "while its card is in play"}
    assert piece(table, "hero")["bonuses"][0]["lasts"] == words.get(lasts, "2 turns")


def test_a_card_says_who_can_use_it_and_what_the_others_lack():
    uses = piece(Table().gain("hero", "cop", "spear"), "spear")["plays"][0]["uses"]
    lacks = {use["command"]["on"]: use.get("lacks") for use in uses}
    assert lacks == {"hero": None, "cop": "Spear needs Energy 2, and Cop has 0."}


def test_a_tool_can_move_on_but_an_enhancement_cannot():
    table = Table().gain("hero", "cop").equip("hero", "armor", "training")
    assert piece(table, "armor")["bearers"] == [{"command": {"do": "attach", "piece": "armor", "to": "cop"}}]
    assert "bearers" not in piece(table, "training")


def test_a_welcome_play_offers_its_own_party_first():
    table = Table(BALM, DART, players=("Ann", "Ben")).gain("cop", player="Ben").gain("hero", "balm", "dart")
    balm, dart = (piece(table, name)["plays"][0] for name in ("balm", "dart"))
    assert ([use["command"]["target"] for use in balm["uses"]], balm["helps"], balm["heals"]) == (
        ["hero", "cop"],
        True,
        True,
    )
    assert not {"helps", "heals"} & dart.keys()


def test_a_card_that_lowers_its_users_stats_is_never_offered_as_a_weapon():
    table = Table(flash("trip", bonus(defense=-3)), players=("Ann", "Ben")).gain("cop", player="Ben")
    table.gain("hero", "trip", "parry").reveal("bug")
    trip, parry = (
        [use["command"]["on"] for use in piece(table, name)["plays"][0]["uses"]] for name in ("trip", "parry")
    )
    assert (trip, parry) == (["hero"], ["hero"])


def test_a_play_says_when_it_costs_a_point_and_when_it_is_no_use_in_a_fight():
    heal = [{"effects": [{"kind": "heal"}]}]
    cards = [card("pill", "Item", plays=heal), card("kit", "Item", plays=heal, uses=2)]
    table = Table(*cards, flash("dash", {"kind": "move_again"})).gain("hero", "pill", "kit", "dash")
    plays = [piece(table, name)["plays"][0] for name in ("pill", "kit", "dash")]
    assert [(play.get("points"), play.get("peaceful")) for play in plays] == [(1, None), (None, None), (None, True)]
    assert piece(table.do("play", piece="kit"), "kit")["plays"][0]["points"] == 1


def test_the_cards_that_could_save_somebody_are_marked():
    table = Table(BALM).gain("hero", "balm", "parry", "spear", "armor1").equip("hero", "armor2")
    screen = shown(table.do("damage", piece="hero", amount=6).sheets)
    assert screen["doomed"] == ["hero"]
    assert [name for name, view in screen["pieces"].items() if view.get("saves")] == ["balm", "parry", "armor1"]


def test_a_condition_that_the_app_cannot_know_is_a_tick_box():
    charm = card("charm", "Equipment", effects=[bonus(attack=1) | {"ask": "It is night"}])
    table = Table(charm).gain("hero").equip("hero", "charm")
    assert list(piece(table, "charm")["questions"]) == [{"words": "It is night", "yes": False}]
    assert piece(table.do("answer", piece="charm", question="It is night"), "charm")["questions"][0]["yes"]


def test_the_map_lights_what_can_be_walked_or_ridden_to():
    table = Table(players=("Ann", "Ben"), board="A######").gain("cop").equip("cop", "car")
    piles = shown(table.sheets)["board"]["piles"]
    lit = {pile["label"]: pile.get("ride") for pile in piles if "move" in pile}
    assert lit == {"B1": None, "C1": None, "D1": "car", "E1": "car", "F1": "car"}
    board = shown(table.do("move", to=[1, 0]).sheets)["board"]
    assert board["grounded"] == "A party moves once a turn."
    assert not any("move" in pile for pile in board["piles"])


def test_players_on_one_pile_may_fight_until_it_is_a_haven_and_the_attacked_may_strike_back():
    table = Table(players=("Ann", "Ben"), board="*#").gain("hero").gain("cop", player="Ben")

    def foes():
        return [party["foes"] for party in shown(table.sheets)["players"]]

    assert foes() == [["Ben"], []]
    table.do("scramble", against="cop", attack=["hero"])
    assert foes() == [["Ben"], ["Ann"]]
    table.do("choose", option="later").reveal("inn")
    assert foes() == [[], []]


def test_a_screen_made_for_one_seat_holds_nothing_of_anothers_hidden_cards():
    table = Table(players=("Ann", "Ben"), hidden_cards=True).gain("hero", "trinket", "sleuth")
    screen = shown(Sheets(as_seen_by(table.game, ["Ben"])))
    assert screen["players"][0]["score"] == 1
    assert "trinket" not in str(screen).lower() and "sleuth" not in str(screen).lower()


def test_just_past_the_limit_the_oldest_discard_is_left_off():
    names = [f"trinket{number}" for number in range(DISCARDS_SHOWN + 1)]
    table = Table().gain("hero", *names)
    for name in names:
        table.do("discard", piece=name)
    assert shown(table.sheets)["players"][0]["discards"] == names[1:]


def test_cards_gained_together_are_told_in_one_sentence():
    hand = [{"do": "gain", "player": "Ann", "card": name, "as": name} for name in ("hero", "car", "parry")]
    assert Table().do("together", commands=hand).said == "Ann gains Hero, Car and Parry."


def test_tokens_tell_apart_players_who_share_a_first_letter():
    def tokens(*players):
        return [party["initial"] for party in shown(Table(players=players).sheets)["players"]]

    assert tokens("ann", "Ben", "Bea", "Bob") == ["A", "Bn", "Ba", "Bo"]
    assert tokens("Jo", "Joe", "Player 3", "Player 4") == ["J1", "Je", "P3", "P4"]

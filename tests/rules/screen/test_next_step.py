from tests.rules.screen.shown import shown
from tests.rules.table import Table, card, character, disaster, trap


def step(table):
    found = shown(table.sheets)["next"]
    return found["step"], found.get("piece")


def find(table):
    return shown(table.sheets)["here"][-1]


def test_a_turn_leads_from_the_hand_to_the_board_to_the_pile_and_to_its_end():
    table = Table(board="##", pile_size=3)
    assert step(table) == ("hand", None)
    assert step(table.gain("hero")) == ("move", None)
    assert step(table.do("move", to=[0, 0])) == ("turn_up", None)
    assert step(table.reveal("trinket")) == ("take", "trinket")
    assert step(table.do("take", piece="trinket").reveal("church")) == ("move", None)
    assert shown(table.sheets)["next"]["barred"].startswith("Church needs Investigation")
    assert step(table.do("end_game")) == ("over", None)


def test_a_piles_last_card_may_be_taken_or_left_either_way_up():
    table = Table(board="A#").gain("hero").scavenge("trinket1")
    assert "last" not in shown(table.sheets)["next"]
    assert shown(table.scavenge("trinket2").sheets)["next"]["last"]
    labels = [action["label"] for action in find(table.reveal("trinket3"))["actions"]]
    assert labels == ["Take Trinket", "Leave face up", "Leave face down"]


def test_a_card_that_was_left_is_offered_again_only_to_a_party_that_comes_for_it():
    table = Table(players=("Ann", "Ben"), board="AB").gain("hero").gain("cop", player="Ben")
    table.scavenge("trinket1", "trinket2").reveal("trinket3").do("leave", piece="trinket3")
    assert step(table) == ("move", None)
    assert step(table.end_turn().do("move", to=[0, 0])) == ("take", "trinket3")


def test_a_disaster_that_has_struck_is_pressed_again_only_if_that_is_a_safe_win():
    table = Table(disaster("wall", 1, 6), board="A").gain("hero").reveal("wall")
    assert step(table) == ("fight", "wall")
    assert step(table.do("scramble", against="wall", attack=["hero"])) == ("fight", "wall")
    assert step(table.do("damage", piece="hero", amount=2)) == ("end_turn", None)


def test_a_disaster_that_does_not_fight_lists_whom_it_may_befall():
    table = Table(trap("curse", {"kind": "bonk", "who": "target"})).gain("hero", "cop").reveal("curse", wait=True)
    assert step(table) == ("befall", "curse")
    assert list(find(table)["choices"]) == ["cop", "hero"]


def test_only_a_shut_location_with_defense_is_offered_for_storming():
    soldier = character("soldier", skills={"Military": 1})
    table = Table(soldier, board="A").gain("hero").reveal("fort")
    assert find(table)["offer"] == "storm"
    assert "offer" not in find(table.gain("soldier"))
    assert "offer" not in find(Table(board="A").gain("hero").reveal("church"))


def test_the_opening_plan_hurts_whoever_bears_it_best_and_attacks():
    plan = find(Table().gain("cop", "hero", "sleuth").reveal("bug"))["plan"]
    assert (plan["victim"], plan["attack"], plan["wins"], plan["safe"]) == ("hero", ["cop", "hero", "sleuth"], 1, 1)


def test_the_opening_plan_charms_what_it_cannot_defeat():
    plan = find(Table(disaster("brute", 1, 7)).gain("cop", "sleuth").reveal("brute"))["plan"]
    assert (plan["attack"], plan["charm"], plan["wins"]) == ([], ["cop", "sleuth"], True)


def test_the_opening_plan_protects_rather_than_lose_anybody():
    plan = find(Table(protect=True).gain("hero", "cop", "sleuth").reveal("ogre"))["plan"]
    assert (plan["victim"], plan["protect"], plan["safe"]) == ("hero", ["sleuth"], True)


def test_when_somebody_must_die_it_is_whoever_takes_least_to_the_grave():
    table = Table(card("gem", "Item")).gain("hero", "cop").equip("hero", "gem").reveal("ogre")
    assert (find(table)["plan"]["victim"], find(table)["plan"]["safe"]) == ("cop", False)


def test_the_opening_plan_spends_a_use_only_if_the_win_needs_it():
    def attackers(defense):
        gun = card("gun", "Equipment", uses=1, effects=[{"kind": "stat", "add": {"attack": 3}}])
        table = Table(gun, disaster("foe", 1, defense)).gain("hero", "cop").equip("cop", "gun")
        return find(table.reveal("foe"))["plan"]["attack"]

    assert (attackers(2), attackers(7)) == (["hero"], ["hero", "cop"])


def test_the_opening_plan_shows_a_hidden_character_only_if_the_fight_needs_it():
    def fighters(defense):
        table = Table(disaster("foe", 1, defense), players=("Ann", "Ben"), hidden_cards=True).gain("cop", "hero")
        plan = find(table.reveal("foe"))["plan"]
        return plan["victim"], plan["attack"] + plan["charm"]

    assert (fighters(1), fighters(99)) == (("cop", ["cop"]),) * 2
    assert fighters(6)[1] == ["cop", "hero"]

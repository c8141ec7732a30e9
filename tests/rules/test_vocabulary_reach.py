"""The words that say whom a step reaches, for whom it is taken, and who may work together."""

from tests.rules.table import Table, bonus, character, disaster, flash, trap


def test_a_step_marked_otherwise_is_taken_only_when_the_one_before_reached_nothing():
    steps = {"kind": "destroy", "who": "party", "only": "Item"}, {"kind": "bonk", "who": "party", "otherwise": True}
    assert not Table(trap("toll", *steps)).gain("hero", "trinket").reveal("toll")["hero"]["bonked"]
    assert Table(trap("toll", *steps)).gain("hero").reveal("toll")["hero"]["bonked"]


def test_a_selector_leaves_out_what_another_reaches():
    table = Table(trap("trip", {"kind": "bonk", "who": {"but": {"only": "Police"}}})).gain("hero", "cop").reveal("trip")
    assert (table["hero"]["bonked"], table["cop"]["bonked"]) == (True, False)


def test_steps_taken_for_a_cards_owner_look_at_that_party():
    raid = {"kind": "each", "who": "everyone", "for_owner": True}
    raid |= {"effects": [{"kind": "bonk", "who": "it", "unless": "Police"}]}
    table = Table(trap("raid", raid), players=("Ann", "Ben")).gain("hero").gain("cop", player="Ben").reveal("raid")
    assert (table["hero"]["bonked"], table["cop"]["bonked"]) == (True, False)


def test_one_who_cannot_join_fights_only_alone():
    loner = character("loner", effects=[{"kind": "hold", "stops": "join"}])
    table = Table(loner).gain("loner", "hero").reveal("bug")
    assert table.refused("scramble", against="bug", victim="hero", attack=["hero", "loner"]) == "C4"
    assert table.refused("scramble", against="bug", victim="hero", attack=["loner"]) is None


def test_a_trigger_tells_an_attack_from_a_charm():
    rage = {"kind": "on", "event": "attacked", "effects": [bonus(attack=1) | {"lasts": "game"}]}
    table = Table(disaster("bear", 1, 30, effects=[rage])).gain("hero").reveal("bear")
    assert table.do("scramble", against="bear", charm=["hero"])["bear"]["attack"] == 1
    assert table.do("scramble", against="bear", attack=["hero"])["bear"]["attack"] == 2


def test_a_shield_soaks_as_much_as_it_measures():
    cards = flash("ward", {"kind": "shield", "soaks": 1, "per": "attack"}), disaster("ox", 4, 30)
    table = Table(*cards).gain("hero", "ward").reveal("ox").do("play", piece="ward")
    hero = table.do("scramble", against="ox")["hero"]
    assert hero["defense"] - hero["defense_left"] == 4 - hero["attack"]


def test_a_trigger_left_on_a_whole_party_happens_once():
    weary = bonus(attack=-1) | {"who": "party", "lasts": "turn"}
    curse = trap("jinx", {"kind": "on", "event": "fight", "who": "party", "once": "game", "effects": [weary]})
    table = Table(curse, disaster("ox", 1, 30)).gain("hero", "cop").reveal("jinx").reveal("ox")
    before = table["hero"]["attack"]
    assert table.do("scramble", against="ox", victim="hero", attack=["hero", "cop"])["hero"]["attack"] == before - 1


def test_a_player_who_lets_the_party_be_moved_is_asked_once():
    stay = {"kind": "instead", "of": "moved", "who": "party", "optional": True}
    cards = character("anchor", effects=[stay]), trap("gust", {"kind": "send", "at": {"shift": [1, 0]}})
    table = Table(*cards, board="*#").gain("anchor", "hero").reveal("gust").do("choose", option="no")
    assert table["gust"]["zone"] == "discarded"


def test_a_card_that_discards_a_disaster_wins_what_it_stole():
    steal = {"kind": "put", "who": {"among": ["stock"], "only": "Item"}, "to": "attached"}
    thief = disaster("thief", 1, 9, befalls=[{"effects": [steal]}])
    shove = flash("shove", {"kind": "destroy", "who": "target", "only": "Disaster"})
    table = Table(thief, shove).gain("hero", "trinket", "shove").reveal("thief")
    assert table["trinket"]["bearer"] == "thief"
    assert table.do("play", piece="shove", target="thief")["trinket"]["zone"] == "stock"

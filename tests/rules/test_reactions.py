"""Triggers, replacements and choices, with small made-up cards."""

from tests.rules.table import Table, bonus, card, character, disaster, flash, trap


def on(event, *effects, **keys):
    return {"kind": "on", "event": event, "effects": effects, **keys}


def instead(of, *effects, **keys):
    return {"kind": "instead", "of": of, "effects": effects, **keys}


SPITEFUL = disaster("spite", 0, 1, effects=[on("defeated", {"kind": "bonk", "who": {"pick": "choose"}})])


def test_a_trigger_waits_for_a_choice_with_what_came_before_it_done():
    table = (
        Table(SPITEFUL).gain("hero", "cop", "sleuth").reveal("spite").do("scramble", against="spite", attack=["hero"])
    )
    pending = table.state["pending"]
    assert (table["spite"]["zone"], pending["player"]) == ("discarded", "Ann")
    assert [option["id"] for option in pending["options"]] == ["cop", "hero", "sleuth"]
    assert table.refused("choose", option="spite") == "C4"
    table.do("choose", option="sleuth")
    assert (table.state["pending"], table["sleuth"]["bonked"], table["cop"]["bonked"]) == (None, True, False)
    assert table.do("undo").state["pending"] == pending


def test_any_other_command_settles_a_choice_by_its_default_unless_it_is_refused():
    table = Table(SPITEFUL).gain("hero", "cop").reveal("spite").do("scramble", against="spite", attack=["hero"])
    assert table.refused("take", piece="nobody") == "C3"
    assert table.state["pending"]["default"] == "cop"
    assert table.gain("trinket")["cop"]["bonked"]


def test_triggers_chain_and_a_loop_of_them_ends():
    echo = character("echo", defense=99, effects=[on("hurt", {"kind": "damage", "amount": 1})])
    table = Table(echo).gain("echo").do("damage", piece="echo", amount=1)
    assert table["echo"]["defense_left"] == 99 - 1 - 8


def test_a_replacement_is_offered_to_its_own_player_and_is_used_up():
    ward = card(
        "ward", "Item", works_in_stock=True, effects=[instead("slain", who="party", optional=True, spends=True)]
    )
    table = Table(ward, players=("Ann", "Ben")).gain("hero").gain("cop", "ward", player="Ben")
    table.do("damage", piece="cop", amount=9).end_turn()
    assert (table.state["pending"]["player"], table.state["turn"]) == ("Ben", 1)
    table.do("choose", option="yes")
    assert (table["cop"]["zone"], table["ward"]["zone"], table.state["turn"]) == ("party", "discarded", 2)


def test_a_card_can_be_cancelled_as_it_is_played():
    rivals_cards = {"among": ["stock"], "whose": "rivals"}
    table = Table(character("censor", effects=[instead("played", who=rivals_cards)]), players=("Ann", "Ben"))
    table.gain("hero", "spear").gain("censor", player="Ben").do("play", piece="spear")
    assert (table["hero"]["attack"], table["spear"]["zone"]) == (4, "discarded")
    assert "Censor cancels Spear" in table.said


def test_two_random_picks_in_one_turn_are_independent_and_undo_repeats_them():
    table = Table(trap("hail", {"kind": "damage", "who": "random", "amount": 1})).gain("hero", "cop", "sleuth")
    for number in range(12):
        table.reveal(f"hail{number}")
    assert all(table[name]["defense_left"] < table[name]["defense"] for name in ("hero", "cop", "sleuth"))
    before = table.state
    assert table.do("undo").reveal("hail11").state == before


def test_c6_a_party_with_nobody_able_to_act_does_nothing():
    table = Table(board="A#").gain("hero", "armor", "spear").do("bonk", piece="hero")
    tries = {
        "move": {"to": [1, 0]},
        "reveal": {},
        "attach": {"piece": "armor", "to": "hero"},
        "play": {"piece": "spear"},
    }
    assert [do for do, fields in tries.items() if not table.refused(do, **fields)] == []
    assert table.gain("cop").refused("move", to=[1, 0]) is None


def test_c7_text_about_drawing_is_void_without_a_draw_pile():
    cast = flash("cast", {"kind": "fetch"})
    assert Table(cast).gain("hero", "cast").do("play", piece="cast").state["pending"] is None
    table = Table(cast, draw_pile=True).gain("hero", "cast").do("play", piece="cast")
    assert "Which card is it?" in table.state["pending"]["question"]
    assert table.do("choose", option="trinket")["Ann"]["items"] == 1


def test_c8_a_partys_haven_is_the_last_one_it_stood_on_or_else_its_start():
    recall = flash("recall", {"kind": "send", "at": {"haven": True}})
    table = Table(recall, board="A##").gain("hero", "recall1", "recall2").do("move", to=[2, 0])
    assert table.do("play", piece="recall1")["Ann"]["at"] == [0, 0]
    table.end_turn().do("move", to=[1, 0]).reveal("inn").end_turn().do("move", to=[2, 0])
    assert table.do("play", piece="recall2")["Ann"]["at"] == [1, 0]


def test_t3_a_disasters_hold_binds_at_once_and_for_the_next_turns():
    glue = card("glue", "Minor Disaster", befalls=[{"lasts": 2, "effects": [{"kind": "hold", "who": "party"}]}])
    table, held = Table(glue).gain("hero").reveal("glue"), []
    for _ in range(4):
        held.append(table["hero"]["held"])
        table.end_turn()
    assert held == [True, True, True, False]


def test_x1_going_on_without_the_first_strike_is_logged_as_the_tables_decision():
    table = Table().gain("hero").reveal("ogre").end_turn()
    assert "against X1" in table.said
    assert "X1" not in table.end_turn().said


def test_x6_the_attacked_player_is_offered_one_strike_back():
    table = Table(players=("Ann", "Ben"), board="*").gain("sleuth").gain("hero", player="Ben")
    table.do("scramble", against="hero", attack=["sleuth"])
    assert table.state["pending"]["player"] == "Ben"
    assert table.do("choose", option="attack sleuth")["sleuth"]["defense_left"] == -1
    assert table.refused("scramble", against="sleuth", attack=["hero"]) == "X6"


def test_extra_attacks_add_up_and_a_requirement_holds_for_as_long_as_a_card_is_worn():
    surge = card("surge", "Enhancement", energy=3, effects=[{"kind": "attacks"}])
    table = Table(surge, flash("drain", bonus(energy=-2))).gain("hero", "drain").equip("hero", "surge1", "surge2")
    assert table["hero"]["attack"] == 12
    assert table.do("play", piece="drain")["hero"]["attack"] == 4


def test_a_shield_that_blocks_one_attack_lets_the_second_through():
    twice = disaster("twice", 2, 9, effects=[{"kind": "attacks"}])
    table = Table(twice, flash("block", {"kind": "shield", "blocks": 1})).gain("hero", "block").reveal("twice")
    assert table.do("play", piece="block").do("scramble", against="twice")["hero"]["defense_left"] == 2
    assert table.do("scramble", against="twice")["hero"]["defense_left"] == -2

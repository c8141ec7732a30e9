from random import Random

import pytest

from rules.play import commands as cmd
from rules.players.foresight import view_of
from rules.players.lasting_plays import play_for_good
from rules.players.levels import POLICIES, advise, next_move
from tests.rules.table import Table, card, character, flash, trap

CAREFUL = ["plain", "strong"]
GIANT = character("giant", 9, 9, charm=9)


def action(table, level, seat="Ann"):
    advice = advise(table.sheets, seat, level, Random(0))
    return advice and advice.action


def play_on(table, **levels):
    """Plays until the turn ends, or a person is needed."""
    turn = table.game.turn
    while table.game.turn == turn and (move := next_move(table.sheets, levels, Random(0))):
        assert table.log.do(move[1].action) is None
    return table


@pytest.mark.parametrize("level", CAREFUL)
def test_it_arms_the_sturdiest_keeps_items_in_stock_and_then_waits_for_a_person_to_name_the_card(level):
    table = play_on(Table(board="A#").gain("cop", "hero", "armor", "trinket", "drill"), Ann=level)
    assert [table[name]["zone"] for name in ("trinket", "drill")] == ["stock", "in_play"]
    assert table.game.pieces["armor"].bearer == "hero"
    assert table.game.pending.names_card


@pytest.mark.parametrize("level", CAREFUL)
def test_it_spends_cards_to_win_a_scramble_with_nobody_down(level):
    table = play_on(Table(board="A").gain("hero", "cop", "parry", "spear").reveal("ogre"), Ann=level)
    assert (table["ogre"]["zone"], table["hero"]["defense_left"]) == ("discarded", 1)


@pytest.mark.parametrize("level", POLICIES)
def test_x1_it_takes_the_first_blow_even_of_the_last_card_and_with_no_hope(level):
    table = play_on(Table(board="A", pile_size=1).gain("cop").reveal("ogre"), Ann=level)
    assert table["cop"]["zone"] == "dead"


@pytest.mark.parametrize("level", CAREFUL)
def test_it_storms_a_location_in_several_exchanges_but_leaves_a_disaster_that_would_kill(level):
    wall = card("wall", "Location", requires="Military", forms=[{"defense": 11}])
    assert play_on(Table(wall, board="A").gain("hero").reveal("wall"), Ann=level)["wall"]["defense_left"] == -1
    table = Table(board="A#").gain("hero").reveal("ogre").end_turn()
    assert action(table, level) == cmd.Move(to=(1, 0))


@pytest.mark.parametrize("level", CAREFUL)
def test_m5_it_leaves_a_worthless_last_card_where_a_hole_would_cut_the_board(level):
    assert action(Table(board="#A#", pile_size=1).gain("hero").reveal("parry"), level) == cmd.Leave(piece="parry")
    assert action(Table(board="A##", pile_size=1).gain("hero").reveal("parry"), level) == cmd.Take(piece="parry")


@pytest.mark.parametrize("level", CAREFUL)
def test_it_answers_a_choice_with_what_costs_least(level):
    boulder = trap("boulder", {"kind": "damage", "who": "target", "amount": 3})
    table = Table(boulder, board="A").gain("cop", "hero").reveal("boulder")
    assert action(table, level) == cmd.Choose(option="hero")


@pytest.mark.parametrize("level", CAREFUL)
def test_x6_when_attacked_it_saves_the_fallen_and_strikes_back(level):
    table = Table(flash("salve", {"kind": "heal", "amount": 3}), players=("Ann", "Ben"), board="*")
    table.gain("sleuth", "hero1").gain("hero", "salve", player="Ben").do("scramble", against="hero", attack=["hero1"])
    play_on(table, Ben=level)
    assert table["hero"]["defense_left"] == 3
    assert min(table[name]["defense_left"] for name in ("sleuth", "hero1")) <= 0
    assert action(table, level, "Ben") is None


def test_only_strong_falls_on_a_rival_and_only_on_a_weaker_one():
    def meeting(own, rival):
        table = Table(GIANT, players=("Ann", "Ben"), board="AB#", pile_size=1).gain(own)
        return table.gain(rival, "trinket", player="Ben").do("attach", piece="trinket", to=rival)

    table = play_on(meeting("giant", "cop").do("move", to=[1, 0]).reveal("field"), Ann="strong", Ben="plain")
    assert (table["cop"]["zone"], table["trinket"]["owner"]) == ("dead", "Ann")
    for level, own, rival in (("plain", "giant", "cop"), ("strong", "cop", "giant")):
        table = play_on(meeting(own, rival).do("move", to=[1, 0]).reveal("field"), Ann=level, Ben="plain")
        assert table[rival]["zone"] == table[own]["zone"] == "party"


def test_strong_does_not_draw_level_by_dying_with_its_rival():
    table = Table(character("twin", 9, 3, charm=0), players=("Ann", "Ben"), board="*#", pile_size=1)
    table.gain("twin1", "twin2").gain("twin3", "twin4", "trinket", player="Ben")
    table.do("attach", piece="trinket", to="twin4").do("damage", piece="twin1", amount=3)
    table.do("scramble", against="twin3", attack=["twin2"]).do("choose", option="no")
    assert not isinstance(action(table, "strong"), cmd.Scramble)


@pytest.mark.parametrize("level", CAREFUL)
def test_it_wastes_no_card_on_a_rival_who_is_well_again_when_the_turn_ends(level):
    dent = flash(
        "dent", {"kind": "free", "who": "opponent"}, {"kind": "stat", "add": {"defense": -2}, "who": "opponent"}
    )
    table = Table(dent, character("wall", 0, 5), players=("Ann", "Ben"), board="*#", pile_size=1)
    table.gain("cop", "dent").gain("wall", player="Ben").do("adjust", piece="cop", stat="charm", amount=1)
    assert play_for_good(table.sheets, "Ann", POLICIES[level].plays) is None


@pytest.mark.parametrize("level", CAREFUL)
def test_it_takes_up_an_offer_that_opens_its_pile(level):
    opens = {"kind": "on", "event": "wooed", "optional": True, "spends": True}
    opens |= {"who": {"among": ["board"]}, "effects": [{"kind": "open", "who": "it", "lasts": "turn"}]}
    table = Table(card("lamp", "Equipment", effects=[opens]), board="A").gain("cop").equip("cop", "lamp").reveal("fort")
    table.do("adjust", piece="fort", stat="attack", amount=-2).do("scramble", against="fort", charm=["cop"])
    assert action(table, level) == cmd.Choose(option="yes")


@pytest.mark.parametrize("level", CAREFUL)
def test_it_gives_up_on_what_three_exchanges_have_not_touched(level):
    table = Table(card("wall", "Location", requires="Military", forms=[{"defense": 4}]), board="A")
    table.gain("hero").reveal("wall")
    assert isinstance(action(table, level), cmd.Scramble)
    for _ in range(3):
        table.do("scramble", against="wall", charm=["hero"])
    assert not isinstance(action(table, level), cmd.Scramble)


@pytest.mark.parametrize("level", CAREFUL)
def test_it_arms_nobody_who_is_about_to_leave(level):
    table = Table(character("guest", 6, 6, turns=3), board="A#").gain("guest", "cop", "armor")
    assert play_on(table, Ann=level).game.pieces["armor"].bearer == "cop"


@pytest.mark.parametrize("level", CAREFUL)
def test_it_accepts_a_trade_or_a_parlay_only_if_it_gains(level):
    table = Table(GIANT, players=("Ann", "Ben"), board="*").gain("cop", "sleuth", "trinket")
    table.gain("giant", "hero", player="Ben")
    policy, rng = POLICIES[level], Random(0)
    ann, ben = (view_of(table.sheets, seat) for seat in ("Ann", "Ben"))
    swap = [cmd.Give(piece="trinket", player="Ben"), cmd.Give(piece="giant", player="Ann")]
    assert (policy.accepts_trade(ann, "Ann", swap, rng), policy.accepts_trade(ben, "Ben", swap, rng)) == (True, False)
    assert (policy.accepts_parlay(ann, "Ann", "Ben", rng), policy.accepts_parlay(ben, "Ben", "Ann", rng)) == (
        True,
        False,
    )
    assert policy.demand(ann, "Ann", "Ben", rng).action == cmd.Give(piece="giant", player="Ann")

import pytest

from rules.play.ending import idle_rounds, reason_to_end
from rules.play.score import score
from rules.play.seats import as_seen_by
from rules.state.game import PRESETS, Options
from tests.rules.table import Table, card


def test_e1_the_score_is_living_plus_items_less_dead_and_explains_itself():
    idol = card("idol", "Item", effects=[{"kind": "points", "points": 2}])
    table = Table(idol).gain("hero", "cop", "trinket", "idol", "armor").do("slay", piece="cop")
    assert score(table.game, "Ann").explain() == "3 = 1 living + 2 Items − 1 dead + 1 for Idol"
    assert table.refused("discard", piece="cop") == "E1"


def test_e2_the_app_notices_an_empty_board_and_the_players_confirm():
    table = Table(players=("Ann", "Ben"), board="*", pile_size=1).gain("hero").reveal("trinket")
    assert reason_to_end(table.sheets) is None
    assert reason_to_end(table.do("take", piece="trinket").sheets) == "Nothing is left to scavenge."
    assert not table.state["over"]
    assert table.do("end_game").state["winners"] == ["Ann"]
    assert table.refused("end_turn") == "E2"


def test_e2_the_app_notices_when_holes_and_gates_leave_no_move():
    table = Table(board="#A#", pile_size=1).gain("hero").scavenge("trinket1").end_turn()
    assert reason_to_end(table.do("move", to=[0, 0]).sheets) is None
    assert "Nobody can reach" in reason_to_end(table.scavenge("trinket2").sheets)
    assert reason_to_end(table.gain("shuttle").sheets) is None
    assert "Nobody can reach" in reason_to_end(Table(board="A").gain("hero").reveal("church").sheets)
    assert reason_to_end(Table(board="A").gain("hero").reveal("fort").sheets) is None


def test_e2_the_dead_can_win_and_ties_share():
    table = Table(players=("Ann", "Ben", "Cy")).gain("hero", "trinket").gain("cop", "trinket2", player="Ben")
    table.gain("sleuth", player="Cy")
    for piece in ("hero", "cop", "sleuth"):
        table.do("damage", piece=piece, amount=9)
    assert reason_to_end(table.end_turn().sheets) == "Everybody is dead."
    assert table.do("end_game").state["winners"] == ["Ann", "Ben"]


def test_e2_a_game_of_scores_alone_never_puts_anybody_out():
    table = Table(players=("Ann", "Ben")).do("score", player="Ben", amount=1).do("score", player="Ben", amount=1)
    assert (table.end_turn().state["active"], reason_to_end(table.sheets)) == ("Ben", None)
    assert score(table.game, "Ben").explain() == "2 = 0 living + 0 Items − 0 dead + 2 by hand"


@pytest.mark.parametrize(
    ("options", "won"),
    [({}, False), ({"target": 2}, True), ({"goal": "last_score", "target": 2}, False),
     ({"goal": "last_score", "target": 1}, True), ({"goal": "survive"}, True)],
)  # fmt: skip
def test_e3_solitaire_is_played_to_a_target_a_last_score_or_survival(options, won):
    assert Table(**options).gain("hero", "trinket").do("end_game").state["winners"] == ["Ann"] * won


def test_the_two_presets():
    assert PRESETS["Jennifer's rules"] == Options()
    assert PRESETS["Gentler"] == Options(bonk=True, protect=True, charm_stops_blow=True)


def test_a_card_put_back_face_down_counts_alike_for_the_game_and_for_a_seat():
    table = Table(board="*#", pile_size=1, hidden_cards=True).gain("hero")
    table.do("end_turn").do("end_turn").reveal("trinket").do("leave", piece="trinket", face_down=True).do("end_turn")
    assert idle_rounds(table.game) == idle_rounds(as_seen_by(table.game, ["Ann"])) == 3

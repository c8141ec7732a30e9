"""E2: the app announces the end of a game that has come to a standstill, and of no other."""

from rules.play.ending import reason_to_end
from tests.rules.table import Table, flash


def rounds_until_announced(table):
    for rounds in range(30):
        if reason := reason_to_end(table.sheets):
            return rounds, reason
        table.end_turn()
    return None


def test_a_disaster_that_nobody_gets_past_ends_the_game_after_a_few_rounds():
    rounds, reason = rounds_until_announced(Table(board="A").gain("hero").reveal("ogre").end_turn())
    assert (rounds, reason.startswith("Every pile that still has cards is blocked")) == (3, True)


def test_a_party_that_could_dig_has_ten_rounds_or_one_for_each_pile():
    assert rounds_until_announced(Table(board="A#").gain("hero")) == (10, "Nobody has turned up a card for 10 rounds.")
    assert rounds_until_announced(Table(board="A" + "#" * 19).gain("hero"))[0] == 20
    assert reason_to_end(Table(board="A#").gain("hero").end_turn(9).scavenge("trinket").end_turn(9).sheets) is None


def test_a_draw_pile_may_hold_the_key_but_an_endless_one_does_not_go_on_for_ever():
    table = Table(board="A", draw_pile=True).gain("hero").reveal("church").end_turn()
    assert rounds_until_announced(table)[0] == 10


def test_a_card_that_could_open_a_way_keeps_the_game_going():
    key = flash("key", {"kind": "skill", "skills": ["Investigation"]})
    assert reason_to_end(Table(key, board="A").gain("hero", "key").reveal("church").sheets) is None


def test_u7_a_hidden_card_changes_no_announcement():
    def announced(hidden):
        table = Table(players=("Ann", "Ben"), board="*", hidden_cards=True).gain("hero")
        return rounds_until_announced(table.gain("cop", hidden, player="Ben").reveal("church"))

    assert announced("sleuth") == announced("trinket")
    assert announced("sleuth")[0] > 2


def test_the_last_party_alive_need_not_sit_out_ten_rounds_when_it_is_ahead():
    table = Table(players=("Ann", "Ben"), board="AB").gain("hero").gain("cop", player="Ben").do("slay", piece="cop")
    assert rounds_until_announced(table) == (2, "Only Ann is left, is ahead, and has turned up no card for 2 rounds.")


def test_a_game_with_no_board_is_never_called_a_stalemate():
    assert rounds_until_announced(Table().gain("hero")) is None

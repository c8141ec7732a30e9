"""Renaming, joining late, leaving, and the score pad's Defense counters."""

import msgspec

from tests.rules.table import Table


def test_a_new_name_replaces_the_old_one_everywhere():
    table = Table(players=("Ann", "Ben"), board="*#").gain("hero", "sleuth").gain("cop", player="Ben")
    table.do("adjust", piece="hero", stat="attack", amount=1).scavenge("trinket1", "trinket2").reveal("trinket3")
    table.do("leave", piece="trinket3", face_down=True).do("scramble", against="cop", charm=["hero", "sleuth"])
    table.do("rename", player="Ann", name=" Anna  B ")
    assert table.said.endswith("Ann is now called Anna B.")
    assert msgspec.json.encode(table.game).count(b'"Ann"') == 1  # Among her former names.
    assert (list(table.game.players), table.game.active) == (["Anna B", "Ben"], "Anna B")
    for name in ("anna b", "Ann", " "):
        assert table.refused("rename", player="Ben", name=name, force=True)


def test_a_latecomer_plays_last_and_somebody_who_leaves_is_passed_over_and_cannot_win():
    table = Table(players=("Ann", "Ben")).gain("hero", "trinket").do("join", player="Cho").gain("cop", player="Cho")
    assert table.do("retire", player="Ann").game.active == "Ben"
    assert [table.end_turn().game.active for _ in range(2)] == ["Cho", "Ben"]
    assert table.do("end_game").game.winners == ("Cho",)
    assert table.do("undo").do("join", player="Ann").do("end_game").game.winners == ("Ann",)


def test_the_last_player_cannot_leave_and_a_seventh_cannot_join():
    assert Table().refused("retire", player="Ann", force=True)
    assert Table(players=tuple("ABCDEF")).refused("join", player="G", force=True)


def test_defense_counters_score_nothing_put_nobody_out_and_fill_up_when_the_turn_ends():
    table = Table(players=("Ann", "Ben")).do("score", player="Ann", amount=3).do("score", player="Ben", amount=4)
    for counter in "ab":
        table.do("counter", player="Ann", counter=counter, defense=5)
    assert table.do("counter", player="Ann", counter="a", damage=7).said == "Ann's Counter 1 has Defense -2 of 5."
    assert [each.damage for each in table.end_turn().game.players["Ann"].counters] == [0, 0]
    assert [(each["score"], each["out"]) for each in table.state["players"].values()] == [(3, False), (4, False)]
    assert len(table.do("counter", player="Ann", counter="a", defense=0).game.players["Ann"].counters) == 1
    assert table.do("end_game").game.winners == ("Ben",)

"""The engine's limits that the manual states and no other test goes past."""

from msgspec.structs import replace

from rules.play.log import Log
from rules.players.way_out import ways_out
from tests.rules.table import Table, bonus, disaster, flash


def test_a_game_holds_at_most_two_thousand_pieces():
    table = Table().gain("trinket").do("discard", piece="trinket")
    discards = {str(number): replace(table.game.pieces["trinket"], id=str(number)) for number in range(1999)}
    table.log = Log(replace(table.game, pieces=discards), {})
    table.do("gain", player="Ann", typed={}, as_="last")
    assert "at most 2000 pieces" in table.attempt("gain", player="Ann", typed={}, as_="more", force=True).message


def test_of_five_ways_out_four_are_listed():
    nudges = [flash(f"nudge{letter}", bonus(attack=1)) for letter in "abcde"]
    table = Table(disaster("wall", 1, 8), *nudges).gain("hero", *(nudge.id for nudge in nudges)).reveal("wall")
    assert len(ways_out(table.sheets, "wall", "Ann").ways) == 4

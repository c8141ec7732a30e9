"""The log: undo and redo, reading a game back, and what it keeps of its own."""

import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from collection.shelf import catalogue_for
from companion.games import positions, records
from companion.games.entries import SNAPSHOT_EVERY
from companion.games.models import Entry, Game, Snapshot
from rules.play.commands import read_command
from rules.play.game_file import read_game_file
from rules.play.log import Log
from rules.screen.state import state_of
from rules.state.game import FORMAT
from tests.rules.chance import any_command
from tests.support.card_lists import character as listed_character
from tests.support.games import TWO_HEROES, Seat, damage, gain

UNDO, REDO = {"do": "undo"}, {"do": "redo"}


def reloaded(seat):
    positions.forget(seat.game)
    return seat.view


def test_undo_and_redo_are_appended_and_change_no_earlier_row(host):
    host.do(damage("aiko", 5), {"do": "end_turn"})
    rows, ended = list(Entry.objects.order_by("revision").values()), host.state
    assert ended["pieces"]["aiko"]["zone"] == "dead"
    undone = host.do(UNDO)["state"]
    assert (undone["turn"], undone["pieces"]["aiko"]["zone"]) == (1, "party")
    assert host.do(REDO)["state"] == ended
    assert list(Entry.objects.order_by("revision").values())[:4] == rows
    assert [line["kind"] for line in host.view["history"][4:]] == ["undo", "redo"]


def test_undo_names_what_it_takes_back_and_who_did_it(host, phone):
    ann, ben = host.invite(phone(), "Ann"), host.invite(phone(), "Ben")
    ben.do(damage("aiko", 2))
    assert ann.view["undo"] == {"entry": 3, "text": "Aiko takes 2 damage (3 left).", "by": "Ben"}
    assert ann.do(UNDO)["redo"] == {"entry": 3, "text": "Aiko takes 2 damage (3 left).", "by": "Ann"}


def test_two_people_undoing_or_redoing_one_entry_do_it_once(host, phone):
    ben = host.invite(phone(), "Ben")
    host.do(damage("aiko"), damage("aiko"), UNDO | {"entry": 4})
    assert "got there first" in ben.refused(UNDO | {"entry": 4})["message"]
    assert host.left("aiko") == 4
    host.do(UNDO, REDO | {"entry": 3})
    ben.refused(REDO | {"entry": 3})
    assert host.left("aiko") == 4


def test_a_new_action_ends_the_chance_to_redo(host):
    assert host.do(UNDO, damage("aiko"))["redo"] is None
    assert host.refused(REDO)["message"] == "There is nothing to redo."


@pytest.mark.slow
def test_undo_goes_back_past_snapshots_to_the_start_and_redo_all_the_way_on(api):
    turns = 2 * SNAPSHOT_EVERY + 3
    host = Seat.host(api, commands=[{"do": "end_turn"}] * turns)
    assert Snapshot.objects.count() == 2
    assert [host.do(UNDO)["turn"] for _ in range(turns)] == list(range(turns, 0, -1))
    assert host.refused(UNDO)["message"] == "There is nothing to undo."
    assert [host.do(REDO)["turn"] for _ in range(turns)] == list(range(2, turns + 2))


@pytest.mark.slow
def test_a_stored_game_plays_as_one_in_memory_does_however_often_it_is_read_back(api, owner, demo_cards):
    cards = {card: entry.definition for card, entry in catalogue_for(owner).items()}
    file = {"players": ["Ann", "Ben", "Cho"], "board": [[x, y] for x in range(4) for y in range(2)]}
    host, log, chance = Seat.host(api, commands=[], **file), Log(read_game_file(file).opening(), cards), Random(6)
    for number in range(300):
        command = chance.choice([UNDO, UNDO, REDO]) if number % 40 > 32 else any_command(chance, log.game, cards)
        refusal, answer = log.do(read_command(command)), host.post(command)
        assert answer.json().get("refused") == (refusal and refusal.rule), command
        view = reloaded(host) if number % 3 == 0 else host.view
        assert (view["revision"], view["state"]) == (log.revision, state_of(log.sheets))
    assert log.revision > 100
    exported = json.loads(msgspec.json.encode(records.game_file(Game.objects.get())))
    assert Seat.host(api, **exported).state == host.state


@pytest.mark.parametrize("spoilt", [{"state": "{"}, {"state": '{"players": 7}'}, {"format": FORMAT + 1, "state": "{}"}])
def test_the_log_stands_in_for_a_snapshot_that_cannot_be_read(api, spoilt):
    host = Seat.host(api, commands=[*TWO_HEROES, *[{"do": "end_turn"}] * 40, damage("aiko")])
    before = host.view
    assert Snapshot.objects.update(**spoilt) == 2
    assert reloaded(host) == before


def test_reading_a_long_game_back_starts_from_a_snapshot(api, django_assert_max_num_queries):
    host = Seat.host(api, commands=[{"do": "end_turn"}] * 500)
    with django_assert_max_num_queries(6):
        assert positions.load(host.game).state.turn == 501


def test_a_game_keeps_each_card_as_it_first_met_it(api, load_rows):
    load_rows([listed_character("mika", "Mika", "4 4 3 3 0")])
    host = Seat.host(api, commands=[gain("Ann", "mika")])
    load_rows([listed_character("mika", "Mika, corrected", "9 9 9 9 9")])
    assert reloaded(host)["state"]["pieces"]["mika"]["attack"] == 4
    assert host.do(gain("Ben", "mika", "second"))["state"]["pieces"]["second"]["attack"] == 4
    assert host.get("cards/mika/").json()["name"] == "Mika"
    assert Seat.host(api, commands=[gain("Ann", "mika")]).state["pieces"]["mika"]["attack"] == 9


def test_everything_stored_says_its_format(api):
    Seat.host(api, commands=[{"do": "end_turn"}] * SNAPSHOT_EVERY)
    stored = {*Entry.objects.values_list("format", flat=True), Snapshot.objects.get().format}
    assert stored == {json.loads(Game.objects.get().opening)["format"]} == {FORMAT}


def test_a_game_from_a_newer_release_is_refused_in_plain_words(host):
    Entry.objects.filter(revision=2).update(format=FORMAT + 1, events='[{"event": "Teleported"}]')
    positions.forget(host.game)
    answer = host.get()
    assert (answer.status_code, "Upgrade" in answer.json()["detail"]) == (403, True)


def test_a_log_stored_in_format_1_still_reads_the_same(owner, api):
    """The file holds rows as the first release wrote them. It is never to be made anew."""
    stored = json.loads(Path(__file__).with_name("format-1.json").read_text())
    game = Game.objects.create(owner=owner, **stored["game"])
    Entry.objects.bulk_create(Entry(game=game, **row) for row in stored["entries"])
    state = Seat(api, game.pk).state
    assert {name: player["score"] for name, player in state["players"].items()} == stored["scores"]
    assert {name: [piece["zone"], piece["defense_left"]] for name, piece in state["pieces"].items()} == stored["pieces"]

import pytest

from rules.play.commands import MalformedError, read_command, write_command
from rules.play.game_file import MAX_COMMANDS, MAX_PILES, read_game_file
from rules.play.log import replay
from tests.rules.table import Table


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ([], "JSON object"),
        ({}, "players"),
        ({"players": ["Ann", "Ann"]}, "same name"),
        ({"players": list("ABCDEFG")}, "players"),
        ({"players": ["\ud800"]}, "surrogate"),
        ({"players": ["Ann"], "options": {"bonks": True}}, "bonks"),
        ({"players": ["Ann"], "board": [[0, 0], [0, 0]]}, "two piles"),
        ({"players": ["Ann"], "board": [[x, 0] for x in range(MAX_PILES + 1)]}, "board"),
        ({"players": ["Ann"], "board": [[0, 0]], "start": {"Ann": [1, 1]}}, "no pile"),
        ({"players": ["Ann"], "format": 3}, "newer"),
        ({"players": ["Ann"], "cards": [{"id": "a", "name": "A", "type": "Item", "skills": {"Chi": 10**4}}]}, "skills"),
        ({"players": ["Ann"], "commands": [{"do": "undo"}] * (MAX_COMMANDS + 1)}, "at most"),
        ({"players": ["Ann"], "commands": [{"do": "undo"}, {"do": "dance"}]}, "Command 2"),
        ({"players": ["Ann"], "commands": [{"do": "damage", "piece": "a", "amount": -1}]}, "amount"),
        ({"players": ["Ann"], "commands": [{"do": "scramble", "against": "a", "atack": []}]}, "atack"),
    ],
)
def test_a_malformed_file_is_refused_with_the_cause(file, words):
    with pytest.raises(MalformedError, match=words):
        read_game_file(file)


def test_an_unknown_card_names_its_command():
    file = read_game_file({"players": ["Ann"], "commands": [{"do": "gain", "player": "Ann", "card": "x", "as": "x"}]})
    with pytest.raises(MalformedError, match=r"Command 1: .*“x”"):
        list(replay(file, {}))


def test_a_command_is_written_as_it_was_read():
    command = {
        "do": "together",
        "commands": [{"do": "reveal", "card": "c", "as": "p"}, {"do": "parlay", "with": ["B"]}],
    }
    assert write_command(read_command(command | {"id": "retry"})) == command


def test_undo_and_redo_walk_the_commands_that_stand():
    table = Table().gain("hero", "cop")
    assert table.do("undo").do("undo")["Ann"]["living"] == 0
    assert table.refused("undo") == "T2"
    assert table.do("redo")["Ann"]["living"] == 1
    assert table.gain("sleuth").refused("redo") == "T2"


def test_two_people_undoing_one_entry_undo_it_once():
    table = Table().gain("hero", "cop").do("undo", entry=2)
    assert (table.refused("undo", entry=2), table["Ann"]["living"]) == ("T2", 1)

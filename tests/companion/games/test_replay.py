import json

import pytest
from django.core.management import CommandError

from companion.games.files import LARGEST_MB
from companion.games.models import Game
from tests.support.games import TWO_HEROES, Seat, damage

FILE = {"players": ["Ann", "Ben"], "about": "Café", "commands": [*TWO_HEROES, damage("nobody"), damage("bo", 2)]}


@pytest.fixture
def replay(command, tmp_path):
    def run(content, *arguments):
        (tmp_path / "game.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return command("replay", tmp_path / "game.json", *arguments)

    return run


def test_there_is_a_step_for_each_command_and_nothing_is_stored(replay):
    steps = replay(FILE, "--json")["steps"]
    assert [step["refused"] for step in steps] == [None, None, "C3", None]
    assert steps[2]["state"] == steps[1]["state"]
    assert steps[3]["state"]["pieces"]["bo"]["defense_left"] == 3
    assert not Game.objects.exists()


def test_without_json_it_gives_the_refusals_and_the_scores(replay):
    assert replay(FILE).splitlines()[:3] == [
        "Command 3 is refused (C3): There is no piece “nobody” in this game.",
        "3 commands played. It is turn 1, Ann's.",
        "Ann: 1 = 1 living + 0 Items − 0 dead",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_is_read_however_an_editor_saved_it(replay, encoding):
    text = json.dumps(FILE, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert replay(text.encode(encoding), "--json") == replay(FILE, "--json")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "not JSON"),
        (b'{\n"players": ["Ann",]}', "line 2"),
        ('{"players": ["Zoé"]}'.encode("cp1252"), "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (LARGEST_MB * 2**20 + 1), "10 MB"),
        ([], "JSON object"),
        ({"players": ["Ann"], "commands": [{"do": "reveal", "card": "nope", "as": "x"}]}, "Command 1: .*nope"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_with_the_cause_and_the_place(replay, content, named):
    with pytest.raises(CommandError, match=rf"game\.json: .*{named}"):
        replay(content)


def test_a_missing_file_is_named(command, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*gone\.json"):
        command("replay", tmp_path / "gone.json")


@pytest.mark.real_list
def test_the_api_and_replay_agree_on_every_step_of_the_known_games(api, replay, real_list, shared):
    files = [json.loads(path.read_text()) for path in sorted((shared / "scenarios").glob("*.json"))]
    assert files
    for file in files:
        host = Seat.host(api, **file | {"commands": []})
        for command, step in zip(file["commands"], replay(file, "--json")["steps"], strict=True):
            assert (host.post(command).json().get("refused"), host.state) == (step["refused"], step["state"])

"""Every release must open what release 2.0 saved. If one of these fails, mend the release, not the files."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from rules.state.events import Event
from tests.support.installation import Installation

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def unpacked(tmp_path):
    shutil.unpack_archive(HERE / "data-folder.zip", tmp_path / "data")
    with Installation(tmp_path / "data") as installation:
        yield installation


def kept(then, now):
    """A later release may say more, but not less."""
    return all(kept(value, now.get(key)) for key, value in then.items()) if isinstance(then, dict) else then == now


def assert_nothing_is_lost(installation):
    site, ids = installation.serve("--no-worker"), installation.ids
    api = site.api()
    assert kept(EXPECTED["state"], api.get(f"/api/v1/games/{EXPECTED['game']}/").json()["state"])
    [holding] = site.signed_in().get("/collection/export/?format=json").json()[:1]
    assert holding["quantity"] > 0
    for route in ("goals", "trades", "setups", "photos"):
        assert api.get(f"/api/v1/{route}/{ids[route]}/").status_code == 200, route
    assert api.get(f"/api/v1/setups/parties/{ids['parties']}/").status_code == 200
    assert "Traceback" not in site.output


@pytest.mark.slow
def test_the_data_folder(unpacked):
    assert_nothing_is_lost(unpacked)


def test_the_backup(unpacked, install):
    installation = install(None)
    installation.run("restore", HERE / "backup.zip")
    for note in unpacked.folder.glob("test-*.json"):
        shutil.copy(note, installation.folder)
    assert_nothing_is_lost(installation)


def test_the_game_file_with_no_cards_loaded(command):
    steps = command("replay", HERE / "game.json", "--json")["steps"]
    assert [step["refused"] for step in steps if step["refused"]] == []
    assert kept(EXPECTED["state"]["players"], steps[-1]["state"]["players"])
    assert kept(EXPECTED["state"]["pieces"], steps[-1]["state"]["pieces"])


def test_the_game_holds_every_kind_of_event():
    commands = json.loads((HERE / "game.json").read_text(encoding="utf-8"))["commands"]
    kinds = {event["event"] for command in commands for event in command["events"]}
    assert kinds == {kind.__name__ for kind in get_args(Event)}

"""Every release must open what release 1.0 saved. If one of these fails, mend the release, not the files."""

import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.installation import Installation

HERE = Path(__file__).parent

pytestmark = pytest.mark.slow


@pytest.fixture
def unpacked(tmp_path):
    shutil.unpack_archive(HERE / "data-folder.zip", tmp_path / "data")
    with Installation(tmp_path / "data") as installation:
        yield installation


def assert_nothing_is_lost(installation):
    site, ids = installation.serve("--no-worker"), installation.ids
    api, browser = site.api(), site.signed_in()

    [holding] = browser.get("/collection/export/?format=json").json()
    expected = {"name": "Cousin Momo", "quantity": 5, "place": "Red binder", "pocket": 2, "price_paid": "12.50"}
    assert expected.items() <= holding.items()
    assert api.get("/api/v1/cards/demo023/").json()["name"] == "Noodles"
    scans = [data for name in zipfile.ZipFile(HERE / "backup.zip").namelist() if (data := _stored(name))]
    assert browser.get(f"/collection/copies/{ids['copies']}/front.jpg").content in scans
    assert [seen["card"]["id"] for seen in api.get(f"/api/v1/photos/{ids['photos']}/").json()["sightings"]] == [
        "demo002"
    ]
    assert api.get(f"/api/v1/setups/{ids['setups']}/").json()["player_names"] == ["Di", "Ed"]
    assert api.get(f"/api/v1/games/{ids['history']}/").json()["state"]["winners"] == ["Ann"]

    commands = f"/api/v1/games/{ids['games']}/commands/"
    assert api.post(commands, json={"id": "back", "do": "undo"}).json()["state"]["turn"] == 26
    state = api.post(commands, json={"id": "on", "do": "discard", "piece": "ramen"}).json()["state"]
    assert (state["players"]["Ann"]["items"], state["pieces"]["suit"]["zone"]) == (1, "attached")
    assert "Traceback" not in site.output


def _stored(name):
    return name.startswith("media/holdings/") and zipfile.ZipFile(HERE / "backup.zip").read(name)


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
    state = steps[-1]["state"]
    assert [step["refused"] for step in steps if step["refused"]] == []
    assert (state["over"], state["turn"], state["winners"]) == (True, 27, ["Ann"])
    assert {name: player["score"] for name, player in state["players"].items()} == {"Ann": 3, "Ben": 2}

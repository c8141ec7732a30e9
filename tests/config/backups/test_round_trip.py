"""Whole installations, compared row by row and file by file."""

import json
import threading
import zipfile

from tests.support.contents import contents_of

# Django's groups and permissions, which the site does not use.
UNUSED = {"accounts.Member_groups", "accounts.Member_user_permissions"}


def test_from_sqlite_to_postgresql_and_back(prepared, install, postgresql, tmp_path):
    original = prepared("furnished").copy(tmp_path / "original")
    before = contents_of(original)
    empty = {table for table, rows in before["rows"].items() if not rows}
    assert empty == UNUSED, "Give these tables a row in tests.support.belongings, so that the backup of it is checked."
    assert len(before["files"]) > 200

    source = original
    for step, database in enumerate([postgresql, ""]):
        source.run("backup", archive := tmp_path / f"{step}.zip")
        source = install(None, DATABASE_URL=database)
        source.run("restore", archive)
        assert contents_of(source) == before
        if database:
            carry_on(source.copy(tmp_path / "in-use"), original)


def carry_on(restored, original):
    """The old token works, an old game goes on, and new rows get new ids."""
    with restored:
        api, game = restored.serve("--no-worker").client(), f"/api/v1/games/{original.ids['games']}/"
        api.headers["Authorization"] = f"Token {original.token()}"
        assert api.post(f"{game}commands/", json={"id": "next", "do": "end_turn"}).json()["state"]["turn"] == 28
        assert api.post("/api/v1/games/", json={"players": ["Ann"]}).json()["id"] > original.ids["games"]


def test_a_backup_made_during_play_holds_each_game_as_it_stood_at_one_moment(install, tmp_path):
    installation, over, answers = install(), threading.Event(), []
    api = installation.serve("--no-worker").api()
    game = api.post("/api/v1/games/", json={"players": ["Ann", "Ben"]}).json()["id"]

    def tap():
        command = {"id": str(len(answers)), "do": "end_turn"}
        answers.append(api.post(f"/api/v1/games/{game}/commands/", json=command).status_code)

    def play():
        while not over.wait(0.002):
            tap()

    tap()
    (player := threading.Thread(target=play)).start()
    try:
        installation.run("backup", tmp_path / "backup.zip")
    finally:
        over.set()
        player.join()
    tap()

    def rows(table):
        lines = zipfile.ZipFile(tmp_path / "backup.zip").read(f"tables/{table}.jsonl").splitlines()
        names, *values = map(json.loads, lines)
        return [dict(zip(names, row, strict=True)) for row in values]

    [stored] = rows("games_game")
    assert set(answers) == {200}
    assert 0 < stored["revision"] < len(answers)
    assert [entry["revision"] for entry in rows("games_entry")] == list(range(1, stored["revision"] + 1))

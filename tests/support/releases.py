"""Making the data folder, backup and game file that a release leaves for all later ones to open."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.installation import Installation

# The demo cards' faces are shrunk, to keep the files small.
FURNISH = """
from collection.catalogue import demo
from tests.support.belongings import furnish, furnish_site

draw = demo.draw_face
demo.draw_face = lambda card: draw(card).resize((252, 352) if card.id == "demo002" else (15, 21))
(settings.DATA_DIR / "test-ids.json").write_text(json.dumps(furnish(first_owner()) | furnish_site()))
"""


def make(destination, add_game):
    """`add_game` stores the game that is to be exported, and gives its id."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        installation = Installation(folder).with_members()
        installation.python(FURNISH)
        game_id = add_game(installation)
        (destination / "backup.zip").unlink(missing_ok=True)
        installation.run("backup", destination / "backup.zip")
        with installation:
            api = installation.serve("--no-worker").api()
            game = api.get(f"/api/v1/history/games/{game_id}/file/").raise_for_status().json()
        (destination / "game.json").write_text(json.dumps(game, indent=1) + "\n")
        with closing(sqlite3.connect(folder / "animayhem.sqlite3")) as database:
            database.execute("VACUUM")
        for passing in ("cache", "locks", "logs"):
            shutil.rmtree(folder / passing)
        for passing in [folder / "secret-key", *folder.glob("output-*")]:
            passing.unlink()
        shutil.make_archive(destination / "data-folder", "zip", folder)

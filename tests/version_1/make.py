"""Makes the files in this folder, which every later release must open: python -m tests.version_1.make

They were made by release 1.0 and stay as they are. To keep a later release's too, copy this folder.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.installation import Installation

HERE = Path(__file__).parent

# The demo cards' faces are shrunk, to keep the files small.
FURNISH = """
from collection.catalogue import demo
from tests.support.belongings import furnish, furnish_site

draw = demo.draw_face
demo.draw_face = lambda card: draw(card).resize((252, 352) if card.id == "demo002" else (15, 21))
(settings.DATA_DIR / "test-ids.json").write_text(json.dumps(furnish(first_owner()) | furnish_site()))
"""


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        installation = Installation(folder).with_members()
        installation.python(FURNISH)
        (HERE / "backup.zip").unlink(missing_ok=True)
        installation.run("backup", HERE / "backup.zip")
        with installation:
            api = installation.serve("--no-worker").api()
            game = api.get(f"/api/v1/history/games/{installation.ids['history']}/file/").raise_for_status().json()
        (HERE / "game.json").write_text(json.dumps(game, indent=1) + "\n")
        with closing(sqlite3.connect(folder / "animayhem.sqlite3")) as database:
            database.execute("VACUUM")
        for passing in ("cache", "locks", "logs"):
            shutil.rmtree(folder / passing)
        for passing in [folder / "secret-key", *folder.glob("output-*")]:
            passing.unlink()
        shutil.make_archive(HERE / "data-folder", "zip", folder)


if __name__ == "__main__":
    main()

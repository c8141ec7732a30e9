"""Makes the files in this folder, which every later release must open: python -m tests.version_2.make

They were made by release 2.0 and stay as they are. To keep a later release's too, copy this folder.
"""

import json
from pathlib import Path

from tests.support.releases import make
from tests.version_2.every_event import GAME

HERE = Path(__file__).parent


def add_every_event(installation):
    with installation:
        api = installation.serve("--no-worker").api()
        started = api.post("/api/v1/games/", json=GAME).raise_for_status().json()
        assert not started["skipped"], started
        state = api.get(f"/api/v1/games/{started['id']}/").json()["state"]
    (HERE / "expected.json").write_text(json.dumps({"game": started["id"], "state": state}, indent=1) + "\n")
    return started["id"]


if __name__ == "__main__":
    make(HERE, add_every_event)

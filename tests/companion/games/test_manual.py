"""docs/game-files.md against the code."""

import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from rules.play.commands import Command
from rules.play.game_file import GameFile
from rules.state.game import Options
from tests.support.games import Seat

MANUAL = (Path(__file__).parents[3] / "docs/game-files.md").read_text()


def fields(shape):
    return {field.encode_name for field in msgspec.structs.fields(shape)}


def test_every_command_is_listed_with_its_own_fields():
    listed = {}
    for verbs, given in re.findall(r"^\| ((?:`\w+`,? )+)\|([^|]*)\|[^|]*\|$", MANUAL, re.M):
        listed |= {verb: set(re.findall(r"`(\w+)`", given)) for verb in re.findall(r"\w+", verbs)}
    del listed["do"]  # The heading.
    assert listed == {
        kind.__struct_config__.tag: fields(kind) - {"force", "turn", "typed"} for kind in get_args(Command)
    }


@pytest.mark.slow
def test_the_example_plays_and_every_field_of_a_file_and_of_its_state_is_named(api, demo_cards):
    state = Seat.host(api, **json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.S)[1])).state
    assert (state["turn"], state["pieces"]["crow"]["zone"]) == (2, "discarded")
    shown = {*state, *state["players"]["Ann"], *state["pieces"]["hana"], *state["piles"]["0,0"]}
    assert {name for name in fields(GameFile) | fields(Options) | shown if f"`{name}`" not in MANUAL} == set()

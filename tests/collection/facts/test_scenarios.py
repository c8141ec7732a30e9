"""Games with real cards, in which each command says what must be true after it."""

import json
from functools import reduce

import pytest

from rules.play.game_file import read_game_file
from rules.play.log import replay
from rules.screen.state import state_of


@pytest.mark.real_list
@pytest.mark.parametrize("folder", ["scenarios", "card-cases"])
def test_every_scenario_comes_out_as_it_expects(shared, real_cards, folder):
    files = sorted((shared / folder).glob("*.json"))
    assert files
    for file in files:
        game = json.loads(file.read_text(encoding="utf-8"))
        steps = replay(read_game_file(game), real_cards)
        for number, (command, (_, refusal, _, log)) in enumerate(zip(game["commands"], steps, strict=True), 1):
            where, expected = f"{file.name}, command {number}", dict(command.get("expect", {}))
            rule = expected.pop("refused", None)
            assert (bool(refusal) if rule is True else refusal and refusal.rule) == rule, where
            state = json.loads(json.dumps(state_of(log.sheets)))
            assert {path: reduce(dict.get, path.split("."), state) for path in expected} == expected, where

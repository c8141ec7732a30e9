"""logs.json holds six random games with the demo cards, as release 1.0 stored them, and what it made of them."""

import json
from pathlib import Path

import pytest

from rules.cards import skills
from rules.cards.conditions import parsed
from rules.play.game_file import read_game_file
from rules.play.log import replay
from rules.play.score import score
from rules.play.sheets import Sheets
from rules.screen.state import state_of
from rules.state import events as ev
from rules.state.applying import apply_all
from rules.state.upgrades import read_events

GAMES = json.loads((Path(__file__).parent / "logs.json").read_text(encoding="utf-8"))
KEPT = ("card", "zone", "owner", "controller", "bonked", "form", "bearer", "at", "uses", "turns")


def opened(opening, logged):
    game = read_game_file(opening).opening()
    for events in logged:
        upgraded = read_events(json.dumps(events), 1, game)
        game = apply_all(game, upgraded)
        yield upgraded, game


@pytest.mark.parametrize("stored", GAMES, ids=range(len(GAMES)))
def test_a_stored_log_gives_the_same_scores_and_the_same_table(stored):
    steps = opened(stored["opening"], [step["events"] for step in stored["log"]])
    for step, (events, game) in zip(stored["log"], steps, strict=True):
        assert [score(game, name).total for name in game.players] == step["scores"]
        for ended in (event for event in events if isinstance(event, ev.TurnEnded)):
            assert list(ended.scores.values()) == step["scores"]
    now, then = state_of(Sheets(game)), stored["state"]
    assert now["pieces"].keys() == then["pieces"].keys()
    for name, piece in then["pieces"].items():
        assert [now["pieces"][name][key] for key in KEPT] == [piece[key] for key in KEPT], name
    for place, pile in then["piles"].items():
        assert pile.items() <= now["piles"][place].items()


@pytest.mark.parametrize("stored", GAMES, ids=range(len(GAMES)))
def test_an_export_has_every_command_played(stored):
    cards = [event["card"] for step in stored["log"] for event in step["events"] if event["event"] == "CardMet"]
    commands = [step["command"] for step in stored["log"]]
    file = read_game_file(stored["opening"] | {"cards": cards, "minutes": 5, "commands": commands})
    steps = [(step.refusal, [score(step.log.game, name).total for name in file.players]) for step in replay(file, {})]
    assert steps == [(None, step["scores"]) for step in stored["log"]]


def test_a_new_synonym_opens_no_stored_location(monkeypatch):
    hero = {"id": "hero", "name": "Hero", "type": "Character", "skills": {"Martial Arts": 1}}
    dojo = {"id": "dojo", "name": "Dojo", "type": "Location", "requires": "Karate"}
    logged = [
        {"event": "CardMet", "card": hero},
        {"event": "Gained", "new": {"id": "hero", "card": "hero", "zone": "party", "owner": "Ann"}},
        {"event": "CardMet", "card": dojo},
        {"event": "TurnedUp", "new": {"id": "dojo", "card": "dojo", "zone": "board", "found_on": 1}},
    ]
    monkeypatch.setitem(skills.LEXICON.skills, "karate", "Martial Arts")
    parsed.cache_clear()
    try:
        assert parsed("Karate").alternatives[0][0].traits[0].word == "Martial Arts"
        [(_, game)] = opened({"players": ["Ann"]}, [logged])
        assert state_of(Sheets(game))["pieces"]["dojo"]["open"] is False
    finally:
        parsed.cache_clear()

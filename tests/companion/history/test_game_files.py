import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.catalogue.editing import add_card, change_card
from companion.games.models import Game
from companion.games.starting import start
from companion.history.models import Result
from companion.history.turns import turns_of

SMALL = {"players": ["Zoë"], "commands": [{"do": "score", "player": "Zoë", "amount": 3}, {"do": "end_game"}]}


def upload(browser, content, name="game.json"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return browser.post("/history/import/", {"file": SimpleUploadedFile(name, content)})


def state_of(api, game_id):
    return api.get(f"/api/v1/games/{game_id}/").json()["state"]


@pytest.fixture
def replayed(signed_in, command, tmp_path):
    """What `animayhem replay` makes of a game's export."""

    def replay(game, *arguments):
        (tmp_path / "game.json").write_bytes(signed_in.get(f"/history/{game.pk}/export/").content)
        steps = command("replay", tmp_path / "game.json", "--json", *arguments)["steps"]
        assert not any(step["refused"] for step in steps)
        return steps[-1]["state"]

    return replay


def test_an_export_replays_to_the_same_end_with_the_games_own_copies_of_its_cards(
    owner, other, api, small_list, tap, replayed
):
    change_card(owner, "mika", {"attack": "9"}, {})
    own = add_card(owner, {"name": "Our Cat", "type": "Character", "defense": "2"})
    game = start(owner, {"players": ["Ann", "Ben"]}).game
    tap(game, "gain", player="Ann", card="mika", **{"as": "mika"})
    tap(game, "gain", player="Ann", card="rin", **{"as": "slip"})
    tap(game, "undo")
    tap(game, "gain", player="Ben", card=own.pk, **{"as": "cat"})
    tap(game, "reveal", typed={"type": "Minor Disaster", "stats": {"attack": 5, "defense": 9}}, **{"as": "foe"})
    tap(game, "scramble", against="foe", victim="mika", attack=["mika"])
    tap(game, "gain", player="Ben", card="meadow", force=True, **{"as": "odd"})
    tap(game, "end_turn")
    end = tap(game, "end_game")
    change_card(owner, "mika", {"attack": "1"}, {})
    assert (end["pieces"]["foe"]["zone"], end["pieces"]["mika"]["zone"]) == ("discarded", "dead")
    assert replayed(game) == replayed(game, "--user", "ben") == end


def test_every_scenario_survives_export_and_import(shared, real_list, owner, api, other_api):
    scenarios = sorted((shared / "scenarios").glob("*.json"))
    assert scenarios
    for scenario in scenarios:
        game = start(owner, json.loads(scenario.read_text())).game
        file = api.get(f"/api/v1/history/games/{game.pk}/file/").json()
        imported = other_api.post("/api/v1/history/import/", file).json()
        assert imported["skipped"] == []
        assert state_of(other_api, imported["id"]) == state_of(api, game.pk), scenario.name


def test_a_command_that_the_rules_no_longer_allow_still_replays(owner, api, small_list, replayed):
    held = {"do": "gain", "player": "Ann", "card": "meadow", "as": "a"}
    game = start(owner, {"players": ["Ann"], "commands": [held | {"force": True}]}).game
    game.entries.update(command=json.dumps(held))
    assert replayed(game) == state_of(api, game.pk)


def test_an_export_names_no_card_that_is_still_face_down(owner, api, dealt_setup):
    setup = dealt_setup(method="exact")
    game = start(owner, {"setup": setup.pk}).game
    text = api.get(f"/api/v1/history/games/{game.pk}/file/").text
    assert all(card.id in text for hand in setup.deal.hands for card in hand)
    assert not [card for card in setup.deal.board if card.id in text or card.name in text]


def test_an_import_keeps_the_games_name_date_and_length_and_counts_once(signed_in, other_signed_in, other, finished):
    game = finished(table={"title": 'Zoë\'s "final"\\/', "minutes": 42}, Ann=2, Ben=1)
    Game.objects.update(ended_at=game.ended_at - timedelta(days=400))
    game.refresh_from_db()
    exported = signed_in.get(f"/history/{game.pk}/export/")
    assert exported["Content-Disposition"].endswith('-zoes-final.json"')
    first, again = (upload(other_signed_in, exported.content).url for _ in range(2))
    assert first == again
    assert "You have this game already" in other_signed_in.get(first).text
    result = Result.objects.get(owner=other)
    assert (result.title, result.ended_at, result.minutes) == (game.title, game.ended_at, 42)
    assert upload(signed_in, exported.content).url == f"/history/{game.pk}/"


def test_two_games_of_the_same_players_on_the_same_day_are_both_kept(signed_in):
    slip = [{"do": "score", "player": "Zoë", "amount": 9}, {"do": "undo"}, {"do": "redo", "entry": 99}]
    first = SMALL | {"ended": "2020-03-14", "commands": [*slip, *SMALL["commands"]]}
    second = first | {"commands": [{"do": "end_turn"}, *SMALL["commands"]]}
    for file in (first, second, first, second):
        upload(signed_in, file)
    assert sorted(Game.objects.values_list("turns", flat=True)) == [1, 2]


def test_a_game_of_the_greatest_length_can_be_played_on_and_exported(owner, api, tap):
    game = start(owner, {"players": ["Ann"], "minutes": 10**6, "commands": [{"do": "end_turn"}]}).game
    game.entries.update(at=game.started_at - timedelta(minutes=5))
    tap(game, "end_game")
    assert api.get(f"/api/v1/history/games/{game.pk}/file/").json()["minutes"] == 10**6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_any_editor_is_read(signed_in, encoding):
    upload(signed_in, json.dumps(SMALL, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding))
    assert Game.objects.get().results == {"Zoë": 3}


def test_an_odd_but_valid_file_cannot_break_the_history(signed_in):
    card = {"id": "a\0b", "name": "Odd", "type": "Item"}
    gain = {"do": "gain", "player": "Zoë", "card": card["id"], "as": "a"}
    upload(signed_in, SMALL | {"title": None, "cards": [card], "commands": [gain, *SMALL["commands"]]})
    assert "<b>4</b>" in signed_in.get("/history/").text


def test_commands_that_break_a_rule_are_listed(signed_in):
    page = upload(signed_in, SMALL | {"commands": SMALL["commands"] + [{"do": "end_turn"}] * 22}).text
    assert all(words in page for words in ("22 commands broke a rule", "Command 3.", "/rules/#E2", "And 2 more"))
    assert Game.objects.get().results == {"Zoë": 3}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"players": ["Ann"],\n}', "line 2"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a text file"),
        (b" " * (10 * 2**20 + 1), "10 MB at most"),
        ([], "must be a JSON object"),
        (SMALL | {"setup": 1}, "unknown field `setup`"),
        (SMALL | {"ended": "last week"}, "`ended` must be a time"),
        (SMALL | {"ended": "9999-12-31T23:59-23:00"}, "between 1996 and today"),
        (SMALL | {"ended": "0001-01-01"}, "between 1996 and today"),
        (SMALL | {"title": "x" * 81}, "at most 80"),
        (SMALL | {"commands": [{"do": "gain", "player": "Zoë", "card": "no", "as": "a"}]}, "Command 1: There is no"),
        (SMALL | {"commands": [{"do": "end_turn"}] * 20_001}, "at most 20,000"),
    ],
    ids=range(11),
)
def test_a_faulty_file_is_refused_with_its_cause_and_nothing_is_stored(signed_in, content, words):
    page = upload(signed_in, content, "friday.json")
    assert page.status_code == 422
    assert "friday.json: " in page.text
    assert words in page.text
    assert not Game.objects.exists()


def test_an_imported_game_starts_with_the_hands_that_were_dealt(owner, api, other_api, dealt_setup):
    game = start(owner, {"setup": dealt_setup().pk}).game
    file = api.get(f"/api/v1/history/games/{game.pk}/file/").json()
    imported = Game.objects.get(pk=other_api.post("/api/v1/history/import/", file).json()["id"])
    assert turns_of(imported)[0] == turns_of(game)[0]
    assert all(turns_of(imported)[0].scores)

import json

import pytest
from django.core.management import CommandError

from collection.catalogue.models import Card, Revision

SMALL = ("--piles", 4, "--seed", 3)


@pytest.fixture
def cards(shoebox):
    """The shoebox's Characters print no Movement, and so could never step onto the board."""
    Card.objects.filter(type="Character").update(cells={"attack": "3", "defense": "3", "movement": "2"})
    Revision.touch_cards(None)


@pytest.mark.slow
def test_each_game_is_the_deal_of_that_seed_and_its_file_replays_to_the_same_result(command, cards, tmp_path):
    games = command("simulate", "--games", 2, "--policy", "strong,random", *SMALL, "--json")
    deals = command("deal", "--count", 2, "--players", 2, *SMALL, "--json")
    for game, deal in zip(games, deals, strict=True):
        assert game["file"]["stacks"] == {"{},{}".format(*pile["at"]): pile["cards"] for pile in deal["piles"]}
        assert game["rounds"] > game["idle_rounds"]
        (tmp_path / "game.json").write_text(json.dumps(game["file"]))
        steps = command("replay", tmp_path / "game.json", "--json")["steps"]
        state = steps[-1]["state"]
        assert (state["over"], {step["refused"] for step in steps}) == (True, {None})
        assert [player["score"] for player in state["players"].values()] == game["scores"]
        assert state["winners"] == [game["file"]["players"][seat] for seat in game["winners"]]


@pytest.mark.slow
def test_the_number_of_cores_changes_no_result(command, cards):
    arguments = ("simulate", "--games", 3, "--policy", "strong,plain,random", "--option", "bonk", *SMALL, "--json")
    assert command(*arguments, "--cores", 2) == command(*arguments, "--cores", 1)


def test_a_deal_from_a_file_is_reshuffled_for_each_game(command, cards, tmp_path):
    deals = command("deal", "--players", 2, "--count", 2, "--draw-pile", *SMALL, "--json")
    (tmp_path / "deal.json").write_text(json.dumps(deals), encoding="utf-16")
    files = [game["file"] for game in command("simulate", "--games", 2, "--deal", tmp_path / "deal.json", "--json")]
    board = sorted(card for pile in deals[0]["piles"] for card in pile["cards"])
    assert files[0]["stacks"] != files[1]["stacks"]
    for file in files:
        assert sorted(card for cards in file["stacks"].values() for card in cards) == board
        assert [step["card"] for step in file["commands"][:14]] == [card for hand in deals[0]["hands"] for card in hand]
        assert sorted(file["draw"]) == sorted(deals[0]["draw_pile"])


def test_without_json_it_sums_up_each_seat(command, cards):
    lines = command("simulate", "--games", 2, "--players", 2, *SMALL).splitlines()
    assert lines[0] == "2 games."
    assert [line.split()[:2] for line in lines[2:5]] == [["Seat", "Policy"], ["0", "plain"], ["1", "plain"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--policy", "clever"], "There is no policy “clever”"),
        (["--policy", "plain,plain", "--players", 3], "this game has 3 seats"),
        (["--games", 0], "from 1 to 100000"),
        (["--cores", 0], "from 1 to 61"),
        (["--piles", 60], "Too few cards"),
        (["--deal", "nowhere.json"], "Cannot read nowhere.json"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cause(command, cards, arguments, message):
    with pytest.raises(CommandError, match=message):
        command("simulate", *arguments)


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        ({"hands": [["nobody"]]}, [], "“nobody” is not in the catalogue"),
        ({"hands": [["item01"]]}, [], "needs a Character"),
        ({"piles": []}, [], "is not what `deal --json` prints"),
        ({}, ["--players", 2], "is for 1 player"),
        ({}, ["--piles", 5], "leave out the options for dealing"),
    ],
)
def test_a_faulty_deal_file_is_refused_with_the_cause(command, cards, tmp_path, change, arguments, message):
    (tmp_path / "deal.json").write_text(json.dumps([command("deal", *SMALL, "--json")[0] | change]))
    with pytest.raises(CommandError, match=message):
        command("simulate", "--deal", tmp_path / "deal.json", *arguments)

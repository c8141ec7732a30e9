"""In a game on screen, no command and no file is a way to look at what lies face down and then play on."""

import io

import pytest

from collection.catalogue.demo import load_demo
from companion.games.models import Notice
from config.accounts import my_data
from tests.support.games import Seat, character, gain

MECHA, RAMEN, TEAPOT = "demo089", "demo023", "demo024"
SPYGLASS = {
    "id": "spyglass",
    "name": "Spyglass",
    "type": "Flash Effect",
    "automation": "full",
    "plays": [{"effects": [{"kind": "peek", "at": {"within": 9}}]}],
}
LOCKED = SPYGLASS | {"id": "locked", "plays": [SPYGLASS["plays"][0] | {"when": "ESP in play"}]}
UNDO, END = {"do": "undo"}, {"do": "end_game"}


@pytest.fixture
def seat(api, db):
    load_demo()
    hand = [character("Ann", "aiko"), gain("Ann", "spyglass"), gain("Ann", "locked")]
    board = {"board": [[0, 0]], "pile_size": 3, "start": {"Ann": [0, 0]}, "stacks": {"0,0": [MECHA, RAMEN, TEAPOT]}}
    return Seat.host(api, ["Ann"], hand, on_screen=True, cards=[SPYGLASS, LOCKED], **board)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        gain("Ann", "spyglass", "another"),
        {"do": "swap", "piece": "locked", "card": "spyglass"},
        {"do": "lay", "card": "demo070", "as": "place", "at": [1, 0]},
        {"do": "restack", "at": [0, 0], "face_down": 1},
        {"do": "join", "player": "Ben"},
        {"do": "recount", "piece": "spyglass", "uses": 9},
        {"do": "play", "piece": "locked"},
        {"do": "together", "commands": [{"do": "reveal"}, {"do": "take", "piece": "nothing"}]},
    ],
)
def test_no_correction_by_hand_shows_or_changes_a_face_down_card(seat, command):
    refusal = seat.refused(command | {"force": True})
    assert refusal["message"].startswith("On screen") and not refusal["forcible"]


@pytest.mark.slow
def test_a_card_that_looks_does_so_once(seat):
    assert seat.do({"do": "play", "piece": "spyglass"})["state"]["piles"]["0,0"]["seen"] == [MECHA, None, None]
    assert seat.refused({"do": "revive", "piece": "spyglass"})["message"].startswith("On screen")


@pytest.mark.slow
def test_the_record_of_a_finished_game_names_nothing_face_down_and_it_can_be_reopened(seat, signed_in):
    seat.do({"do": "end_turn"}, END)
    record = f"/api/v1/history/games/{seat.game}/turns/"
    pages = [seat.client.get(record + route) for route in ("", "1/", "1/?show=screen")]
    pages += [signed_in.get(f"/history/{seat.game}/"), seat.get(show="screen")]
    assert {page.status_code for page in pages} == {200}
    assert not [page for page in pages if MECHA in page.text or "Siege Mecha" in page.text]
    assert not seat.do(UNDO)["state"]["over"]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["export", "my data"])
def test_once_its_file_has_been_taken_a_finished_game_stays_over(seat, owner, way):
    seat.do(END)
    for _ in range(2):
        if way == "export":
            assert MECHA in seat.client.get(f"/api/v1/history/games/{seat.game}/file/").text
        else:
            my_data.export(owner, io.BytesIO())
    assert Notice.objects.count() == 1
    for command in (UNDO, {"do": "reveal", "force": True}):
        assert "stays over" in seat.refused(command)["message"]

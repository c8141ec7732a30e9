"""The limits in docs/game-files.md and docs/phones.md that no other test goes past."""

import pytest

from companion.games.models import Game
from companion.games.starting import start
from rules.play.commands import MalformedError
from tests.support.games import character


@pytest.mark.parametrize(("length", "status"), [(100, 200), (101, 400)])
def test_a_pieces_id_has_at_most_a_hundred_characters(host, length, status):
    assert host.post(character("Ann", "cy") | {"as": "c" * length}).status_code == status


@pytest.mark.parametrize(("length", "status"), [(80, 200), (81, 400)])
def test_a_label_has_at_most_eighty_characters(host, length, status):
    assert host.post({"do": "score", "player": "Ann", "amount": 1, "label": "x" * length}).status_code == status


@pytest.mark.parametrize(("size", "status"), [(0, 400), (1, 201), (20, 201), (21, 400)])
def test_a_pile_has_one_to_twenty_cards(api, size, status):
    assert api.post("/api/v1/games/", {"players": ["Ann"], "board": [[0, 0]], "pile_size": size}).status_code == status


def test_a_guest_keeps_its_place_for_ninety_days(host, phone):
    cookies = host.invite(phone(), "Ann").client.cookies
    assert {cookie["max-age"] for name, cookie in cookies.items() if name != "csrftoken"} == {90 * 24 * 60 * 60}


@pytest.mark.slow
def test_a_game_too_large_to_play_in_one_request_is_refused_with_the_limit(owner):
    gains = [{"do": "gain", "player": "Ann", "typed": {}, "as": f"item{number}"} for number in range(300)]
    with pytest.raises(MalformedError, match="may have 3,333 commands"):
        start(owner, {"players": ["Ann"], "commands": gains + [{"do": "end_turn"}] * 19_700})
    assert not Game.objects.exists()

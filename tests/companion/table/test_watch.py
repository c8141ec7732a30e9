import pytest
from django.test import Client

from companion.games.seating import change_code
from companion.games.starting import start
from companion.history.rematch import rematch


@pytest.fixture
def game(owner, small_list):
    hand = [{"do": "gain", "player": "Ann", "card": card, "as": card} for card in ("mika", "plum")]
    return start(owner, {"players": ["Ann", "Ben"], "options": {"hidden_cards": True}, "commands": hand}).game


def joined(game, **choice):
    browser = Client()
    return browser, browser.post(f"/join/{game.code}/", choice).url


def test_the_page_carries_no_hidden_card_even_for_the_seat_that_holds_it(game, signed_in):
    for browser in (signed_in, joined(game, seats="Ann")[0]):
        page = browser.get(f"/games/{game.pk}/watch/").text
        assert "Mika" in page
        assert "plum" not in page.lower()


def test_a_guests_screen_shows_the_code_it_joined_with_but_not_a_new_one(game, signed_in, settings):
    settings.REACHABLE_URL = "http://den.test:8000"
    television, address = joined(game, watch="")
    shown = television.get(address).context["opening"]["invitation"]
    assert (shown["code"], shown["address"]) == (game.code, "http://den.test:8000/join/")
    assert shown["qr"].startswith("data:image/svg+xml")
    code = change_code(game)
    assert code not in television.get(address).text
    assert television.get(f"{address}invitation/").json() == {}
    assert signed_in.get(f"{address}invitation/").json()["code"] == code


def test_a_guests_screen_shows_the_code_of_the_rematch(game):
    television, _ = joined(game, watch="")
    again = rematch(game)
    assert television.get(f"/games/{again.pk}/watch/invitation/").json()["code"] == again.code


def test_nobody_outside_the_game_can_watch(game, client, other_signed_in):
    for path in (f"/games/{game.pk}/watch/", f"/games/{game.pk}/watch/invitation/"):
        assert (client.get(path).status_code, other_signed_in.get(path).status_code) == (302, 404)

import pytest
from django.test import Client

from companion.games import seating
from companion.games.models import Game
from companion.games.starting import start
from companion.history.rematch import rematch


@pytest.fixture
def game(owner):
    return start(owner, {"players": ["Ann", "Ben"], "commands": [{"do": "end_game"}]}).game


def seated(game, name):
    browser = Client()
    browser.post(f"/join/{game.code}/", {"seats": name})
    return browser


def onward(browser, game):
    return browser.get(f"/games/{game.pk}/next/").json()


def test_a_rematch_keeps_each_phone_in_its_seat_but_not_one_that_was_removed(game, signed_in):
    ann, ben = seated(game, "Ann"), seated(game, "Ben")
    seating.remove(game, game.phones.first().pk)
    assert onward(ben, game) == {}
    again = rematch(game)
    address = again.get_absolute_url()
    assert onward(ben, game) == onward(signed_in, game) == {"play": address, "watch": f"{address}watch/"}
    assert ben.get(address).context["opening"]["view"]["you"]["seats"] == ["Ben"]
    assert ann.get(address).status_code == 302


def test_a_rematch_on_another_day_lets_no_old_guest_in(game):
    ben = seated(game, "Ben")
    Game.objects.update(played_at=game.played_at - seating.SAME_SITTING)
    again = rematch(Game.objects.get())
    assert (onward(ben, game), ben.get(again.get_absolute_url()).status_code) == ({}, 302)


def test_a_game_of_other_players_is_not_the_next_one(game, owner, signed_in):
    start(owner, {"players": ["Cho"]})
    assert onward(signed_in, game) == {}

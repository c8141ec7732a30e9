import json

from companion.games.models import Game
from companion.games.starting import start


def rematch(signed_in, game):
    onward = signed_in.post(f"/history/{game.pk}/rematch/").url
    again = Game.objects.latest("pk")
    assert again != game
    assert onward == again.get_absolute_url()
    return again


def hands(api, game):
    pieces = api.get(f"/api/v1/games/{game.pk}/").json()["state"]["pieces"].values()
    return sorted((piece["owner"], piece["card"]) for piece in pieces)


def test_a_rematch_has_the_same_players_options_and_board_and_nothing_played(signed_in, finished):
    table = {"board": [[0, 0], [0, 1]], "pile_size": 5, "options": {"bonk": True}, "start": {"Ben": [0, 1]}}
    game = finished(table=table, Ann=1, Ben=2)
    again = rematch(signed_in, game)
    for name in ("players", "options", "board", "pile_size", "start"):
        assert getattr(again.file, name) == getattr(game.file, name)
    assert (again.revision, again.ended_at) == (0, None)


def test_a_rematch_of_a_setup_deals_the_same_hands_and_reshuffles_the_board(owner, api, signed_in, dealt_setup):
    game = start(owner, {"setup": dealt_setup(method="exact").pk, "players": ["Cy", "Dee"]}).game
    again = rematch(signed_in, game)
    before, after = (json.loads(each.deal) for each in (game, again))
    assert again.players == ["Cy", "Dee"]
    assert hands(api, again) == hands(api, game)
    assert after["board"] == before["board"]
    assert after["piles"] != before["piles"]


def test_a_rematch_outlives_its_setup(owner, api, dealt_setup):
    game = start(owner, {"setup": dealt_setup().pk}).game
    game.setup.delete()
    again = api.post(f"/api/v1/history/games/{game.pk}/rematch/").json()
    assert again["setup"] is None
    assert Game.objects.get(pk=again["id"]).file.board == game.file.board


def test_a_solitaire_rematch_is_against_the_score_just_made(signed_in, finished):
    game = finished(table={"options": {"goal": "last_score", "target": 3}}, Ann=6)
    assert rematch(signed_in, game).file.options.target == 6

import json
from concurrent.futures import ThreadPoolExecutor

from django.utils import timezone

from companion.games.models import Game
from companion.games.starting import start
from companion.history.models import Result
from tests.support.games import Seat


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
    assert again.file.stacks != game.file.stacks


def test_a_rematch_outlives_its_setup(owner, api, dealt_setup):
    game = start(owner, {"setup": dealt_setup().pk}).game
    game.setup.delete()
    again = api.post(f"/api/v1/history/games/{game.pk}/rematch/").json()
    assert again["setup"] is None
    assert Game.objects.get(pk=again["id"]).file.board == game.file.board


def test_a_solitaire_rematch_is_against_the_score_just_made(signed_in, finished):
    game = finished(table={"options": {"goal": "last_score", "target": 3}}, Ann=6)
    assert rematch(signed_in, game).file.options.target == 6


def test_a_game_has_one_rematch_however_it_is_asked_for(api, signed_in, finished):
    game = finished(Ann=1, Ben=2)
    again = rematch(signed_in, game)
    result = api.get("/api/v1/history/results/").json()["results"][0]["id"]
    assert rematch(signed_in, game) == again
    for address in (f"games/{game.pk}", f"results/{result}"):
        assert api.post(f"/api/v1/history/{address}/rematch/").json()["id"] == again.pk
    assert Game.objects.count() == 2
    again.delete()
    assert rematch(signed_in, game).revision == 0


def test_a_game_logged_by_hand_has_one_rematch_too(api, owner):
    result = Result.objects.create(owner=owner, ended_at=timezone.now())
    result.standings.create(seat=1, name="Ann", person="ann", score=3, won=True)
    asked = {api.post(f"/api/v1/history/results/{result.pk}/rematch/").json()["id"] for _ in range(2)}
    assert (len(asked), Game.objects.count()) == (1, 1)


def test_eight_who_ask_at_once_get_the_same_rematch(install):
    site = install().serve("--no-worker")
    game = Seat.host(site.api(), commands=[{"do": "end_game"}]).game
    with ThreadPoolExecutor(8) as hosts:
        answers = hosts.map(lambda _: site.api().post(f"/api/v1/history/games/{game}/rematch/").json(), range(8))
    assert (len({answer["id"] for answer in answers}), site.api().get("/api/v1/games/").json()["count"]) == (1, 2)


def test_a_rematch_shows_no_hand_that_is_still_hidden_and_hides_none_that_was_shown(owner, api, dealt_setup):
    game = start(owner, {"setup": dealt_setup().pk, "options": {"hidden_cards": True}}).game
    address = f"/api/v1/history/games/{game.pk}/rematch/"
    assert (api.post(address).status_code, Game.objects.count()) == (403, 1)
    Seat(api, game.pk).do({"do": "end_game"})
    assert not Game.objects.get(pk=api.post(address).json()["id"]).file.options.hidden_cards

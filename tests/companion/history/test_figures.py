from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collection.catalogue.demo import remove_demo
from companion.games.models import Game
from companion.games.starting import start
from companion.history import summing_up
from companion.history.figures import score_to_beat
from companion.history.models import Result


def gain(card, piece, player="Ann"):
    return {"do": "gain", "player": player, "card": card, "as": piece}


def players(api, query=""):
    return {player["name"]: player for player in api.get(f"/api/v1/history/players/{query}").json()}


def figures(api, card):
    return api.get(f"/api/v1/history/cards/{card}/").json()


def target_of(owner, player="Ann"):
    return start(owner, {"players": [player], "options": {"goal": "last_score"}}).game.file.options.target


def test_a_past_game_shows_its_players_board_options_length_and_result(signed_in, api, finished):
    table = {"board": [[0, 0], [1, 0]], "pile_size": 4, "options": {"bonk": True, "draw_pile": True}}
    game = finished([{"do": "end_turn"}] * 2, table=table, Ann=2, Ben=5)
    for entry, minutes in zip(game.entries.order_by("revision"), [0, 4, 600, 603, 603], strict=True):
        game.entries.filter(pk=entry.pk).update(at=game.started_at + timedelta(minutes=minutes))
    page = signed_in.get("/history/").text
    for words in ("Ann and Ben", "2 piles of 4", "3 turns · 17 min", "Draw pile · Bonk", f"/history/{game.pk}/"):
        assert words in page
    [result] = api.get("/api/v1/history/results/").json()["results"]
    assert result["players"] == [{"name": "Ann", "score": 2, "won": False}, {"name": "Ben", "score": 5, "won": True}]


def test_a_preset_is_named_and_not_spelt_out(signed_in, finished):
    options = {"bonk": True, "protect": True, "charm_stops_blow": True, "goal": "survive"}
    finished(table={"options": options}, Ann=1)
    assert "Gentler · Survive" in signed_in.get("/history/").text


def test_a_players_games_wins_average_best_and_head_to_head(api, signed_in, finished):
    finished(ann=5, Ben=3)
    finished(ANN=2, Ben=2, Cy=6)
    finished(Ann=4, Ben=4)
    finished(Ann=-1)
    ann = players(api)["Ann"]
    assert ann["overall"] == {"games": 4, "wins": 2, "average": 2.5, "best": 5, "last": -1}
    assert ann["solitaire"] == {"games": 1, "wins": 0, "average": -1, "best": -1, "last": -1}
    assert ann["head_to_head"] == [
        {"name": "Ben", "ahead": 1, "level": 2, "behind": 0},
        {"name": "Cy", "ahead": 0, "level": 0, "behind": 1},
    ]
    assert list(players(api)) == ["Ann", "Ben", "Cy"]
    assert list(players(api, "?player=CY")) == ["Cy"]
    assert api.get("/api/v1/history/results/?player=cy").json()["count"] == 1
    assert "<dd>2.5</dd>" in signed_in.get("/history/player/?name=aNN").text
    assert signed_in.get("/history/player/?name=Dee").status_code == 404


@pytest.mark.parametrize("name", ["../..", "<b>A&B</b>", "ß" * 40, "a?b#c%"])
def test_any_name_has_a_page_and_stays_text(signed_in, finished, name):
    finished(**{name: 1})
    listed = signed_in.get("/history/players/").text
    link = listed.partition('<h2 class="grow"><a href="')[2].partition('"')[0]
    page = signed_in.get(link)
    assert page.context["player"].name == name
    assert "<b>A" not in listed + page.text


def test_figures_follow_a_game_that_is_reopened_ended_again_renamed_and_deleted(api, finished, tap):
    game = finished(Ann=1, Ben=2)
    assert players(api)["Ben"]["overall"]["wins"] == 1
    tap(game, "undo")
    assert players(api) == {}
    tap(game, "score", player="Ann", amount=5)
    tap(game, "end_game")
    assert players(api)["Ann"]["overall"] == {"games": 1, "wins": 1, "average": 6, "best": 6, "last": 6}
    [before] = api.get("/api/v1/history/results/").json()["results"]
    api.patch(f"/api/v1/games/{game.pk}/", {"title": "The comeback"})
    assert api.get(f"/api/v1/history/results/{before['id']}/").json() == before | {"title": "The comeback"}
    api.delete(f"/api/v1/games/{game.pk}/")
    assert players(api) == {}


def test_a_game_deleted_while_it_is_summed_up_is_passed_over(owner, finished, monkeypatch):
    finished(Ann=1)
    reading = summing_up.standing
    monkeypatch.setattr(summing_up, "standing", lambda game: Game.objects.all().delete() and reading(game))
    summing_up.catch_up(owner)
    assert not Result.objects.exists()


def test_a_cards_times_played_survived_slain_and_defeated(api, signed_in, small_list, finished):
    first = [gain("mika", "a"), gain("mika", "b"), gain("mika", "c"), {"do": "slay", "piece": "b"}]
    first += [
        {"do": "slay", "piece": "c"},
        {"do": "revive", "piece": "c"},
        {"do": "slay", "piece": "a"},
        {"do": "undo"},
    ]
    first += [{"do": "reveal", "card": "storm", "as": "s"}, {"do": "damage", "piece": "s", "amount": 99}]
    second = [
        gain("rin", "a"),
        {"do": "swap", "piece": "a", "card": "mika"},
        {"do": "reveal", "card": "storm", "as": "s"},
    ]
    finished(first, Ann=0)
    finished(second, Ann=0)
    assert figures(api, "mika") == {"games": 2, "played": 4, "survived": 3, "slain": 1, "defeated": 0}
    assert figures(api, "storm") == {"games": 2, "played": 2, "survived": 1, "slain": 0, "defeated": 1}
    assert figures(api, "rin")["played"] == 0
    assert 'hx-get="/history/cards/mika/"' in signed_in.get("/cards/mika/").text
    assert "<dt>Slain</dt><dd>1</dd>" in signed_in.get("/history/cards/mika/").text
    assert "<dt>Defeated</dt><dd>1</dd>" in signed_in.get("/history/cards/storm/").text
    assert api.get("/api/v1/history/cards/nothing/").status_code == 404


def test_demo_games_are_kept_apart_even_once_the_demo_cards_are_gone(
    owner, api, signed_in, small_list, demo_cards, finished
):
    finished([gain("demo001", "a"), gain("mika", "b")], table={"title": "Trying it"}, Ann=7)
    assert "Trying it" in signed_in.get("/history/").text
    finished(Ann=3)
    finished([gain("demo001", "a")], Ann=8)
    assert (figures(api, "mika")["played"], figures(api, "demo001")["played"]) == (0, 2)
    remove_demo(owner)
    Result.objects.all().delete()
    assert players(api)["Ann"]["overall"]["games"] == 1
    assert players(api, "?demo=true")["Ann"]["overall"]["games"] == 2
    assert "Trying it" not in signed_in.get("/history/").text
    assert "Trying it" in signed_in.get("/history/?demo=1").text
    assert target_of(owner) == 3


def test_solitaire_is_played_against_the_last_score_logged_or_played(owner, api, finished):
    finished(Ann=4)
    finished(Ann=9, Ben=1)
    assert target_of(owner, "ann") == 4
    api.post("/api/v1/history/results/", {"players": [{"name": "Ann", "score": 12}], "day": "2001-01-01"})
    assert target_of(owner) == 4
    api.post("/api/v1/history/results/", {"players": [{"name": "Ann", "score": 7}]})
    assert target_of(owner) == players(api)["Ann"]["solitaire"]["last"] == 7


def test_somebody_with_only_demo_cards_plays_against_their_last_demo_score(owner, demo_cards, own_copies, finished):
    own_copies(demo001=1)
    finished([gain("demo001", "a")], Ann=5)
    assert target_of(owner) == 6
    finished(Ann=2)
    assert (score_to_beat(owner, "Ann", ["demo002"]), score_to_beat(owner, "Ann", ["mika"])) == (6, 2)


def test_another_member_gets_none_of_it(other_api, other_signed_in, client, api, small_list, finished):
    game = finished([gain("mika", "a")], Ann=1).pk
    logged = api.post("/api/v1/history/results/", {"players": [{"name": "Ann", "score": 1}]}).json()["id"]
    assert (players(other_api), figures(other_api, "mika")["played"]) == ({}, 0)
    assert other_api.get("/api/v1/history/results/").json()["count"] == 0
    for path in (f"{game}/", f"{game}/export/", f"logged/{logged}/", "player/?name=Ann"):
        assert other_signed_in.get(f"/history/{path}").status_code == 404
        assert client.get(f"/history/{path}").status_code == 302
    for path in (f"{each}/{deed}/" for each in (game, f"logged/{logged}") for deed in ("rematch", "delete")):
        assert other_signed_in.post(f"/history/{path}").status_code == 404
    for path in (f"games/{game}/turns/", f"games/{game}/turns/1/", f"games/{game}/file/", f"results/{logged}/"):
        assert other_api.get(f"/api/v1/history/{path}").status_code == 404
    for path in (f"games/{game}/rematch/", f"results/{logged}/rematch/"):
        assert other_api.post(f"/api/v1/history/{path}").status_code == 404
    assert other_api.delete(f"/api/v1/history/results/{logged}/").status_code == 404


@pytest.mark.parametrize(
    "path",
    ["/history/", "/history/players/", "/history/player/?name=Ann", "/history/cards/mika/", "/api/v1/history/results/"],
)
def test_a_page_costs_the_same_queries_however_many_games_there_are_and_reads_no_log(
    signed_in, small_list, finished, path
):
    def queries_after(games):
        for number in range(games):
            finished([gain("mika", "a")], table={"board": [[0, 0]]}, **{"Ann": 1, f"Guest {number}": 2})
        signed_in.get(path)
        with CaptureQueriesContext(connection) as asked:
            assert signed_in.get(path).status_code == 200
        assert not [query for query in asked if "games_entry" in query["sql"] or "games_snapshot" in query["sql"]]
        return len(asked)

    assert queries_after(1) == queries_after(8)

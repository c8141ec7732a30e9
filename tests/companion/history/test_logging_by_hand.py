import pytest
from django.utils import timezone

from companion.games.models import Game
from companion.history.logging_by_hand import Told, keep
from companion.history.models import Result
from tests.support.forms import form_with

NEW = "/history/logged/new/"
RESULTS = "/api/v1/history/results/"
FORM = {"day": "2020-02-29", "name1": "Ann", "score1": "4", "name3": "Ben", "score3": "-2"}
ANN = {"name": "Ann", "score": 1}


def standings():
    return [(each.name, each.score, each.won) for each in Result.objects.get().standings.all()]


def test_a_result_is_logged_corrected_played_again_and_deleted(signed_in):
    assert signed_in.post(NEW, FORM | {"minutes": "75", "notes": "At the <lake>"}).status_code == 302
    assert standings() == [("Ann", 4, True), ("Ben", -2, False)]
    page = signed_in.get("/history/").text
    assert all(words in page for words in ("29 Feb 2020", "1 h 15 min", "At the &lt;lake&gt;"))
    address = Result.objects.get().get_absolute_url()
    assert 'value="-2"' in signed_in.get(address).text
    signed_in.post(address, FORM | {"score3": "4"})
    assert standings() == [("Ann", 4, True), ("Ben", 4, True)]
    assert signed_in.post(f"{address}rematch/").url == Game.objects.get().get_absolute_url()
    assert Game.objects.get().players == ["Ann", "Ben"]
    signed_in.post(f"{address}delete/")
    assert not Result.objects.exists()


@pytest.mark.parametrize("met", [True, False])
def test_a_lone_player_wins_only_by_meeting_the_goal(api, met):
    assert api.post(RESULTS, {"players": [ANN], "goal_met": met}).json()["players"] == [ANN | {"won": met}]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"score1": ""}, "Give a score for Ann"),
        ({"name1": " "}, "Say whose score this is"),
        ({"name3": "ANN"}, "Two players are called"),
        ({"name1": "", "score1": "", "name3": "", "score3": ""}, "for 1 to 6 players"),
        ({"day": "2999-01-01"}, "between 1996 and today"),
        ({"day": "0001-01-01"}, "between 1996 and today"),
        ({"score1": "four"}, "whole number"),
    ],
)
def test_the_form_says_what_is_wrong_and_keeps_what_was_typed(signed_in, change, words):
    page = signed_in.post(NEW, FORM | {"title": "Lakeside"} | change)
    assert page.status_code == 422
    assert words in page.text
    assert 'value="Lakeside"' in page.text
    assert not Result.objects.exists()


@pytest.mark.parametrize(
    ("field", "at_the_limit", "past_it"),
    [
        ("players", *([{"name": str(n), "score": 0} for n in range(count)] for count in (6, 7))),
        ("players", [ANN | {"score": -9999}], [ANN | {"score": -10_000}]),
        ("players", [ANN | {"name": "x" * 40}], [ANN | {"name": "x" * 41}]),
        ("notes", "x" * 1000, "x" * 1001),
        ("title", "x" * 80, "x" * 81),
        ("minutes", 10_000, 10_001),
        ("day", "1996-01-01", "1995-12-31"),
    ],
    ids=range(7),
)
def test_the_limits(api, field, at_the_limit, past_it):
    assert api.post(RESULTS, {"players": [ANN], field: at_the_limit}).status_code == 201
    refused = api.post(RESULTS, {"players": [ANN], field: past_it})
    assert (refused.status_code, list(refused.json())) == (400, [field])


def test_correcting_a_result_keeps_its_place_among_that_days_games(api):
    first, second = (api.post(RESULTS, {"players": [ANN]}).json()["id"] for _ in range(2))
    told = {"players": [ANN | {"score": 5}], "day": str(timezone.localdate())}
    assert api.put(f"{RESULTS}{first}/", told).json()["players"][0]["score"] == 5
    assert [result["id"] for result in api.get(RESULTS).json()["results"]] == [second, first]
    assert api.delete(f"{RESULTS}{first}/").status_code == 204
    assert api.get(RESULTS).json()["count"] == 1


def test_the_result_of_a_game_played_in_the_app_cannot_be_rewritten(api, finished):
    finished(Ann=3)
    address = f"{RESULTS}{api.get(RESULTS).json()['results'][0]['id']}/"
    assert (api.put(address, {"players": [ANN]}).status_code, api.delete(address).status_code) == (404, 404)
    assert standings() == [("Ann", 3, False)]


def test_a_stale_page_of_a_result_changes_only_what_was_typed_on_it(owner, signed_in):
    result = keep(Result(owner=owner), Told([("Ann", 3), ("Ben", 2)]))
    stale = form_with(signed_in.get(result.get_absolute_url()), "notes")
    keep(result, Told([("Ann", 5), ("Ben", 2)]))
    stale.send(signed_in, notes="Close.")
    assert (Result.objects.get().notes, result.standings.first().score) == ("Close.", 5)

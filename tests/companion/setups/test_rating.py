"""Ratings, difficulties and today's deal, on a few short games each."""

from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.jobs.models import Job
from companion.games.models import Game
from companion.setups import daily, swapping, trying
from companion.setups.lists import pull_list
from companion.setups.models import Setup
from rules.players import rating

API = "/api/v1/setups/"
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    for name in ("GAMES", "PAR_GAMES", "MAX_CANDIDATES"):
        monkeypatch.setattr(rating, name, 2)
    monkeypatch.setattr(trying, "MATCHES_TRIED", 2)
    monkeypatch.setattr(trying, "MAX_CORES", 1)


def test_a_setup_is_rated_once_and_a_swap_drops_the_rating(signed_in, api, dealt_setup, run_jobs):
    setup = dealt_setup(piles=4)
    url = f"{API}{setup.pk}/"
    assert "load delay" in signed_in.get(setup.get_absolute_url()).text
    for _ in range(2):
        assert "every 1s" in signed_in.post(f"/setups/{setup.pk}/rating/", headers=HTMX).text
    assert api.post(f"{url}rate/").status_code == 202
    assert len(run_jobs()) == 1
    shown = api.get(url).json()
    assert (sum(shown["rating"]["wins"]), shown["rating"]["games"]) == (1, 2)
    assert shown["minutes"] == shown["rating"]["minutes"]
    assert api.post(f"{url}rate/").json() == api.post(f"{url}reshuffle/").json()["rating"] == shown["rating"]
    assert "From 2 reshuffled" in signed_in.get(setup.get_absolute_url()).text
    swapped = signed_in.post(f"/setups/{setup.pk}/swap/", {"line": pull_list(setup)[0].key}, headers=HTMX)
    assert "cardsSwapped" in swapped.headers["HX-Trigger"]
    assert api.get(url).json()["rating"] is None


def test_a_swap_during_the_job_starts_the_rating_again(api, owner, dealt_setup, run_jobs, monkeypatch):
    setup, rated, rate = dealt_setup(piles=4), [], rating.Trials.rate

    def swap_meanwhile(trials, deal):
        found = rate(trials, deal)
        if not rated:
            swapping.swap_out(owner, setup.pk, pull_list(setup)[0].key, "")
        rated.append(deal)
        return found

    monkeypatch.setattr(rating.Trials, "rate", swap_meanwhile)
    api.post(f"{API}{setup.pk}/rate/")
    run_jobs()
    assert rated == [setup.deal, Setup.objects.get().deal]
    assert Setup.objects.get().rating


def test_only_the_newest_page_waits_for_a_rating_and_a_deleted_setup_needs_none(signed_in, dealt_setup, run_jobs):
    first, second = dealt_setup(), dealt_setup()
    for setup in (first, second):
        signed_in.post(f"/setups/{setup.pk}/rating/")
    left_behind = signed_in.get(f"/setups/{first.pk}/rating/").text
    assert "Rate this deal" in left_behind and "load delay" not in left_behind
    second.delete()
    assert [(job.state, job.result) for job in run_jobs()] == [("done", None)]


def test_cards_drawn_blind_are_not_rated(api, dealt_setup):
    assert api.post(f"{API}{dealt_setup(method='recipe').pk}/rate/").status_code == 409
    assert api.post(API, {"difficulty": "easy", "method": "recipe"}).status_code == 409
    assert not Job.objects.exists()


def test_rating_changes_no_deal_and_the_api_agrees_with_the_command(api, command, shoebox, run_jobs):
    words = ("deal", "--players", 2, "--piles", 4, "--seed", 3, "--count", 2, "--json")
    rated = command(*words, "--rate")
    assert api.post(f"{API}deals/", {"players": 2, "piles": 4, "seed": 3, "count": 2, "rate": True}).status_code == 202
    assert run_jobs()[0].result == rated
    assert all({"wins", "rounds", "fights"} <= deal.pop("rating").keys() for deal in rated)
    assert rated == command(*words)


def test_a_difficulty_is_for_one_player_and_the_closest_match_for_several(command, shoebox):
    [deal] = command("deal", "--difficulty", "hard", "--piles", 4, "--json")
    assert len(deal["rating"]["wins"]) == 1
    with pytest.raises(CommandError, match="is for solitaire"):
        command("deal", "--difficulty", "hard", "--players", 2)
    with pytest.raises(CommandError, match="is for several players"):
        command("deal", "--closest-match")


@pytest.mark.parametrize(("players", "called"), [(1, "Easy"), (2, "Closest match")])
def test_the_page_finds_one_deal_for_a_double_tap(signed_in, shoebox, run_jobs, players, called):
    form = {"players": players, "piles": 4, "difficulty": "easy", "closest_match": "on"}
    [waiting] = {signed_in.post("/setups/", form).url for _ in range(2)}
    run_jobs()
    setup = Setup.objects.get()
    assert signed_in.get(waiting).url == setup.get_absolute_url()
    assert setup.rating and setup.summary.startswith(called)
    assert signed_in.post(f"/setups/{setup.pk}/again/").url == Job.objects.first().get_absolute_url()


def test_todays_deal_stays_the_same_when_cards_are_added(signed_in, api, owner, shoebox, run_jobs):
    assert api.post(f"{API}today/").status_code == 202
    signed_in.post("/setups/today/")
    assert len(run_jobs()) == 1
    today = api.post(f"{API}today/").json()
    changes.add(owner, [(Copies("char00"), 3)])
    assert signed_in.post("/setups/today/").url == today["url"]
    assert f"Par {today['choices']['target']}" in signed_in.get(today["url"]).text
    assert today["day"] == timezone.localdate().isoformat()
    assert api.post(f"{API}{today['id']}/reshuffle/").json()["day"] is None


def test_todays_deal_says_at_once_when_there_are_too_few_cards(api):
    assert "Too few cards" in api.post(f"{API}today/").json()["detail"]


@pytest.mark.slow
def test_a_streak_counts_days_whose_deal_was_started_that_day_and_finished(signed_in, api, owner, dealt_setup):
    def play(days_ago, score, late=0, finished=True):
        then = timezone.now() - timedelta(days=days_ago)
        setup = daily.deal_of(owner, timezone.localdate(then)) or dealt_setup(players=1)
        Setup.objects.filter(pk=setup.pk).update(day=timezone.localdate(then))
        signed_in.post(f"/games/from-setup/{setup.pk}/", {"rules": "jennifer"})
        game = Game.objects.filter(pk=Game.objects.latest("pk").pk)
        game.update(
            started_at=then + timedelta(days=late), ended_at=timezone.now() if finished else None, scores=[score]
        )

    for days_ago in (6, 5, 4, 2, 1):
        play(days_ago, 8 + days_ago)
    play(1, 20)
    play(3, 10, late=1)
    play(0, 10, finished=False)
    streak = api.get(f"{API}streak/").json()
    assert (streak["current"], streak["longest"]) == (2, 3)
    assert [day["score"] for day in streak["days"]] == [9, 10, 12, 13, 14]
    assert "A streak of 2 days" in signed_in.get("/history/").text

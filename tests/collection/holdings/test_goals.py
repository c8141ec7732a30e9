import pytest

from collection.catalogue import editing
from collection.holdings import changes, goals, lists
from collection.holdings.copies import Copies
from collection.holdings.models import Goal
from collection.holdings.scope import scope_of
from tests.support.forms import form_with

pytestmark = pytest.mark.usefixtures("awkward_list")


def test_a_search_is_kept_followed_and_wanted(signed_in, owner):
    changes.add(owner, [(Copies("card032"), 2)])
    page = form_with(signed_in.get("/cards/?q=taro+t:character"), "query").send(signed_in, follow=True)
    assert "<h1>Character · taro</h1>" in page.text and "1 of 2" in page.text
    form_with(page, "q").send(signed_in)
    assert [card.id for card, _ in lists.wants(scope_of(owner))] == ["card033"]
    assert "On your want list" in signed_in.get("/collection/").text
    changes.add(owner, [(Copies("card033"), 1)])
    assert "Complete" in signed_in.get(page.request["PATH_INFO"]).text


def test_a_goal_made_from_missing_cards_counts_the_owned_ones_too(owner):
    changes.add(owner, [(Copies("card032"), 1)])
    goal = goals.keep_goal(owner, "own=0 taro")
    assert (goal.query, goals.progress_of(owner, goal).percent) == ("taro", 50)
    assert goals.keep_goal(owner, "taro") == goal


def test_the_overview_leads_with_what_is_nearest(owner):
    for card, series in [("plum", "Orchard"), ("plums", "Orchard"), ("mallet", "Tools"), ("teahouse", "Unbegun")]:
        editing.change_card(owner, card, {}, {"series": [series]})
    changes.add(owner, [(Copies(card), 1) for card in ("card032", "plum", "mallet")])
    for query, name in [("", "Far"), ("mallet", "Done"), ("taro", "Near")]:
        goals.keep_goal(owner, query, name)
    assert [part.name for part in goals.nearest(scope_of(owner))] == ["Near", "Orchard", "Far"]


@pytest.mark.parametrize(("query", "answer"), [("t:nonsense", "is not one of these"), ("zzqx", "No card matches")])
def test_a_search_that_finds_nothing_is_no_goal(signed_in, query, answer):
    assert answer in form_with(signed_in.get("/collection/goals/"), "query").send(signed_in, query=query).text
    assert not Goal.objects.exists()


def test_the_api_keeps_edits_wants_and_removes_a_goal(api, other_api):
    made = api.post("/api/v1/goals/", {"query": "taro"}).json()
    assert made | {"id": 0} == {
        "id": 0,
        "name": "taro",
        "query": "taro",
        "cards": 2,
        "owned": 0,
        "percent": 0,
        "missing": ["card032", "card033"],
    }
    address = f"/api/v1/goals/{made['id']}/"
    assert api.patch(address, {"name": "Both Taros"}).json() == made | {"name": "Both Taros"}
    assert [api.post(f"{address}want/").json()["added"] for _ in range(2)] == [2, 0]
    assert other_api.get(address).status_code == 404
    assert api.delete(address).status_code == 204
    assert api.get("/api/v1/goals/").json()["count"] == 0

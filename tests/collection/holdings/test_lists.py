"""Missing cards, spares and wants."""

import pytest

from collection.holdings import changes, lists
from collection.holdings.copies import Copies
from collection.holdings.models import Holding
from collection.holdings.scope import scope_of
from tests.support.forms import form_with

pytestmark = pytest.mark.usefixtures("awkward_list")
WANTS = "/collection/lists/wants/"


def wanted(owner):
    return {card.id: quantity for card, quantity in lists.wants(scope_of(owner))}


@pytest.mark.parametrize(
    "dear", [{"condition": "mint", "tags": "signed"}, {"condition": "mint"}, {"notes": "A gift"}, {"front": "a.jpg"}]
)
def test_the_plainest_copies_are_the_spares(signed_in, owner, dear):
    changes.add(owner, [(Copies("plum"), 3)])
    changes.add(owner, [(Copies("plum", **dear), 1)])
    form_with(signed_in.get("/collection/lists/spares/"), "set").send(signed_in)
    offered = Holding.objects.get(for_trade=True)
    assert (Copies.of(offered), offered.quantity) == (Copies("plum", for_trade=True), 1)


def test_wanting_a_card_again_keeps_its_count(signed_in, owner):
    lists.want_more(owner, "plum", 3)
    signed_in.post("/collection/want/", {"card": "plum", "quantity": 1})
    assert wanted(owner) == {"plum": 3}
    assert signed_in.post("/collection/want/", {"card": "plum", "by": 1}, headers={"HX-Request": "true"}).text == "4"


def test_cleared_wants_do_not_come_back(signed_in, owner):
    lists.set_wants(owner, {"plum": 1, "mallet": 1})
    found = changes.add(owner, [(Copies("plum"), 1)])
    form_with(signed_in.get(WANTS), "set").send(signed_in)
    changes.undo(found)
    assert not wanted(owner)


@pytest.mark.parametrize(
    ("typed", "answer"), [("zzqx", "No card matches “zzqx”"), ("Taro", "Several cards"), ("", "name first")]
)
def test_a_misspelt_want_is_explained(signed_in, owner, typed, answer):
    page = form_with(signed_in.get(WANTS), "card").send(signed_in, follow=True, name=typed)
    assert (page.status_code, page.request["PATH_INFO"], wanted(owner)) == (200, WANTS, {})
    assert answer in page.text


def test_a_list_takes_a_search_and_an_order(api, owner):
    changes.add(owner, [(Copies("plum"), 4), (Copies("mallet"), 5), (Copies("card033"), 9), (Copies("card032"), 6)])

    def spares(query):
        return [line["card"] for line in api.get(f"/api/v1/collection/lists/spares/?{query}").json()["results"]]

    assert spares("sort=-quantity") == ["card033", "card032", "mallet", "plum"]
    assert spares("q=taro&sort=-rarity") == ["card033", "card032"]
    assert api.get("/api/v1/collection/lists/spares/?q=t:nonsense").status_code == 400


def test_a_lists_button_acts_on_what_the_search_shows(signed_in, owner):
    form_with(signed_in.get("/collection/lists/missing/?q=taro"), "set").send(signed_in)
    assert wanted(owner) == {"card032": 1, "card033": 1}
    form_with(signed_in.get(f"{WANTS}?q=r:rare"), "set").send(signed_in)
    assert wanted(owner) == {"card032": 1}
    assert "is not one of these" in signed_in.get(f"{WANTS}?q=t:nonsense").text


@pytest.mark.parametrize("kind", ["wants", "missing"])
def test_a_downloaded_list_of_what_is_lacking_is_never_read_as_owned(signed_in, owner, read, kind):
    lists.want_more(owner, "plum", 2)
    text = signed_in.get(f"/collection/lists/{kind}/?text=1&q=id:plum").text
    assert "x Paper Plum" in text
    assert not [outcome for outcome in read(f"Foam Mallet\n{text}").outcomes if outcome.card == "plum"]

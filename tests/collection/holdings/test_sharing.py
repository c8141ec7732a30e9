"""What other people can and cannot see of a collection."""

from decimal import Decimal

import pytest

from collection.holdings import browsing, changes, lists, places, sharing
from collection.holdings.copies import Copies
from collection.holdings.models import Holding

pytestmark = pytest.mark.usefixtures("small_list")


@pytest.fixture
def box(owner, small_list):
    box = places.make_place(owner, "Secret box")
    private = Copies("plum", place_id=box.pk, notes="Secret note", tags="Secret tag", price=Decimal("77.77"))
    changes.add(owner, [(private, 2), (Copies("mallet", for_trade=True), 1)])
    lists.want_more(owner, "teahouse", 1)
    return box


def test_a_link_shows_cards_and_counts_to_a_stranger_until_it_is_revoked(box, api, client):
    share = api.post("/api/v1/shares/", {"shows": "collection"}).json()
    page = f"/shared/{share['token']}/"
    paths = [page, f"{page}?text", f"/api/v1{page}"]
    assert share["url"].endswith(page)
    for path in paths:
        text = client.get(path).text
        assert "Paper Plum" in text and "Secret" not in text and "77.77" not in text
    assert client.post(page).status_code == 405
    assert [client.get(f"{page}{card}.jpg").status_code for card in ("plum", "jab")] == [200, 404]
    api.delete(f"/api/v1/shares/{share['id']}/")
    assert {client.get(path).status_code for path in [*paths, f"{page}plum.jpg"]} == {404}


def test_a_trading_link_shows_only_what_is_offered_and_wanted(box, owner, client):
    shown = client.get(f"/api/v1/shared/{sharing.share(owner, 'trades').token}/").json()
    titled = {part["title"]: [line["card"] for line in part["cards"]] for part in shown}
    assert titled == {"For trade": ["mallet"], "Wanted": ["teahouse"]}


@pytest.mark.slow
def test_one_link_too_many_is_refused(api):
    answers = [api.post("/api/v1/shares/").status_code for _ in range(sharing.MAX_SHARES + 1)]
    assert answers[-2:] == [201, 409]


@pytest.mark.slow
def test_another_member_sees_nothing_and_changes_nothing(box, owner, other_api, other_signed_in, described):
    before, held = described(), Holding.objects.get(card="plum").pk
    change, share = browsing.history(owner).first().pk, sharing.share(owner, "collection").pk
    for things in ("holdings", "places", "changes", "shares", "collection/lists/wants", "collection/lists/trades"):
        assert other_api.get(f"/api/v1/{things}/?place={box.pk}").json()["count"] == 0
    for page in ("", "copies/", "places/", "history/", "cards/plum/", "add/"):
        assert "Secret" not in other_signed_in.get(f"/collection/{page}").text

    by_api = {
        "get": [f"holdings/{held}", f"holdings/{held}/scans/front", f"places/{box.pk}", f"changes/{change}/entries"],
        "patch": [f"holdings/{held}", f"places/{box.pk}"],
        "delete": [f"holdings/{held}", f"places/{box.pk}", f"shares/{share}"],
        "post": [f"changes/{change}/undo", f"changes/{change}/redo"],
    }
    by_page = {
        "get": [f"copies/{held}", f"places/{box.pk}", f"history/{change}"],
        "post": [f"copies/{held}/remove", f"places/{box.pk}/remove", f"history/{change}/undo", f"share/{share}/revoke"],
    }
    for client, start, requests in ((other_api, "/api/v1", by_api), (other_signed_in, "/collection", by_page)):
        for method, paths in requests.items():
            assert [getattr(client, method)(f"{start}/{path}/").status_code for path in paths] == [404] * len(paths)
    assert other_api.post("/api/v1/holdings/bulk/", {"holdings": [held], "action": "remove"}).status_code == 409
    assert other_api.post("/api/v1/holdings/", {"card": "plum", "place": box.pk}).status_code == 400
    other_signed_in.post("/collection/copies/change/", {"holding": held, "action": "remove"})
    assert described() == before


@pytest.mark.parametrize(
    ("host", "reachable", "only_here"),
    [
        ("127.0.0.1:8000", "", True),
        ("localhost", "", True),
        ("[::1]", "", True),
        ("localhost", "http://10.0.0.2", False),
    ],
)
def test_a_link_that_only_this_computer_can_open_says_so(owner, signed_in, api, settings, host, reachable, only_here):
    settings.REACHABLE_URL, settings.ALLOWED_HOSTS = reachable, ["*"]
    assert api.post("/api/v1/shares/", headers={"Host": host}).json()["only_here"] == only_here
    assert ("this computer only" in signed_in.get("/collection/share/", headers={"Host": host}).text) == only_here

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.card_lists import picture

pytestmark = pytest.mark.usefixtures("awkward_list")
API = "/api/v1/"


def listed(api, path, *fields):
    return [tuple(row[field] for field in fields) for row in api.get(API + path).json()["results"]]


def test_copies_are_added_with_details_split_and_removed(api, owned):
    binder = api.post(API + "places/", {"name": "Red", "kind": "binder"}).json()["id"]
    details = {"card": "plum", "quantity": 3, "place": binder, "tags": ["b", "a"], "price": "1.50", "notes": "Hm"}
    held = api.post(API + "holdings/", details).json()["holding"]
    assert held == held | details | {"tags": ["a", "b"], "whereabouts": "Red, page 1, pocket 1", "has_front": False}

    graded = api.patch(f"{API}holdings/{held['id']}/", {"condition": "mint", "only": 1}).json()["holding"]
    assert listed(api, "holdings/", "quantity", "condition", "notes") == [(2, "", "Hm"), (1, "mint", "Hm")]
    assert api.patch(f"{API}holdings/{graded['id']}/", {"quantity": 5}).json()["holding"]["id"] == graded["id"]
    assert listed(api, "places/", "name", "copies") == [("Red", 7)]

    change = api.delete(f"{API}holdings/{held['id']}/").json()["id"]
    assert listed(api, f"changes/{change}/entries/", "copies") == [(-2,)] and owned() == {"plum": 5}
    assert api.post(f"{API}changes/{change}/undo/").json()["state"] == "undone" and owned() == {"plum": 7}
    assert api.post(f"{API}changes/{change}/redo/").json()["state"] == "done" and owned() == {"plum": 5}


@pytest.mark.slow
def test_holdings_are_filtered_and_changed_in_bulk(api, own_copies):
    own_copies(plum=1, mallet=2, mika=1)
    box = api.post(API + "places/", {"name": "Attic"}).json()["id"]

    def bulk(query, **order):
        ids = [pk for (pk,) in listed(api, f"holdings/?{query}", "id")]
        assert api.post(API + "holdings/bulk/", {"holdings": ids, **order}).status_code == 200

    bulk("q=-t:character", action="move", place=box, divider="Things")
    bulk("card=plum", action="tag", tags=["old"])
    bulk("place=0", action="remove")
    assert listed(api, "holdings/", "card", "whereabouts") == [("mallet", "Attic, Things"), ("plum", "Attic, Things")]
    assert listed(api, "holdings/?tag=old", "card") == [("plum",)] and not listed(api, "holdings/?tag=ol", "card")
    assert api.patch(f"{API}places/{box}/", {"name": "Loft"}).json()["name"] == "Loft"
    api.delete(f"{API}places/{box}/")
    assert listed(api, "holdings/", "place") == [(None,), (None,)]


def test_a_scan_is_kept_with_its_copies_and_taken_off_again(api):
    def put(data):
        return api.put(url + "scans/back/", {"picture": SimpleUploadedFile("a.png", data)}, format="multipart")

    url = f"{API}holdings/{api.post(API + 'holdings/', {'card': 'plum'}).json()['holding']['id']}/"
    assert put(b"no picture").status_code == 400
    url = f"{API}holdings/{put(picture(kind='PNG')).json()['holding']['id']}/"
    assert api.get(url + "scans/back/").getvalue().startswith(b"\xff\xd8")
    assert api.get(url + "scans/front/").status_code == 404
    assert api.delete(url + "scans/back/").json()["holding"]["has_back"] is False


def test_bad_requests_name_their_cause_and_change_nothing(api, owned):
    for path, body, status, cause in [
        ("holdings/", {"card": "nope"}, 400, "no such card"),
        ("holdings/", {"card": "plum", "place": 10**30}, 400, "place"),
        ("holdings/", {"card": "plum", "tags": ["a" * 300, "b" * 300]}, 409, "500 characters"),
        ("holdings/step/", {"card": "plum", "by": -1}, 409, "no copies"),
        ("holdings/step/", {"card": "plum", "by": 0}, 409, "change nothing"),
        ("holdings/bulk/", {"holdings": [99], "action": "remove"}, 409, "moved or removed"),
        ("holdings/bulk/", {"holdings": [1] * 10_001, "action": "remove"}, 400, "10000"),
        ("holdings/own-set/", {"set": "Nine"}, 409, "no such set"),
        ("places/", {"name": "Red", "pockets": 37}, 400, "pockets"),
    ]:
        answer = api.post(API + path, body)
        assert (answer.status_code, cause in answer.text) == (status, True), answer.text
    assert api.get(API + "holdings/?q=atk>lots").status_code == 400
    assert not owned() and not listed(api, "changes/", "id")


def test_the_dashboard_counts_completion_spares_and_money(api, own_copies):
    own_copies(pochi=5, plums=1)
    api.post(API + "holdings/", {"card": "card033", "quantity": 2, "price": "1.25"})
    figures = api.get(API + "collection/dashboard/").json()
    assert figures["overall"] == {"key": "All cards", "cards": 19, "owned": 3, "copies": 8, "percent": 15}
    assert [(part["key"], part["percent"]) for part in figures["sets"]] == [
        *(("Set_Zero", 0), ("Set_One", 100), ("Set_Two", 50))
    ]
    assert [(part["key"], part["owned"]) for part in figures["rarities"]][-2:] == [("Rare", 1), ("Ultra Rare", 1)]
    assert (figures["spares"], figures["paid"]) == (2, "2.50")
    assert len(listed(api, "collection/lists/missing/", "card")) == 16


def test_spares_follow_the_keep_count_and_can_all_be_offered(api, own_copies):
    own_copies(plum=5, mallet=2, jab=1)
    api.put(API + "collection/keep/", {"keep": 1})
    assert [api.post(API + "holdings/offer-spares/").status_code for _ in range(2)] == [200, 409]
    for kind in ("spares", "trades"):
        assert listed(api, f"collection/lists/{kind}/", "card", "quantity") == [("mallet", 1), ("plum", 4)]


def test_a_card_leaves_the_want_list_when_it_is_found(api, own_copies):
    own_copies(plum=1, pochi=1)
    api.post(API + "collection/want/", {"card": "plum", "quantity": 2})
    assert api.post(API + "collection/want-missing/", {"set": "Set_One"}).json() == {"added": 1}
    assert api.post(API + "holdings/step/", {"card": "plum", "by": 1}).json()["owned"] == 2
    assert listed(api, "collection/lists/wants/", "card", "quantity") == [("plums", 1), ("plum", 1)]
    api.post(API + "holdings/own-set/", {"set": "Set_One"})
    assert listed(api, "collection/lists/wants/", "card") == [("plum",)]


def test_demo_cards_are_counted_apart_from_real_ones(api, demo_cards, own_copies):
    own_copies(plum=1, demo001=4)
    copies = [api.get(f"{API}collection/dashboard/{query}").json()["overall"]["copies"] for query in ("", "?demo=true")]
    assert copies == [1, 4]
    assert [row["card"] for row in api.get(API + "collection/export/?format=json").json()] == ["plum"]

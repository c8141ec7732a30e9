import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collection.catalogue.entries import catalogue_for
from collection.holdings import browsing, changes, lists, places, sharing, sorting_out
from collection.holdings.copies import Copies
from collection.holdings.models import Holding
from collection.imports import uploads
from tests.support.card_lists import picture

pytestmark = pytest.mark.usefixtures("awkward_list")
PAGES = [
    *(f"/collection/{page}" for page in ("", "add/", "copies/", "checklist/", "checklist/print/", "places/")),
    *(f"/collection/{page}" for page in ("history/", "share/", "compare/", "cards/plum/", "cards/plum/new/")),
    *(f"/collection/lists/{kind}/" for kind in ("missing", "spares", "wants", "trades")),
    "/import/",
]
ROUTES = ["holdings", "places", "changes", "shares", "imports", "collection/dashboard", "collection/lists/owned"]


def test_every_page_opens_on_an_empty_collection_and_with_nonsense_in_its_address(signed_in):
    nonsense = "?page=²&place=x&set=no&q=(&sort=no&tag=,&only=no&next=//elsewhere"
    for path in PAGES:
        assert [signed_in.get(path + query).status_code for query in ("", nonsense)] == [200, 200], path


def test_list_pages_run_as_many_queries_for_many_rows_as_for_few(owner, signed_in):
    binder, box = places.make_place(owner, "Red", "binder"), places.make_place(owner, "Attic")
    paths = [*PAGES, binder.get_absolute_url(), box.get_absolute_url(), "/collection/export/"]
    paths += [f"/api/v1/{route}/" for route in ROUTES]

    def queries_with(cards):
        for card in cards:
            for place in (binder, box, places.make_place(owner, card)):
                sorting_out.add_in_order(owner, Copies("plum", tags=card), 1, place)
                sorting_out.add_in_order(owner, Copies(card, tags=card, for_trade=True), 5, place, "rapid")
            lists.want_more(owner, card, 1)
            share, upload = (
                sharing.share(owner, "collection"),
                uploads.receive(owner, "", "\nTaro\n".join(cards).encode()),
            )
        change = changes.add(owner, [(Copies(card, place_id=box.pk), 1) for card in cards])
        latest = [share.get_absolute_url(), upload.get_absolute_url(), f"/collection/history/{change.pk}/"]
        counted = []
        for path in [*paths, *latest, f"/api/v1/changes/{change.pk}/entries/"]:
            with CaptureQueriesContext(connection) as queries:
                assert signed_in.get(path).status_code == 200
            counted.append(len(queries))
        return counted

    first, *rest = catalogue_for(owner)
    signed_in.get("/collection/")
    assert queries_with([first]) == queries_with(rest[:9])


def test_a_holding_is_added_with_a_scan_and_its_text_stays_text(signed_in):
    scan = SimpleUploadedFile("front.jpg", picture())
    signed_in.post("/collection/cards/plum/new/", {"quantity": 2, "notes": "<b>bent</b>", "front": scan})
    held = Holding.objects.get()
    assert signed_in.get(f"/collection/copies/{held.pk}/front.jpg")["Content-Type"] == "image/jpeg"
    assert "&lt;b&gt;bent" in signed_in.get("/collection/copies/").text

    page = signed_in.post(held.get_absolute_url(), {"quantity": 2, "condition": "mint", "only": 1}, follow=True)
    assert "Changed 1 × Paper Plum." in page.text
    assert sorted(Holding.objects.values_list("condition", "front")) == [("", held.front), ("mint", held.front)]


def test_a_bulk_change_can_take_everything_that_a_search_matches(signed_in, own_copies, owned, owner):
    own_copies(mika=1, rin=2, plum=3)
    signed_in.post("/collection/copies/change/?q=t:character", {"everything": "on", "action": "remove"})
    assert owned() == {"plum": 3}
    signed_in.post(f"/collection/history/{browsing.history(owner).first().pk}/undo/")
    assert owned() == {"mika": 1, "rin": 2, "plum": 3}


def test_a_binder_shows_the_two_pages_that_face_each_other(signed_in, owner):
    binder = places.make_place(owner, "Red", "binder")
    changes.add(owner, [(Copies(card, "", binder.pk, page, 5), 1) for card, page in (("plum", 1), ("mallet", 4))])
    page = signed_in.get(binder.get_absolute_url(), {"page": 3}).text
    assert "Foam Mallet" in page and "Paper Plum" not in page and page.count("Empty pocket") == 17


def test_a_box_opens_at_a_divider(signed_in, owner):
    box = places.make_place(owner, "Attic")
    changes.add(owner, [(Copies(card, "", box.pk, divider=tab), 2) for card, tab in (("plum", "A"), ("mallet", ""))])
    page = signed_in.get(box.get_absolute_url(), {"divider": "A"}).text
    assert "Paper Plum" in page and "Foam Mallet" not in page and "At the front · 2" in page


def test_the_printable_checklist_can_leave_out_what_is_owned(signed_in, own_copies):
    own_copies(plums=1)
    page = signed_in.get("/collection/checklist/print/?set=Set_One&only=missing").text
    assert "Pochi" in page and "2 Paper Plums" not in page and "Teahouse" not in page

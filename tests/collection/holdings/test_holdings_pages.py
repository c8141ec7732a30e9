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


@pytest.mark.slow
def test_every_page_opens_on_an_empty_collection_and_with_nonsense_in_its_address(signed_in):
    nonsense = "?page=²&place=x&set=no&q=(&sort=no&tag=,&only=no&next=//elsewhere"
    for path in PAGES:
        assert [signed_in.get(path + query).status_code for query in ("", nonsense)] == [200, 200], path


@pytest.mark.slow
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


def test_copies_edited_into_a_binder_take_its_next_pocket(signed_in, api, owner, own_copies):
    red, blue = (places.make_place(owner, name, "binder") for name in ("Red", "Blue"))
    sorting_out.add_in_order(owner, Copies("mallet"), 1, red)
    own_copies(plum=2)
    signed_in.post(Holding.objects.get(card="plum").get_absolute_url(), {"quantity": 2, "place": red.pk})
    held = Holding.objects.get(card="plum")
    assert held.whereabouts == "Red, page 1, pocket 2"
    moved = api.patch(f"/api/v1/holdings/{held.pk}/", {"place": blue.pk}).json()
    assert moved["holding"]["whereabouts"] == "Blue, page 1, pocket 1"


def test_a_new_number_of_copies_is_not_lost_beside_changing_only_some(signed_in, own_copies, owned):
    own_copies(plum=3)
    page = signed_in.post(Holding.objects.get().get_absolute_url(), {"quantity": 5, "condition": "mint", "only": 1})
    assert "not both at once" in page.text and owned() == {"plum": 3}


def test_making_a_place_is_not_called_undone_while_it_has_cards(signed_in, owner):
    box = places.make_place(owner, "Attic")
    made = browsing.history(owner).get()
    sorting_out.add_in_order(owner, Copies("plum"), 1, box)
    assert "That place has cards in it" in signed_in.post(f"/collection/history/{made.pk}/undo/", follow=True).text
    assert browsing.history(owner).get(pk=made.pk).state == "done"


def test_lately_added_follows_new_copies_and_not_moves(signed_in, owner, own_copies):
    for card in ("plum", "mallet", "mika", "mallet"):
        own_copies(**{card: 1})
    changes.move(owner, changes.whole(Holding.objects.filter(card="plum")), places.make_place(owner, "Attic"))
    assert [card.id for card, _ in signed_in.get("/collection/").context["newest"]] == ["mallet", "mika", "plum"]


def test_a_move_is_one_row_of_its_change(signed_in, owner, own_copies):
    own_copies(plum=2)
    change = changes.move(owner, changes.whole(Holding.objects.all()), places.make_place(owner, "Attic"))
    [(entry, before, _)] = signed_in.get(f"/collection/history/{change.pk}/").context["rows"]
    assert (entry.copies, before.whereabouts, entry.holding.whereabouts) == (2, "", "Attic")


def test_wanting_every_missing_card_can_be_taken_back_by_set_or_whole(signed_in, api):
    def wanted_sets():
        return {line["set"] for line in api.get("/api/v1/collection/lists/wants/").json()["results"]}

    signed_in.post("/collection/want/missing/")
    before = wanted_sets()
    signed_in.post("/collection/want/clear/", {"set": "Set_Two"})
    assert before - wanted_sets() == {"Set_Two"}
    assert api.post("/api/v1/collection/clear-wants/").json()["removed"] > 0 and not wanted_sets()

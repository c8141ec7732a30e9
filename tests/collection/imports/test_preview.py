"""Uploading, previewing, settling and applying a list, by API and by page."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from collection.holdings import lists
from collection.holdings.copies import Copies
from collection.holdings.scope import scope_of
from collection.imports.models import Import
from collection.imports.uploads import READ_AT_ONCE

pytestmark = pytest.mark.usefixtures("awkward_list")
DOUBTFUL = "2 Paper Plum\nTaro\n3 Foam Malet\n-1 Teahouse\n"


def upload(api, text):
    answer = api.post("/api/v1/imports/", {"file": SimpleUploadedFile("box.csv", text.encode())}, format="multipart")
    assert answer.status_code == 201, answer.json()
    return f"/api/v1/imports/{answer.json()['id']}/"


def test_doubtful_rows_are_settled_from_suggestions_then_imported_by_a_job_and_undone(api, run_jobs, owned):
    url = upload(api, DOUBTFUL)
    rows = api.get(url + "rows/?show=problems").json()["results"]
    assert [(row["index"], row["suggestions"]) for row in rows] == [
        (1, ["card032", "card033"]),
        (2, ["mallet"]),
        (3, []),
    ]
    assert api.post(url + "apply/").status_code == 409

    choices = [{"index": 1, "card": "card033"}, {"index": 2, "card": "mallet"}, {"index": 3, "card": ""}]
    assert api.post(url + "settle/", {"rows": choices}).json()["preview"]["tally"]["copies"] == 6
    assert api.post(url + "apply/").status_code == 202
    assert api.post(url + "apply/").status_code == 409
    assert not owned()
    [job] = run_jobs()
    assert owned() == {"plum": 2, "card033": 1, "mallet": 3}
    assert api.post(url + "apply/").status_code == api.delete(url).status_code == 409

    api.post(f"/api/v1/changes/{job.result['change']}/undo/")
    assert not owned() and api.get(url).json()["state"] == "undone"


def test_columns_can_be_mapped_and_a_mapping_that_cannot_work_is_refused(api, run_jobs, owned, own_copies):
    own_copies(teahouse=1)
    url = upload(api, "Card,Ann,Ben\nPaper Plum,2,4\nFoam Mallet,1,3")
    assert "Ann or Ben" in api.get(url).json()["preview"]["question"]
    for columns in ({"Cat": "quantity"}, {"Ann": "colour"}, {"Ann": "quantity", "Ben": "quantity"}):
        assert api.put(url + "columns/", {"columns": columns}).status_code == 400
    preview = api.put(url + "columns/", {"columns": {"Ben": "quantity"}}).json()["preview"]
    assert [column["field"] for column in preview["columns"]] == ["name", "", "quantity"]
    api.post(url + "apply/", {"replace": True})
    run_jobs()
    assert owned() == {"plum": 4, "mallet": 3}


@pytest.mark.slow
def test_a_large_file_is_read_by_a_job(api, run_jobs, owned):
    rows = READ_AT_ONCE // 8
    url = upload(api, "Teahouse\n" * rows + "Taro")
    assert api.get(url).json()["preview"] is None and api.get(url + "rows/").status_code == 409
    run_jobs()
    assert api.get(url).json()["preview"]["tally"]["ambiguous"] == 1
    api.post(url + "apply/", {"skip_unmatched": True})
    [job] = run_jobs()
    assert job.done == job.total > 0 and owned() == {"teahouse": rows}


def test_one_file_applied_twice_at_once_is_imported_once(api, run_jobs, owned):
    for url in [upload(api, "Teahouse"), upload(api, "Teahouse")]:
        assert api.post(url + "apply/").status_code == 202
    assert [job.state for job in run_jobs()] == ["done", "failed"]
    assert owned() == {"teahouse": 1}


def test_an_unreadable_upload_is_refused_and_a_discarded_one_leaves_no_file(api, signed_in, data_folder):
    assert "a PDF" in api.post("/api/v1/imports/", {"text": "%PDF-1.4"}).json()["detail"]
    assert "This file is empty" in signed_in.post("/import/", {"file": SimpleUploadedFile("a.csv", b"")}).text
    assert api.delete(upload(api, "Teahouse")).status_code == 204
    assert not Import.objects.exists() and not [path for path in data_folder.rglob("*") if path.is_file()]


def test_the_page_settles_a_misspelling_everywhere_but_namesakes_one_by_one(signed_in):
    url = signed_in.post("/import/", {"text": "Foam Malet\nTaro\n2 FOAM MALET\nTaro"}).url
    signed_in.post(url + "rows/0/", {"card": "mallet"})
    signed_in.post(url + "rows/1/", {"card": "card033"})
    assert Import.objects.get().choices == {"0": "mallet", "2": "mallet", "1": "card033"}


def test_the_page_shows_a_rows_text_as_text(signed_in):
    page = signed_in.post("/import/", {"text": "Teahouse\n2 <script>x</script>"}, follow=True).text
    assert "&lt;script&gt;x" in page and "<script>x" not in page


def test_another_member_can_neither_see_nor_touch_an_import(api, other_api, other_signed_in):
    url = upload(api, DOUBTFUL)
    page = url.replace("/api/v1/imports", "/import")
    answers = [
        *(other_api.get(url + part) for part in ("", "rows/")),
        *(other_api.post(url + part) for part in ("settle/", "apply/")),
        *(other_api.put(url + "columns/"), other_api.delete(url), other_signed_in.get(page)),
        *(other_signed_in.post(page + part) for part in ("columns/", "rows/1/", "apply/", "discard/")),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert other_api.get("/api/v1/imports/").json()["count"] == 0


def test_settling_the_last_row_leads_back_to_the_button(signed_in):
    path = signed_in.post("/import/", {"text": "Taro\nTeahuose"}).url
    answers = [(0, "card033"), (1, "teahouse")]
    led = [signed_in.post(f"{path}rows/{at}/", {"card": card, "next": f"{path}#rows"}).url for at, card in answers]
    assert led == [f"{path}#rows", path]


def test_wanted_cards_are_offered_to_the_want_list_before_or_after_the_import(signed_in, owner, run_jobs, owned):
    path = signed_in.post("/import/", {"text": "Name,Have,Want\nPaper Plum,2,1\nTeahouse,,3"}).url
    assert "Put them on my want list" in signed_in.get(path).text
    signed_in.post(path + "wants/")
    signed_in.post(path + "apply/")
    run_jobs()
    signed_in.post(path + "wants/")
    assert owned() == {"plum": 2} and "On your want list" in signed_in.get(path).text
    assert {card.id: count for card, count in lists.wants(scope_of(owner))} == {"plum": 1, "teahouse": 3}


def test_a_list_of_wants_alone_is_refused_unless_they_are_asked_for(import_text, owner, owned):
    with pytest.raises(CommandError, match=r"(?s)under “Wish list”.*--wants"):
        import_text("Wish list\n2 Teahouse")
    import_text("Wish list\n2 Teahouse", "--wants")
    assert not owned() and [(card.id, count) for card, count in lists.wants(scope_of(owner))] == [("teahouse", 2)]


def test_settled_rows_stand_until_another_column_names_the_cards(api):
    url = upload(api, "Card,Qty,Mine,Other\nTaro,2,old,Teahuose\nPaper Plum,1,new,Paper Plum")
    api.post(url + "settle/", {"rows": [{"index": 0, "card": "card033"}]})
    kept = api.put(url + "columns/", {"columns": {"Card": "name", "Mine": "notes"}}).json()["preview"]["tally"]
    assert (kept["ambiguous"], kept["copies"]) == (0, 3)
    assert api.put(url + "columns/", {"columns": {"Other": "name"}}).json()["preview"]["tally"]["unmatched"] == 1


def test_a_bad_quantity_is_corrected_in_place_and_the_row_keeps_its_details(signed_in, run_jobs, described):
    path = signed_in.post("/import/", {"text": "Name,Qty,Notes,Trade\nTeahouse,lots,bent,yes\nTaro,2?,,"}).url
    assert signed_in.get(path).text.count('name="quantity"') == 2
    assert "not a whole number" in signed_in.post(path + "rows/0/quantity/", {"quantity": "1.5"}, follow=True).text
    for index, quantity in [(0, 9), (0, 4), (1, 2)]:
        signed_in.post(f"{path}rows/{index}/quantity/", {"quantity": quantity})
    signed_in.post(path + "rows/1/", {"card": "card033"})
    signed_in.post(path + "apply/")
    run_jobs()
    assert described() == {(Copies("teahouse", notes="bent", for_trade=True), 4), (Copies("card033"), 2)}


def test_the_api_corrects_only_a_quantity_that_could_not_be_read(api):
    url = upload(api, DOUBTFUL)
    assert api.post(url + "settle/", {"rows": [{"index": 0, "quantity": 5}]}).status_code == 409
    assert api.post(url + "settle/", {"rows": [{"index": 3, "quantity": 5}]}).json()["preview"]["tally"]["copies"] == 7
    assert api.post(url + "settle/", {"rows": [{"index": 3, "card": None}]}).json()["preview"]["tally"]["copies"] == 2


def test_replacing_says_how_many_copies_go_and_takes_no_more_than_it_said(signed_in, own_copies, run_jobs, owned):
    own_copies(plum=5, teahouse=4)
    path = signed_in.post("/import/", {"text": "2 Paper Plum"}).url
    assert "Replacing removes 7 copies" in signed_in.get(path).text
    own_copies(mallet=1)
    refused = signed_in.post(path + "apply/", {"mode": "replace", "removing": 7}, follow=True).text
    assert "Replacing removes 8 copies" in refused and not run_jobs() and owned()["mallet"] == 1


def test_a_pocket_that_another_card_has_is_announced(signed_in, import_text, run_jobs, described):
    header = "Name,Binder,Page,Pocket\n"
    assert "two cards share it" in import_text(header + "Paper Plum,Red,1,1\nSky Moped,Red,1,2\nTurbo 3000,Red,1,2")
    path = signed_in.post("/import/", {"text": header + "Foam Mallet,Red,1,1\nPaper Plum,Red,1,1"}).url
    assert "pocket 1 holds Paper Plum, so Foam Mallet has no pocket yet" in signed_in.get(path).text
    signed_in.post(path + "apply/")
    run_jobs()
    assert "1 named a pocket that another card has" in signed_in.get(path).text
    pocketed = {copies.card_id: (copies.page, copies.pocket, count) for copies, count in described()}
    assert (pocketed["mallet"], pocketed["plum"]) == ((1, None, 1), (1, 1, 2))

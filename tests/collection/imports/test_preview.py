"""Uploading, previewing, settling and applying a list, by API and by page."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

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


def test_a_friends_list_shows_what_each_has_that_the_other_lacks(api, signed_in, own_copies, owned):
    own_copies(plum=1, mallet=5)
    theirs = {"text": "Paper Plum\n2 Teahouse\nTaro"}
    compared = api.post("/api/v1/collection/compare/", theirs).json()
    sides = [[(line["card"], line["quantity"]) for line in compared[side]] for side in ("only_theirs", "only_yours")]
    assert sides == [[("teahouse", 2)], [("mallet", 5)]]
    assert compared["in_common"] == 1 and "Taro" in compared["unread"][0]
    page = signed_in.post("/collection/compare/", theirs).text
    assert "2x Teahouse" in page and "2 to spare" in page
    assert owned() == {"plum": 1, "mallet": 5}


def test_a_friends_list_is_not_compared_in_part_and_its_typos_get_suggestions(api):
    two_lists = {"text": "Mine\tHers\nPaper Plum\tFoam Mallet\nFoam Mallet\tTurbo 3000\n"}
    refused = api.post("/api/v1/collection/compare/", two_lists)
    assert refused.status_code == 400 and "hold card names" in refused.json()["detail"]
    [unread] = api.post("/api/v1/collection/compare/", {"text": "2 Teahuose"}).json()["unread"]
    assert "Did you mean Teahouse" in unread


def test_settling_the_last_row_leads_back_to_the_button(signed_in):
    path = signed_in.post("/import/", {"text": "Taro\nTeahuose"}).url
    answers = [(0, "card033"), (1, "teahouse")]
    led = [signed_in.post(f"{path}rows/{at}/", {"card": card, "next": f"{path}#rows"}).url for at, card in answers]
    assert led == [f"{path}#rows", path]

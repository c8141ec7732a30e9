import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.catalogue.models import Card
from collection.jobs.models import Job
from tests.support.card_lists import ROWS, plugin_files, zipped


def upload(data=None):
    return {"file": SimpleUploadedFile("plugin.zip", zipped(plugin_files(ROWS[:3])) if data is None else data)}


def test_an_uploaded_zip_loads_as_a_job_with_progress(signed_in, run_jobs):
    assert "<progress" in signed_in.post("/catalogue/upload/", upload(), follow=True).text
    run_jobs()
    job = Job.objects.get(task__endswith="load_upload")
    assert (job.state, job.done, job.total, Card.objects.count()) == ("done", 3, 3, 3)


def test_once_the_list_is_in_the_page_leads_on_to_the_collection(signed_in, run_jobs):
    folded = "<summary>Load a list again"
    before = signed_in.post("/catalogue/upload/", upload(), follow=True).text
    run_jobs()
    after = signed_in.get("/welcome/").text
    assert [(words in before, words in after) for words in ("Add my cards", folded)] == [(False, True)] * 2
    assert folded not in signed_in.post("/catalogue/upload/", upload(b"hello")).text


def test_a_bad_file_is_refused_at_once_and_not_kept(signed_in, api, settings):
    assert "not a card list" in signed_in.post("/catalogue/upload/", upload(b"hello")).text
    assert "Choose a zip" in signed_in.post("/catalogue/upload/").text
    assert api.post("/api/v1/catalogue/upload/", upload(b"hello"), format="multipart").status_code == 400
    assert not Job.objects.exists()
    assert not list(settings.CACHE_DIR.glob("card-lists/*"))


def test_the_next_upload_clears_the_last_one_away(api, run_jobs, settings):
    for _ in range(2):
        assert api.post("/api/v1/catalogue/upload/", upload(), format="multipart").status_code == 202
        run_jobs()
    assert len(list(settings.CACHE_DIR.glob("card-lists/*"))) == 1


@pytest.mark.parametrize("action", ["upload", "download"])
def test_only_the_sites_owner_loads_a_list(action, other_signed_in, other_api):
    assert other_signed_in.post(f"/catalogue/{action}/", upload()).status_code == 403
    assert other_api.post(f"/api/v1/catalogue/{action}/", upload(), format="multipart").status_code == 403
    assert not Job.objects.exists()

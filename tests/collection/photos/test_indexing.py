import pytest

from collection.catalogue.editing import add_card, delete_card
from collection.catalogue.faces import path_of
from collection.catalogue.models import Card
from collection.catalogue.signals import faces_changed
from collection.jobs import worker
from collection.jobs.models import Job
from collection.photos import gallery
from collection.photos.checkup import check_up
from collection.photos.indexing import current_index
from tests.support.card_photos import face_of


def pictures_read():
    counts = []
    current_index(lambda done, total: counts.append(done))
    return len(counts)


def test_the_index_is_built_once_and_then_only_extended(owner, few_cards):
    assert (pictures_read(), pictures_read()) == (9, 0)
    card = add_card(owner, {"name": "Promo", "type": "Item"}, face=face_of("demo007"))
    assert (pictures_read(), len(current_index().keys)) == (1, 10)
    delete_card(owner, card.pk)
    assert (pictures_read(), len(current_index().keys)) == (0, 9)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-500], lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:]],
    ids=["emptied", "cut off", "one bit flipped"],
)
def test_a_damaged_index_is_rebuilt(few_cards, damage):
    current_index()
    gallery.index_file().write_bytes(damage(gallery.index_file().read_bytes()))
    assert pictures_read() == 9


def test_doctor_rebuilds_a_damaged_index_and_says_so(few_cards):
    current_index()
    gallery.index_file().write_bytes(b"rubbish")
    assert [finding.state for _ in range(2) for finding in check_up()] == ["repaired", "ok"]


def test_missing_and_unreadable_scans_do_not_spoil_the_rest(few_cards, read_photo):
    missing, unreadable = (path_of(card.scan.name) for card in Card.objects.filter(pk__in=few_cards[1:3]))
    missing.unlink()
    unreadable.write_bytes(b"rubbish")
    assert read_photo(few_cards[:1], columns=1)["progress"] == "sure"


def test_preparing_is_one_job_with_progress_until_the_index_is_up_to_date(api, few_cards, run_jobs):
    first, second = (api.post("/api/v1/photos/prepare/") for _ in range(2))
    assert (first.status_code, first.json()["id"]) == (202, second.json()["id"])
    (job,) = run_jobs()
    assert (job.done, job.total) == (9, 9)
    assert api.post("/api/v1/photos/prepare/").status_code == 204


@pytest.mark.parametrize("running", [True, False])
def test_loading_a_list_starts_the_index_when_a_worker_runs(owner, few_cards, monkeypatch, running):
    monkeypatch.setattr(worker, "is_running", lambda: running)
    faces_changed.send(None, member=owner)
    assert Job.objects.count() == running


def test_the_web_process_never_loads_opencv(install):
    code = """
import sys
from django.test import Client
from collection import shelf
import config.asgi, collection.photos.snapshots
browser = Client()
browser.force_login(first_owner())
assert browser.get("/photos/").status_code == 200
assert browser.post("/api/v1/photos/prepare/").status_code == 204
assert not {"cv2", "collection.recognition"} & set(sys.modules)
"""
    install("none").python(code)

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.holdings import lists
from collection.holdings.models import Holding
from collection.holdings.places import make_place
from collection.jobs import queue
from collection.jobs.models import Job
from collection.photos import indexing, snapshots, tickets
from tests.support.card_photos import corners_at, photo_of


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(snapshots, "ANSWER_WAIT", 0)


def send(api, route, card="demo001", **fields):
    frame = SimpleUploadedFile("frame.jpg", fields.pop("frame", None) or photo_of([card], 1, degrees=0))
    return api.post(f"/api/v1/stack/{route}/", {"frame": frame, "card": card, **fields}, format="multipart")


def add(api, card="demo001", corners=None, **fields):
    return send(api, "copies", card, corners=json.dumps(corners or corners_at(0)), **fields)


def test_a_frame_is_answered_once_to_its_sender_and_nothing_of_it_stays(api, other, few_cards):
    indexing.current_index()
    ticket = send(api, "frames").json()["ticket"]
    assert Job.objects.get().lane == "urgent"
    queue.run_task(Job.objects.get())
    assert snapshots.frame_answer(other, ticket) is None
    [seen] = api.get(f"/api/v1/stack/frames/{ticket}/").json()["cards"]
    assert (seen["card"]["id"], seen["sure"], seen["card"]["need"]) == ("demo001", True, {"mark": "new", "owned": 0})
    assert (Job.objects.count(), list(tickets.folder().iterdir())) == (0, [])
    assert api.get(f"/api/v1/stack/frames/{ticket}/").status_code == 404


def test_no_frame_is_taken_in_until_the_faces_are_learnt(api, few_cards):
    answers = [send(api, "frames").json() for _ in range(2)]
    assert [(answer["ticket"], "Learning" in answer["message"]) for answer in answers] == [("", True)] * 2
    assert [job.lane for job in Job.objects.all()] == ["quick"]


def test_copies_are_marked_and_fill_a_binder_in_order(api, owner, few_cards):
    binder = make_place(owner, "Album", "binder", 4)
    lists.set_wants(owner, {"demo002": 1})
    answers = [add(api, card, place=binder.pk).json() for card in ["demo001"] * 4 + ["demo002"] * 2]
    assert [answer["need"]["mark"] for answer in answers] == ["new", "kept", "kept", "spare", "wanted", "kept"]
    assert [answer["whereabouts"] for answer in answers[3:5]] == ["Album, page 1, pocket 4", "Album, page 2, pocket 1"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"corners": [[0, 0]] * 4},
        {"corners": corners_at(0)[::-1]},
        {"corners": [[0, 0], [1e300, 0], [1e300, 1e300], [0, 1e300]]},
        {"corners": "square"},
        {"place": 99},
        {"frame": b"rubbish"},
        {"frame": bytes(3 * 2**20)},
        {"card": "demo004"},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_refused_copy_leaves_nothing(api, few_cards, data_folder, wrong):
    assert add(api, **wrong).status_code in (400, 409)
    assert (Holding.objects.count(), list(data_folder.glob("media/holdings/*/*"))) == (0, [])

"""A guest's phone has no account, and names its cards by photo all the same."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from rest_framework.test import APIClient

from tests.support.card_photos import photo_of


@pytest.fixture
def game(api):
    return f"/api/v1/games/{api.post('/api/v1/games/', {'players': ['Ann', 'Ben']}).json()['id']}/"


@pytest.fixture
def guest(api, game):
    phone = APIClient()
    assert phone.post("/api/v1/join/", {"code": api.get(f"{game}invitation/").json()["code"]}).status_code == 200
    assert phone.put(f"{game}seats/", {"seats": ["Ben"]}).status_code == 200
    return phone


def send(phone, game, data):
    return phone.post(f"{game}photos/", {"photo": SimpleUploadedFile("hand.jpg", data)}, format="multipart")


def test_one_picture_names_a_guests_hand_and_the_host_does_not_see_it(api, guest, game, few_cards, run_jobs):
    sent = send(guest, game, photo_of([*few_cards[:2], "demo007"]))
    assert (sent.status_code, sent.json()["done"]) == (202, False)
    run_jobs()
    *known, unknown = guest.get(f"{game}photos/{sent.json()['ticket']}/").json()["cards"]
    assert [(one["card"]["id"], one["sure"]) for one in known] == [(card, True) for card in few_cards[:2]]
    assert (unknown["card"], len(unknown["candidates"])) == (None, 3)
    assert few_cards[0] not in api.get("/api/v1/jobs/").text
    gain = {"do": "gain", "player": "Ben", "card": known[0]["card"]["id"], "as": "first", "id": "1"}
    assert "first" in guest.post(f"{game}commands/", gain).json()["state"]["pieces"]


def test_a_guest_is_told_why_a_file_is_refused_and_a_stranger_may_send_none(guest, game):
    refused = send(guest, game, b"rubbish")
    assert (refused.status_code, "not a JPEG" in refused.json()["detail"]) == (400, True)
    assert send(APIClient(), game, photo_of(["demo001"])).status_code in (401, 403)
    assert guest.get("/api/v1/photos/").status_code in (401, 403)


def test_a_guests_picture_is_opened_by_the_worker_alone(guest, game, run_jobs, monkeypatch):
    heic = Path(__file__).parents[1].joinpath("sideways.heic").read_bytes()
    pictures, opened = [heic, photo_of(["demo001"])[:5000]], []
    with monkeypatch.context() as web_process:
        web_process.setattr(Image, "open", lambda *given, **named: opened.append(given))
        tickets = [send(guest, game, picture).json().get("ticket") for picture in pictures]
    assert not opened
    run_jobs()
    whole, cut_off = (guest.get(f"{game}photos/{ticket}/").json() for ticket in tickets)
    assert (whole["done"], whole["error"], "cut off" in cut_off["error"]) == (True, "", True)

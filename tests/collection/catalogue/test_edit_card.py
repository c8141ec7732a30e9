import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from collection.catalogue import editing
from collection.catalogue.entries import catalogue_for
from collection.catalogue.models import Card, Edit
from collection.search.finding import search
from tests.support.card_lists import picture

pytestmark = pytest.mark.usefixtures("small_list")


def filled_in(client, path, **changes):
    return {name: value or "" for name, value in client.get(path).context["form"].initial.items()} | changes


def colour(response):
    return pytest.approx(Image.open(io.BytesIO(response.getvalue())).getpixel((5, 5)), abs=4)


def test_a_card_made_by_hand_is_found_and_has_its_picture(signed_in, owner):
    form = {"name": "Zed the Bold", "type": "Character", "attack": "2/6", "gender": "male", "series": "A, B"}
    page = signed_in.post("/catalogue/new-card/", form | {"picture": SimpleUploadedFile("z", picture())}, follow=True)
    [entry] = search(owner, "zed atk>5 is:custom")
    assert (entry.gender, entry.series, entry.set, entry.face_path.exists()) == ("male", ("A", "B"), "Home-made", True)
    assert "Made by you" in page.text


def test_the_form_stores_only_what_was_changed_and_can_go_back(signed_in, owner):
    signed_in.post("/cards/mika/edit/", filled_in(signed_in, "/cards/mika/edit/"))
    assert not Edit.objects.exists()
    signed_in.post("/cards/mika/edit/", filled_in(signed_in, "/cards/mika/edit/", name="Chief", other_names="Boss"))
    assert (Edit.objects.get().cells, Edit.objects.get().facts) == ({"name": "Chief"}, {"other_names": ["Boss"]})
    assert [entry.name for word in ("chief", "boss", "mika") for entry in search(owner, word)] == ["Chief"] * 3
    signed_in.post("/cards/mika/reset/")
    assert (catalogue_for(owner)["mika"].name, Edit.objects.exists()) == ("Mika Sōma", False)


def test_a_bad_cell_is_refused_beside_its_field(signed_in):
    page = signed_in.post("/cards/mika/edit/", filled_in(signed_in, "/cards/mika/edit/", name="New", attack="lots"))
    assert list(page.context["form"].errors) == ["attack"]
    assert not Edit.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        {"cells": {"name": ""}},
        {"cells": {"name": "n" * 201}},
        {"cells": {"text": "n" * 4001}},
        {"cells": {"skills": "n" * 301}},
        {"cells": {"type": "Sandwich"}},
        {"cells": {"flavour": "x"}},
        {"cells": []},
        {"facts": {"cells": {}}},
        {"facts": {"gender": 3}},
        {"facts": {"effects": [{"kind": "heal"}]}},
        {"facts": {"effects": [{"kind": "stat", "add": {"attack": 10**30}}]}},
        {"facts": {"effects": [{"kind": "first_strike"}] * 31}},
        [],
    ],
    ids=lambda body: str(body)[:40],
)
def test_the_api_refuses_what_a_card_cannot_have(body, api):
    assert api.patch("/api/v1/cards/mika/", body).status_code == 400
    assert not Edit.objects.exists()


def test_the_api_makes_edits_and_deletes_a_card(api, own_copies):
    facts = {"automation": "full", "effects": [{"kind": "stat", "add": {"attack": 2}}]}
    made = api.post("/api/v1/cards/", {"cells": {"name": "Bat", "type": "Tool"}, "facts": facts}).json()
    assert (made["type"], made["plain_words"], made["facts"]) == ("Equipment", ["+2 Attack"], facts)
    address = f"/api/v1/cards/{made['id']}/"
    assert api.patch(address, {"cells": {"name": "Club"}}).json()["name"] == "Club"
    assert api.delete(address).status_code == 204
    assert api.get(address).status_code == 404


def test_a_shared_or_owned_card_is_not_deleted(api, owner, own_copies):
    mine = editing.add_card(owner, {"name": "Bat", "type": "Item"}).pk
    own_copies(**{mine: 1})
    assert "still own" in api.delete(f"/api/v1/cards/{mine}/").json()["detail"]
    assert api.delete("/api/v1/cards/mika/").status_code == 400
    assert Card.objects.count() == 15


def test_one_card_more_than_a_member_may_make_is_refused(api, monkeypatch):
    monkeypatch.setattr(editing, "MAX_OWN_CARDS", 1)
    body = {"cells": {"name": "Bat", "type": "Item"}}
    assert [api.post("/api/v1/cards/", body).status_code for _ in range(2)] == [201, 400]


def test_a_members_scan_is_shown_to_them_alone_until_they_remove_it(
    signed_in, other_signed_in, client, owner, django_capture_on_commit_callbacks
):
    signed_in.post("/cards/mika/scan/", {"picture": SimpleUploadedFile("x.png", picture("red", comment=b"my street"))})
    mine = catalogue_for(owner)["mika"]
    for address in (mine.face_url, mine.thumbnail_url):
        assert colour(signed_in.get(address)) == (255, 0, 0)
        assert colour(other_signed_in.get(address)) == (0, 90, 160)
        assert client.get(address).status_code == 302
    assert b"my street" not in mine.face_path.read_bytes()
    assert "private" in signed_in.get(mine.face_url)["Cache-Control"]
    assert "immutable" not in other_signed_in.get(mine.face_url)["Cache-Control"]
    with django_capture_on_commit_callbacks(execute=True):
        signed_in.post("/cards/mika/scan/remove/")
    assert (colour(signed_in.get("/cards/mika/face.jpg")), mine.face_path.exists()) == ((0, 90, 160), False)


def test_a_broken_scan_is_refused_with_the_cause(signed_in, api):
    def broken():
        return {"picture": SimpleUploadedFile("x.jpg", picture()[:700])}

    assert "damaged or cut off" in signed_in.post("/cards/mika/scan/", broken(), follow=True).text
    assert api.put("/api/v1/cards/mika/scan/", broken(), format="multipart").status_code == 400
    assert not Edit.objects.exists()


def test_another_member_gets_nothing_of_a_members_own_card(owner, other, other_signed_in, other_api):
    mine = editing.add_card(owner, {"name": "Secret", "type": "Item"}, Image.new("RGB", (9, 9))).pk
    for page in ("", "face.jpg", "thumbnail.jpg", "edit/", "effects/", "effects/effects-new/"):
        assert other_signed_in.get(f"/cards/{mine}/{page}").status_code == 404
    for page in ("edit/", "scan/", "scan/remove/", "reset/", "delete/", "effects/", "effects/effects-0/remove/"):
        assert other_signed_in.post(f"/cards/{mine}/{page}").status_code == 404
    for call in ("get ", "get face/", "get related/", "patch ", "delete ", "delete edits/", "put scan/"):
        method, rest = call.split(" ")
        assert getattr(other_api, method)(f"/api/v1/cards/{mine}/{rest}").status_code == 404
    assert other_api.get("/api/v1/cards/?q=secret").json()["count"] == 0
    assert other_api.get(f"/api/v1/catalogue/suggestions/?q=secret&first={mine}").json() == []

import io

import pytest
from PIL import Image, ImageChops, ImageStat

from collection.catalogue.models import Card
from collection.photos import review
from collection.photos.models import MAX_SIGHTINGS, Sighting
from tests.support.card_photos import corners_at, face_of

UNKNOWN = "demo007"


@pytest.fixture
def photo(few_cards, read_photo):
    """A known card, then an unknown one."""
    return read_photo([few_cards[0], UNKNOWN], columns=2, degrees=0)


def address(photo, number=None):
    url = f"/api/v1/photos/{photo['id']}/"
    return url if number is None else f"{url}sightings/{photo['sightings'][number]['id']}/"


def difference(client, sighting, face):
    crop = Image.open(io.BytesIO(client.get(sighting["crop_url"]).getvalue()))
    return max(ImageStat.Stat(ImageChops.difference(crop.resize((30, 42)), face.resize((30, 42)))).mean)


def test_an_unknown_card_waits_unticked_with_candidates_until_it_is_named(api, photo, few_cards):
    unknown = photo["sightings"][1]
    assert (photo["progress"], unknown["card"], unknown["ticked"]) == ("review", None, False)
    assert len(unknown["candidates"]) == 3
    assert api.patch(address(photo, 1), {"ticked": True}).json() == {"detail": "Name this card first."}
    named = api.patch(address(photo, 1), {"card": few_cards[5]}).json()
    assert (named["progress"], named["sightings"][1]["card"]["id"]) == ("sure", few_cards[5])


def test_a_crop_is_the_straightened_card_and_can_be_turned(api, signed_in, photo, few_cards):
    face = face_of(few_cards[0])
    assert difference(signed_in, photo["sightings"][0], face) < 15
    turned = api.patch(address(photo, 0), {"turn": 1}).json()
    (sighting,) = (one for one in turned["sightings"] if one["card"])
    assert difference(signed_in, sighting, face.rotate(-90, expand=True)) < 15


def test_a_missed_card_is_outlined_in_any_order_and_then_named_by_the_worker(api, photo, few_cards, run_jobs):
    assert api.delete(address(photo, 0)).json()["counts"]["seen"] == 1
    a, b, c, d = ([x + 9, y - 7] for x, y in corners_at(0))
    drawn = api.post(f"{address(photo)}sightings/", {"corners": [c, a, d, b]})
    assert (drawn.status_code, drawn.json()["sightings"][0]["corners"]) == (201, [a, b, c, d])
    run_jobs()
    named = api.get(address(photo)).json()["sightings"][0]
    assert (named["card"]["id"], named["ticked"]) == (few_cards[0], True)


def test_outlines_that_are_no_card_are_refused(api, photo):
    for corners, status in [
        ([[10, 10]] * 4, 409),
        ([[10, 10], [100, 100], [200, 200], [300, 300]], 409),
        ([[10, 10], [300, 10], [150, 60], [150, 300]], 409),
        ([[10, 10], [1e300, 10], [300, 300], [10, 300]], 409),
        ([[10, 10], ["nan", 10], [300, 300], [10, 300]], 400),
        ([[10, 10], [300, 10], [300, 300]], 400),
    ]:
        assert api.post(f"{address(photo)}sightings/", {"corners": corners}).status_code == status, corners
    assert Sighting.objects.count() == 2


def test_a_photo_holds_a_limited_number_of_cards(api, photo):
    filler = [Sighting(photo_id=photo["id"], corners=corners_at(0)) for _ in range(review.MAX_SIGHTINGS - 2)]
    Sighting.objects.bulk_create(filler)
    refused = api.post(f"{address(photo)}sightings/", {"corners": corners_at(1)})
    assert refused.json() == {"detail": f"A photo can hold at most {MAX_SIGHTINGS} cards."}


def test_a_new_card_is_recognised_from_then_on_by_its_maker_alone(api, other_api, few_cards, read_photo, run_jobs):
    photo = read_photo([UNKNOWN, UNKNOWN], columns=2)
    made = api.post(f"{address(photo, 0)}card/", {"name": "Promo Hana", "type": "Character"}).json()
    card = made["sightings"][0]["card"]
    run_jobs()
    assert api.get(address(photo)).json()["sightings"][1]["card"] == card
    (later,) = read_photo([UNKNOWN], columns=1, degrees=40)["sightings"]
    assert (later["card"]["name"], later["sure"]) == ("Promo Hana", True)
    theirs = read_photo([UNKNOWN], columns=1, by=other_api)
    assert theirs["sightings"][0]["card"] is None
    assert other_api.patch(address(theirs, 0), {"card": card["id"]}).status_code == 409


def test_a_new_card_of_no_known_type_is_refused(api, photo):
    refused = api.post(f"{address(photo, 1)}card/", {"name": "Promo", "type": "Sandwich"})
    assert refused.status_code == 409
    assert "Sandwich" in refused.json()["detail"]
    assert not Card.objects.filter(name="Promo").exists()


@pytest.mark.slow
def test_with_no_list_cards_are_cropped_and_a_later_look_names_them(api, read_photo, run_jobs, request):
    photo = read_photo(["demo001", "demo002"], columns=2)
    assert [sighting["card"] for sighting in photo["sightings"]] == [None, None]
    request.getfixturevalue("few_cards")
    api.patch(address(photo, 1), {"card": "demo045"})
    api.post(f"{address(photo)}read/")
    run_jobs()
    assert [one["card"]["id"] for one in api.get(address(photo)).json()["sightings"]] == ["demo001", "demo045"]


def test_another_member_gets_nothing_of_a_photo(other_api, other_signed_in, photo):
    pages = [photo["url"], f"{photo['url']}next/", photo["preview_url"], photo["sightings"][0]["crop_url"]]
    answers = [
        *map(other_signed_in.get, pages),
        other_api.get(address(photo)),
        other_api.delete(address(photo)),
        other_api.patch(address(photo, 0), {"ticked": False}),
        other_api.delete(address(photo, 0)),
        other_api.post(f"{address(photo, 1)}card/", {"name": "Mine", "type": "Item"}),
        *(other_api.post(f"{address(photo)}{action}/") for action in ("confirm", "undo", "read", "sightings")),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert other_api.get("/api/v1/photos/").json()["count"] == 0

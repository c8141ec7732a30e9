import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from collection.jobs.models import Job
from collection.photos import files, reading
from collection.photos.models import Photo
from collection.pictures import MAX_PIXELS
from tests.support.card_photos import file_of, photo_of, picture_of


def stored(settings):
    return sorted(file for file in (settings.MEDIA_ROOT / "photos").rglob("*") if file.is_file())


def ids(photo):
    return [sighting["card"] and sighting["card"]["id"] for sighting in photo["sightings"]]


def png_claiming(width, height):
    data = bytearray(file_of(Image.new("L", (1, 1)), "PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def test_an_upload_waits_for_the_worker_and_its_sure_cards_come_ticked(api, few_cards, send_photo, run_jobs):
    sent = send_photo(photo_of(few_cards[:4], columns=2, degrees=95))
    assert (sent.status_code, sent.json()["progress"], sent.json()["sightings"]) == (201, "waiting", [])
    run_jobs()
    photo = api.get(f"/api/v1/photos/{sent.json()['id']}/").json()
    assert ids(photo) == few_cards[:4]
    assert (photo["progress"], photo["counts"]) == ("sure", {"seen": 4, "due": 4, "doubtful": 0, "added": 0})


def test_the_photo_is_turned_upright_and_nothing_kept_or_served_has_metadata(
    few_cards, read_photo, signed_in, settings
):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Telltale"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    upright = picture_of(few_cards[:1], columns=1)
    photo = read_photo(file_of(upright.rotate(90, expand=True), exif=exif))
    assert (photo["width"], photo["height"]) == upright.size
    for url in (photo["preview_url"], photo["thumbnail_url"], photo["sightings"][0]["crop_url"]):
        assert not Image.open(io.BytesIO(signed_in.get(url).getvalue())).getexif()
    assert len(stored(settings)) == 4
    assert not any(b"Telltale" in file.read_bytes() for file in stored(settings))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"Name,Quantity\n", "not a JPEG"),
        (photo_of(["demo001"])[:9000], "cut off"),
        (png_claiming(MAX_PIXELS // 8000 + 1, 8000), "more than 80 megapixels"),
    ],
    ids=["empty", "text", "cut off", "oversized"],
)
def test_an_unusable_file_is_refused_at_once_and_leaves_nothing(send_photo, settings, data, words):
    refused = send_photo(data)
    assert refused.status_code == 400
    assert words in refused.json()["detail"]
    assert (Photo.objects.count(), Job.objects.count(), stored(settings)) == (0, 0, [])


def test_damage_that_only_the_worker_finds_does_not_stop_the_batch(api, few_cards, send_photo, read_photo):
    data = file_of(Image.new("L", (2100, 2100)), "TIFF", compression="tiff_adobe_deflate")
    broken = send_photo(data[:8] + bytes(500) + data[508:]).json()
    assert ids(read_photo(few_cards[:1], columns=1)) == few_cards[:1]
    broken = api.get(f"/api/v1/photos/{broken['id']}/").json()
    assert (broken["progress"], broken["can_retry"]) == ("failed", False)
    assert "damaged or cut off" in broken["error"]


def test_the_same_file_twice_is_one_photo_for_each_member(send_photo, other_api):
    data = photo_of(["demo001"])
    first, again, theirs = send_photo(data), send_photo(data, "copy.jpg"), send_photo(data, by=other_api)
    assert (again.status_code, again.json()["id"]) == (200, first.json()["id"])
    assert (theirs.status_code, Photo.objects.count()) == (201, 2)


def test_a_resized_copy_is_noticed_but_another_copy_of_the_card_is_not(few_cards, read_photo):
    picture = picture_of(few_cards[:1], columns=1)
    first, resized = read_photo(file_of(picture)), read_photo(file_of(picture.resize((280, 363)), "PNG"))
    assert (resized["repeats"], resized["progress"]) == (first["id"], "review")
    assert read_photo(few_cards[:1], columns=1, degrees=9)["repeats"] is None


def test_a_page_that_is_photographed_again_is_noticed(few_cards, read_photo):
    first = read_photo(few_cards[:5])
    again = read_photo([None, *few_cards[1:5]], degrees=-8)
    assert (again["repeats"], again["repeats_url"]) == (first["id"], first["url"])
    assert read_photo(few_cards[2:7])["repeats"] is None


def test_a_reading_that_keeps_failing_says_why_and_can_be_tried_again(
    api, few_cards, send_photo, run_jobs, monkeypatch
):
    url = f"/api/v1/photos/{send_photo(photo_of(few_cards[:2], columns=2)).json()['id']}/"
    with monkeypatch.context() as patch:
        patch.setattr(reading, "find_in", lambda *_: 1 / 0)
        run_jobs(may_fail=True)
    assert "Stopped after 3 attempts" in api.get(url).json()["error"]
    api.post(f"{url}read/")
    run_jobs()
    assert ids(api.get(url).json()) == few_cards[:2]


def test_reading_twice_finds_each_card_once(api, few_cards, read_photo, run_jobs):
    photo = read_photo(few_cards[:2], columns=2)
    Job.objects.update(state=Job.State.WAITING)
    run_jobs()
    assert api.get(f"/api/v1/photos/{photo['id']}/").json()["sightings"] == photo["sightings"]


def test_a_full_disk_leaves_neither_a_row_nor_half_a_file(send_photo, settings, monkeypatch):
    def fill(source, target):
        target.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files.shutil, "copyfileobj", fill)
    assert send_photo(photo_of(["demo001"])).status_code == 507
    assert (Photo.objects.count(), stored(settings)) == (0, [])


def test_a_deleted_photo_loses_its_files_keeps_its_copies_and_is_still_noticed(
    api, owner, few_cards, read_photo, settings, django_capture_on_commit_callbacks
):
    url = f"/api/v1/photos/{read_photo(few_cards[:1], columns=1)['id']}/"
    api.post(f"{url}confirm/")
    with django_capture_on_commit_callbacks(execute=True):
        assert api.delete(url).status_code == 204
    assert stored(settings) == []
    assert owner.holdings.get().front.size > 0
    assert (api.get(url).status_code, api.get("/api/v1/photos/").json()["count"]) == (404, 0)

    converted = read_photo(file_of(picture_of(few_cards[:1], columns=1, degrees=3), "PNG"))
    assert (converted["progress"], converted["repeats_url"]) == ("review", "")
    again = read_photo(few_cards[:1], columns=1)
    assert (again["progress"], ids(again)) == ("added", few_cards[:1])
    assert again["sightings"][0]["crop_url"]


def test_the_list_can_be_narrowed_to_at_most_a_hundred_ids(api, send_photo):
    _, second = (send_photo(photo_of([card])).json()["id"] for card in ("demo001", "demo002"))
    assert [photo["id"] for photo in api.get("/api/v1/photos/", {"id": [second]}).json()["results"]] == [second]
    assert api.get("/api/v1/photos/", {"id": range(1, 102)}).status_code == 400

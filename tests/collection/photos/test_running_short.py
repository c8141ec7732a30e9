"""Pictures on a computer that is short of disk or memory."""

import resource
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageFile

from collection.holdings import changes
from collection.holdings.copies import Copies
from collection.holdings.models import Holding
from collection.holdings.scans import store_scan
from tests.support.card_photos import file_of, photo_of

READ = """
import re, resource, sys
from pathlib import Path
from collection.pictures import PictureError, read_picture
def used(name):
    return 1024 * int(re.search(name + r":\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
if room := int(sys.argv[2]):
    resource.setrlimit(resource.RLIMIT_AS, (used("VmSize") + room, -1))
before = used("VmRSS")
try:
    read_picture(Path(sys.argv[1]), longest=1000)
    print(used("VmHWM") - before)
except PictureError as error:
    print(error)
"""


def read_apart(file, room=0):
    return subprocess.check_output([sys.executable, "-c", READ, file, str(room)], text=True)


def test_a_scan_that_a_full_disk_cut_off_is_whole_after_the_retry(api, owner, few_cards):
    changes.add(owner, [(Copies(few_cards[0]), 1)])
    scan, limits = photo_of(few_cards[:1]), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            store_scan(owner, Image.open(SimpleUploadedFile("scan.jpg", scan)))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    route = f"/api/v1/holdings/{Holding.objects.get().pk}/scans/front/"
    assert api.put(route, {"picture": SimpleUploadedFile("scan.jpg", scan)}, format="multipart").status_code == 200
    with Holding.objects.get().front.open() as stored:
        assert stored.read().endswith(b"\xff\xd9")


@pytest.mark.parametrize(("kind", "options"), [("PNG", {}), ("JPEG", {"progressive": True}), ("WEBP", {"method": 0})])
def test_a_lack_of_memory_is_not_called_damage(tmp_path, kind, options):
    (file := tmp_path / "large").write_bytes(file_of(Image.new("RGB", (4000, 3000), "red"), kind, **options))
    assert "out of memory" in read_apart(file, room=20 * 2**20)


def test_a_photo_that_ran_out_of_memory_can_be_read_again(api, few_cards, send_photo, run_jobs, monkeypatch):
    def run_out(image):
        raise MemoryError

    route = f"/api/v1/photos/{send_photo(photo_of(few_cards[:1])).json()['id']}/"
    with monkeypatch.context() as short:
        short.setattr(ImageFile.ImageFile, "load", run_out)
        run_jobs()
    failed = api.get(route).json()
    assert ("out of memory" in failed["error"], failed["can_retry"]) == (True, True)
    api.post(f"{route}read/")
    run_jobs()
    assert api.get(route).json()["sightings"][0]["card"]["id"] == few_cards[0]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["RGBA", "LA", "I;16"])
def test_a_large_picture_is_in_memory_only_once(tmp_path, mode):
    Image.new(mode, (7000, 6000)).save(file := tmp_path / "large.png", compress_level=1)
    assert int(read_apart(file)) < 1.7 * 4 * 7000 * 6000

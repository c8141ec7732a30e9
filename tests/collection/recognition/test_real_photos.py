"""Real photographs, of Magic cards. The other six, and the imitation photos, are in the benchmark."""

import json

import cv2
import pytest

from collection.photos.identifying import identify
from collection.recognition.index import Reference, build_index
from collection.recognition.recogniser import Recogniser


@pytest.mark.parametrize("name", ["lands.jpg", "geyser.jpg"])
def test_the_known_card_is_named_and_no_other(shared, name):
    folder = shared / "real-photos"
    scans = sorted(folder.glob("sets/setimages/*/*.jpg"))
    index = build_index([Reference(scan.stem, lambda scan=scan: cv2.imread(str(scan), 0)) for scan in scans])
    seen = identify(Recogniser(index, {scan.stem: scan.stem for scan in scans}), folder / name)
    truth = json.loads((folder / "truth.json").read_text())[name]
    assert [one["card"] for one in seen if one["card"]] == [card["card"] for card in truth if card["card"]]
    assert len(seen) == len(truth)

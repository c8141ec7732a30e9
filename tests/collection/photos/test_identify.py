import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from PIL import ExifTags, Image

from collection.photos.models import Photo
from tests.support.card_photos import corners_at, file_of, photo_of, picture_of


def test_corners_are_in_the_whole_upright_picture_and_nothing_is_stored(command, few_cards, tmp_path, settings):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 8
    picture = picture_of(few_cards[:2], columns=2)
    large = picture.resize((5 * picture.width, 5 * picture.height), Image.Resampling.NEAREST)
    large.transpose(Image.Transpose.ROTATE_270).save(file := tmp_path / "large.jpg", exif=exif)
    before = set(settings.MEDIA_ROOT.rglob("*"))
    (result,) = command("identify", file, "--json")
    assert result["file"] == str(file)
    assert [(seen["card"], seen["sure"]) for seen in result["cards"]] == [(card, True) for card in few_cards[:2]]
    assert np.array(result["cards"][1]["corners"]) == pytest.approx(5 * np.array(corners_at(1)), abs=8)
    assert (set(settings.MEDIA_ROOT.rglob("*")), Photo.objects.count()) == (before, 0)


def test_every_kind_of_picture_is_read_whatever_its_name(command, few_cards, tmp_path):
    picture = picture_of(few_cards[:1], columns=1)
    deep = Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257)
    forms = [(picture.convert("CMYK"), "JPEG"), (picture.convert("RGBA"), "WEBP"), (deep, "PNG"), (deep, "TIFF")]
    files = [tmp_path / f"{number}.txt" for number in range(len(forms))]
    for file, form in zip(files, forms, strict=True):
        file.write_bytes(file_of(*form))
    results = command("identify", *files, "--json")
    assert [[seen["card"] for seen in result["cards"]] for result in results] == [few_cards[:1]] * len(forms)


def test_it_tells_of_known_and_unknown_cards_in_words(command, few_cards, tmp_path):
    (file := tmp_path / "two.jpg").write_bytes(photo_of(["demo001", "demo007"], columns=2))
    assert command("identify", file) == f"{file}:\n  Card 01 (demo001)\n  a card that is not known\n"


def test_a_broken_file_is_named_and_the_others_are_still_read(owner, few_cards, tmp_path):
    (good := tmp_path / "good.jpg").write_bytes(photo_of(few_cards[:1], columns=1))
    (cut := tmp_path / "cut.jpg").write_bytes(good.read_bytes()[:5000])
    printed = io.StringIO()
    with pytest.raises(CommandError, match=r"cut.jpg: This picture is damaged.*\n.*none.jpg: This file cannot be read"):
        call_command("identify", str(cut), str(good), str(tmp_path / "none.jpg"), "--json", stdout=printed)
    results = json.loads(printed.getvalue())
    assert [(len(result["cards"]), "error" in result) for result in results] == [(0, True), (1, False), (0, True)]

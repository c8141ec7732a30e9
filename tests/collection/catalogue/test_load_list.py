import io
from pathlib import Path

import pytest
from django.core.management import CommandError
from PIL import Image

from collection.catalogue import editing, faces
from collection.catalogue.checkup import check_up
from collection.catalogue.entries import catalogue_for
from collection.catalogue.loading import load_list
from collection.catalogue.models import Back, Card
from collection.shelf import owned_counts
from tests.support.card_lists import ROWS, character, picture, plugin_files, row, write_folder, zipped

pytestmark = pytest.mark.django_db


def stored_files(settings):
    return sorted(path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())


@pytest.mark.parametrize("source", ["", "Plugin", "Plugin/sets", "Plugin/sets/carddata.txt", "plugin.zip"])
def test_a_list_loads_with_its_scans_from_a_folder_a_file_or_a_zip(source, tmp_path, command, owner):
    write_folder(tmp_path / "Plugin", plugin_files())
    (tmp_path / "plugin.zip").write_bytes(zipped(plugin_files()))
    loaded = command("catalogue", "import", tmp_path / source, "--json")
    assert loaded == {"cards": 14, "added": 14, "updated": 0, "scans": 14, "warnings": []}
    assert Image.open(catalogue_for(owner)["mika"].thumbnail_path).format == "JPEG"
    assert list(Back.objects.values_list("name", flat=True)) == ["green"]


def test_a_rarity_is_the_same_in_any_letter_case(tmp_path, owner):
    typed = {"rin": "ultra rare", "plum": "COMMON", "jab": "chase"}
    rows = [row(card, card.title(), rarity=rarity) for card, rarity in typed.items()]
    write_folder(tmp_path / "Plugin", plugin_files(rows))
    load_list(tmp_path / "Plugin")
    assert [catalogue_for(owner)[card].rarity for card in typed] == ["Ultra Rare", "Common", "chase"]


def test_loading_again_changes_nothing(small_list, owner, own_copies, settings):
    own_copies(mika=2)
    before = stored_files(settings)
    loaded = load_list(small_list)
    assert (loaded.added, loaded.updated, Card.objects.count()) == (0, 0, 14)
    assert (stored_files(settings), owned_counts(owner)) == (before, {"mika": 2})


def test_a_newer_list_updates_cards_and_keeps_scans_copies_and_dropped_cards(small_list, load_rows, owner, own_copies):
    own_copies(mika=2, plum=1)
    loaded = load_rows([character("mika", "Mika Souma", "5 4 3 3 0"), row("new", "New Thing")])
    mika = catalogue_for(owner)["mika"]
    assert (loaded.added, loaded.updated, mika.name, mika.stats["attack"]) == (1, 1, "Mika Souma", "5")
    assert mika.face_path.exists()
    assert owned_counts(owner) == {"mika": 2, "plum": 1}


def test_another_list_never_turns_an_owned_card_into_one_of_its_own(small_list, load_rows, owner):
    for _ in range(2):
        loaded = load_rows([row("mika", "Forest Elf", "Creature", set="Alpha")])
    catalogue = catalogue_for(owner)
    assert (len(catalogue), catalogue["mika"].name, catalogue["Alpha-mika"].name) == (15, "Mika Sōma", "Forest Elf")
    assert (catalogue["Alpha-mika"].type, catalogue["Alpha-mika"].definition.is_item) == ("Creature", True)
    assert "Creature" in loaded.warnings[1]


def test_a_list_never_takes_over_a_members_own_card(load_rows, owner):
    mine = editing.add_card(owner, {"name": "Mine", "type": "Item", "set": "Set_Zero"})
    load_rows([row(mine.pk, "Mine too")])
    assert catalogue_for(owner)[mine.pk].name == "Mine"


def test_a_load_that_is_cut_short_shows_nothing_and_resumes_where_it_was(tmp_path, owner, settings):
    def crash(done, total, doing):
        if done == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_list(write_folder(tmp_path, plugin_files()), crash)
    made = {path: path.stat().st_ino for path in stored_files(settings)}
    assert (len(catalogue_for(owner)), len(made)) == (0, 12)
    assert load_list(tmp_path).added == 14
    assert made == {path: path.stat().st_ino for path in made}


def test_a_damaged_or_missing_scan_is_reported_and_the_rest_load(tmp_path):
    files = plugin_files(ROWS[:3]) | {"sets/setimages/Set_Zero/mika.jpg": picture()[:400]}
    del files["sets/setimages/Set_Zero/rin.jpg"]
    loaded = load_list(write_folder(tmp_path, files))
    assert (loaded.cards, loaded.scans) == (3, 1)
    assert "Rin-chan" in loaded.warnings[0]
    assert "Mika Sōma" in loaded.warnings[1]


@pytest.mark.parametrize("options", [{"comment": b"my street"}, {"xmp": b"my street"}, {"exif": b"Exif\0\0my street"}])
def test_a_stored_scan_loses_its_metadata(options):
    stored = faces.path_of(faces.store_shared_face(picture(**options) + b"my street").scan).read_bytes()
    assert b"my street" not in stored
    assert Image.open(io.BytesIO(stored)).getpixel((9, 9)) == pytest.approx((0, 128, 128), abs=3)


def test_a_replaced_scan_gets_a_new_address_and_the_old_file_goes(
    small_list, owner, django_capture_on_commit_callbacks
):
    before = catalogue_for(owner)["mika"]
    (small_list / "sets/setimages/Set_Zero/mika.jpg").write_bytes(picture("red"))
    with django_capture_on_commit_callbacks(execute=True):
        load_list(small_list)
    assert catalogue_for(owner)["mika"].face_url != before.face_url
    assert not before.face_path.exists()


def test_doctor_remakes_thumbnails_and_loading_again_restores_scans(small_list, owner):
    catalogue_for(owner)["mika"].thumbnail_path.write_bytes(b"")
    catalogue_for(owner)["rin"].face_path.unlink()
    assert [finding.state for finding in check_up()] == ["repaired", "problem"]
    load_list(small_list)
    assert [finding.state for finding in check_up()] == ["ok"]


@pytest.mark.parametrize(("source", "message"), [("absent", "No such file"), ("", "no carddata.txt")])
def test_the_command_names_what_is_wrong_with_a_path(source, message, tmp_path, command):
    with pytest.raises(CommandError, match=message):
        command("catalogue", "import", tmp_path / source)


@pytest.mark.real_list
def test_all_the_real_cards_load_with_every_cell_and_scan(shared, owner):
    loaded = load_list(shared / "card-list")
    assert (loaded.cards, loaded.scans, loaded.warnings) == (787, 787, [])
    heading, *lines = (shared / "card-list/sets/carddata.txt").read_text().splitlines()
    columns = heading.lower().replace("instructions", "text").split("\t")
    catalogue = catalogue_for(owner)
    for line in lines:
        printed = {column: cell.strip() for column, cell in zip(columns, line.split("\t"), strict=True) if cell.strip()}
        assert catalogue[printed["imagefile"].split(",")[0]].listed == printed

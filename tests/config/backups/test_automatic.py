"""The backups that nobody asked for hold everything, cost little, and are still there when the data is not."""

import shutil
import stat
import zipfile
from datetime import timedelta
from os import utime

import pytest
from django.utils import timezone

from collection.catalogue.models import Card
from config.backups import kept
from tests.support.contents import contents, contents_of
from tests.support.installation import CHECKOUT, Installation

SCAN = b"a scan" * 100


def daily(days_ago):
    made = kept.back_up_daily()
    then = (timezone.now() - timedelta(days=days_ago)).timestamp()
    utime(made, (then, then))
    return made


def copies_of_the_scan(data_folder):
    return sum(SCAN in path.read_bytes() for path in (data_folder / "backups").rglob("*") if path.is_file())


def test_a_daily_backup_brings_back_a_lost_scan(command, archive, data_folder):
    before, backup = contents(), kept.back_up_daily()
    shutil.rmtree(data_folder / "media" / "scans")
    (data_folder / "media" / "later.jpg").write_bytes(b"later")
    assert command("restore", backup, "--replace", "--json")["files"] == 1
    assert contents() == before


@pytest.mark.slow
def test_a_scan_is_stored_once_and_goes_with_the_last_backup_that_names_it(archive, data_folder):
    for days_ago in (20, 19, 18):
        daily(days_ago)
    assert copies_of_the_scan(data_folder) == 1
    Card.objects.all().delete()
    shutil.rmtree(data_folder / "media" / "scans")
    for days_ago in range(17, 11, -1):
        daily(days_ago)
    assert copies_of_the_scan(data_folder) == 1
    daily(11)
    assert copies_of_the_scan(data_folder) == 0


def test_a_stored_copy_that_has_rotted_is_made_again(archive, data_folder):
    daily(2)
    [copy] = (data_folder / "backups" / "files").iterdir()
    copy.write_bytes(SCAN.replace(b"scan", b"scat"))
    daily(1)
    assert copy.read_bytes() == SCAN


@pytest.mark.slow
def test_a_downloaded_daily_backup_is_whole_by_itself(command, archive, signed_in, data_folder):
    before = contents()
    archive.write_bytes(signed_in.get(f"/settings/backups/{kept.back_up_daily().name}").getvalue())
    assert zipfile.ZipFile(archive).read("media/scans/one.jpg") == SCAN
    for folder in ("backups", "media/scans"):
        shutil.rmtree(data_folder / folder)
    command("restore", archive, "--replace")
    assert contents() == before


def test_a_zip_that_was_parted_from_its_files_restores_the_rows_and_says_so(command, archive, data_folder):
    shutil.copy(kept.back_up_daily(), archive)
    for folder in ("backups", "media/scans"):
        shutil.rmtree(data_folder / folder)
    assert "1 of its files were not found" in command("restore", archive, "--replace")


@pytest.fixture
def checkout(tmp_path):
    """An installation that is its own data folder, as after `make run`, with a home folder of its own."""
    folder = tmp_path / "checkout"
    shutil.copytree(CHECKOUT / "config", folder / "config")
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, folder)
    home = {"HOME": str(tmp_path / "home"), "XDG_DATA_HOME": ""}
    with Installation(folder, ANIMAYHEM_DATA="", PYTHONPATH=f"{folder}:{CHECKOUT}", PYTHONSAFEPATH="1", **home) as made:
        yield made


@pytest.mark.slow
def test_a_checkout_that_was_cleaned_says_where_its_backup_is_and_gets_all_of_it_back(checkout):
    tracked = set(checkout.folder.iterdir())
    checkout.with_members()
    (checkout.folder / "media" / "mine").write_bytes(SCAN)
    checkout.run("doctor")
    before = contents_of(checkout)
    for path in set(checkout.folder.iterdir()) - tracked:
        shutil.rmtree(path) if path.is_dir() else path.unlink()

    assert "No database was found" in checkout.run("cards").stderr
    site = checkout.serve("--no-worker")
    assert "No database was found" in site.client().get(site.first_start_path).text
    site.stop()
    [advice] = [line for line in site.output.splitlines() if "No database was found" in line]
    checkout.run(*advice.partition("run: animayhem ")[2].split())
    assert contents_of(checkout) == before


@pytest.mark.slow
def test_the_last_backup_of_a_lost_database_outlasts_a_week_of_the_new_ones(archive):
    old = daily(30).read_bytes()
    kept.save_from_rotation()
    for days_ago in range(9, 0, -1):
        daily(days_ago)
    assert [backup.path.read_bytes() for backup in kept.backups(kept.BEFORE_LOSS)] == [old]


@pytest.mark.slow
def test_nothing_in_the_data_folder_is_open_to_other_users(tmp_path):
    shutil.unpack_archive(CHECKOUT / "tests" / "version_1" / "data-folder.zip", folder := tmp_path / "data")
    for note in folder.glob("test-*.json"):
        note.unlink()
    for path in [folder, *folder.iterdir()]:
        path.chmod(0o755)
    Installation(folder).run("token")
    assert [path.name for path in folder.iterdir() if stat.S_IMODE(path.stat().st_mode) & 0o077] == []

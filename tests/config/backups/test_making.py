import errno
import stat
import threading
import zipfile
from datetime import timedelta
from os import utime

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from collection.catalogue.models import Card
from collection.members import first_owner
from config.accounts import tokens
from config.accounts.models import Member, Token
from config.backups import kept, making, rows
from tests.support.contents import contents


def test_a_backup_is_private_and_replaces_only_an_older_backup(command, archive, tmp_path):
    command("backup", archive)
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600
    (tmp_path / "cards.csv").write_text("Name,Quantity\n")
    with pytest.raises(CommandError, match="is not a backup, so it was left alone"):
        command("backup", tmp_path / "cards.csv")


@pytest.mark.parametrize(
    ("place", "words"), [("", "is a folder"), ("no/b.zip", "no folder"), ("media/b.zip", "media/")]
)
def test_a_place_that_cannot_hold_a_backup_is_named(command, data_folder, place, words):
    with pytest.raises(CommandError, match=words):
        command("backup", data_folder / place)


def test_a_backup_that_fails_leaves_the_last_one_whole(archive):
    def run_out_of_room(done, total):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = archive.read_bytes()
    with pytest.raises(OSError, match="No space"):
        making.back_up(archive, progress=run_out_of_room)
    assert [path.read_bytes() for path in archive.parent.iterdir()] == [before]


@pytest.mark.django_db(transaction=True)
def test_a_backup_sees_one_moment_and_holds_up_no_writer(owner, tmp_path, monkeypatch):
    read = rows.read

    def join():
        tokens.issue(Member.objects.create_user("cy"), "Too late")
        connection.close()

    def read_then_write_elsewhere(table):
        yield from read(table)
        if table is Member:
            writer = threading.Thread(target=join)
            writer.start()
            writer.join()

    monkeypatch.setattr(rows, "read", read_then_write_elsewhere)
    making.back_up(tmp_path / "backup.zip")
    assert Token.objects.filter(name="Too late").exists()
    assert b"Too late" not in zipfile.ZipFile(tmp_path / "backup.zip").read("tables/accounts_token.jsonl")


def test_a_scan_deleted_during_a_backup_leaves_no_row_without_its_file(owner, data_folder, tmp_path):
    for name in "ab":
        (data_folder / "media" / name).write_text(name)
        Card.objects.create(id=name, name=name, type="Item", scan=name)

    def delete_the_next(done, total):
        Card.objects.filter(id="b").delete()
        (data_folder / "media" / "b").unlink(missing_ok=True)

    assert making.back_up(tmp_path / "backup.zip", progress=delete_the_next).files == ["a"]
    assert b'"b"' not in zipfile.ZipFile(tmp_path / "backup.zip").read("tables/catalogue_card.jsonl")


@pytest.mark.slow
def test_the_daily_backup_is_made_once_a_day_and_the_last_seven_are_kept(owner):
    made = []
    for days_ago in range(8, 0, -1):
        made.append(kept.back_up_daily())
        assert kept.back_up_daily() is None
        then = (timezone.now() - timedelta(days=days_ago)).timestamp()
        utime(made[-1], (then, then))
    assert [backup.path for backup in kept.backups()] == made[:0:-1]


@pytest.mark.parametrize(("kind", "most"), [(kept.FULL, 3), (kept.BEFORE_RESTORE, 3), (kept.BEFORE_UPGRADE, 5)])
def test_the_last_few_of_each_kind_are_kept(owner, kind, most):
    daily = kept.back_up_daily()
    for _ in range(most + 1):
        newest = kept.keep(kind)
    kept.prune(kind)
    assert len(kept.backups(kind)) == most
    assert newest.exists()
    assert daily.exists()


def test_a_new_installation_is_not_worth_a_daily_backup(db):
    first_owner()
    assert kept.back_up_daily() is None


@pytest.mark.slow
def test_what_a_restore_replaced_can_be_restored_in_turn(command, archive, data_folder):
    old = contents()
    command("token")
    (data_folder / "media" / "newer.jpg").write_bytes(b"newer")
    new = contents()
    former = command("restore", archive, "--replace", "--json")["former_data"]
    assert contents() == old
    command("restore", former, "--replace")
    assert contents() == new


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_the_database_is_backed_up_before_a_migration_and_that_older_backup_restores(command, owner):
    command("token")
    before = contents()
    call_command("migrate", "photos", "zero", verbosity=0)
    call_command("migrate", verbosity=0)
    older, _ = kept.backups(kept.BEFORE_UPGRADE)
    assert "tables/photos_photo.jsonl" not in zipfile.ZipFile(older.path).namelist()
    command("token")
    command("restore", older.path, "--replace")
    assert contents() == before


def test_the_settings_page_makes_a_backup_and_hands_it_over(signed_in, run_jobs, archive):
    for _ in range(2):
        signed_in.post("/settings/backups/")
    [job] = run_jobs()
    address = f"/settings/backups/{job.result['name']}"
    assert address in signed_in.get("/settings/backups/").text
    archive.write_bytes(signed_in.get(address).getvalue())
    assert "media/scans/one.jpg" in zipfile.ZipFile(archive).namelist()
    assert signed_in.get("/settings/backups/..").status_code == 404


@pytest.mark.slow
def test_the_api_makes_lists_and_sends_backups(api, run_jobs):
    assert api.post("/api/v1/backups/").status_code == 202
    run_jobs()
    [listed] = api.get("/api/v1/backups/").json()
    sent = api.get(f"/api/v1/backups/{listed['name']}/", headers={"Accept": "application/zip"})
    assert len(sent.getvalue()) == listed["size"]

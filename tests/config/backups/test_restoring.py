"""A restore loses nothing, leaves nothing behind, and lets nobody back in."""

import errno
import shutil

import pytest
from django.core.management import CommandError, call_command

from collection import locks
from collection.catalogue.models import Card
from collection.holdings.models import Share
from companion.games import seating
from companion.games.models import Game, Phone
from config import doctor
from config.accounts import invitations, tokens
from config.accounts.models import Invitation, Member, Token
from config.backups import kept, restoring
from tests.support.contents import contents, contents_of
from tests.support.installation import CHECKOUT, Installation


@pytest.fixture
def oldest(command, archive):
    """The oldest of as many `before-restore` zips as are kept."""
    return [command("restore", archive, "--replace", "--json")["former_data"] for _ in range(3)][0]  # noqa: RUF015


def zips():
    return {str(backup.path) for backup in kept.backups(kept.BEFORE_RESTORE)}


@pytest.mark.slow
@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_restore_that_is_cut_short_loses_no_backup_and_leaves_nothing(
    command, oldest, data_folder, monkeypatch, mishap
):
    def move_and_fail(source, target):
        shutil.copy(source, target)
        raise mishap

    Card.objects.all().delete()
    (data_folder / "media" / "scans" / "one.jpg").unlink()
    before = zips(), contents()
    monkeypatch.setattr(shutil, "move", move_and_fail)
    with pytest.raises(type(mishap)):
        command("restore", oldest, "--replace")
    assert (zips(), contents()) == before
    assert not list(data_folder.glob("restoring-*"))


@pytest.mark.slow
def test_the_backup_that_was_restored_is_never_pruned(command, oldest, archive):
    command("restore", oldest, "--replace")
    assert oldest in zips()
    command("restore", archive, "--replace")
    assert len(zips()) == 3


def test_the_next_command_clears_what_a_killed_restore_left(install, tmp_path):
    installation = install()
    (scan := installation.folder / "media" / "scan").write_text("scan")
    installation.run("backup", tmp_path / "backup.zip")
    scan.unlink()
    before = contents_of(installation)
    with pytest.raises(AssertionError):
        installation.python(f"""
            import os, pathlib, shutil
            from config.backups.restoring import restore
            shutil.move = lambda source, target: (shutil.copy(source, target), os._exit(9))
            restore(pathlib.Path({str(tmp_path / "backup.zip")!r}), replace=True)
        """)
    assert scan.exists()
    installation.run("token", "--list")
    assert contents_of(installation) == before
    assert not list(installation.folder.glob("restoring-*"))


def advised_backup(monkeypatch):
    monkeypatch.setattr(doctor, "is_damaged", lambda: True)
    return next(finding.text for finding in doctor.examine() if finding.subject == "Database").split()[-1]


@pytest.mark.slow
def test_the_doctor_never_recommends_data_that_was_replaced(command, archive, owner, monkeypatch):
    wanted = contents()
    Member.objects.create_user("unwanted")
    kept.back_up_daily()
    command("restore", archive, "--replace")
    advised = advised_backup(monkeypatch)
    command("restore", advised, "--replace")
    assert contents() == wanted


def test_the_doctor_passes_over_a_damaged_backup_and_names_none_from_before_a_restore(archive, monkeypatch):
    sound = kept.keep(kept.DAILY)
    kept.keep(kept.FULL).write_bytes(b"PK, and no more")
    assert advised_backup(monkeypatch) == str(sound)
    kept.keep(kept.BEFORE_RESTORE)
    assert advised_backup(monkeypatch) == "FILE"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_what_was_revoked_stays_revoked(command, owner, other, signed_in, api, tmp_path):
    leaked, _ = tokens.issue(owner, "Leaked")
    invitation, _ = invitations.invite("For Cy")
    share = Share.objects.create(owner=owner)
    game = Game.objects.get(pk=api.post("/api/v1/games/", {"players": ["Ann"]}).json()["id"])
    Phone.objects.create(game=game, digest="0", name="Phone 1")
    command("backup", tmp_path / "backup.zip")

    signed_in.post(f"/settings/tokens/{leaked.pk}/revoke/")
    signed_in.post(f"/settings/invitations/{invitation.pk}/withdraw/")
    share.delete()
    Phone.objects.update(removed=True)
    code = seating.change_code(game)
    other.set_password("three Gokus")
    other.save()

    said = command("restore", tmp_path / "backup.zip", "--replace", "--json")
    assert [token.name for token in Token.objects.all()] == ["Tests"]
    assert (Invitation.objects.count(), Share.objects.count(), Game.objects.get().code) == (0, 0, code)
    assert Phone.objects.get().removed
    assert len(said["still_revoked"]) == 5
    assert "ann’s API token “Leaked”" in said["still_revoked"]
    assert said["working_again"] == ["ben’s earlier password"]


@pytest.mark.django_db(transaction=True)
def test_a_restore_says_whom_it_would_let_back_in_before_it_changes_anything(
    command, owner, data_folder, tmp_path, capsys, monkeypatch
):
    forgotten, noted = (tokens.issue(owner, name)[0] for name in ("Forgotten", "Noted"))
    command("backup", backup := tmp_path / "backup.zip")
    forgotten.delete()
    shutil.rmtree(data_folder / "backups")
    noted.delete()
    before, forecast = contents(), "stay so:\n  ann’s API token “Noted”\nRestoring it would make these work again:\n"
    forecast += "  ann’s API token “Forgotten”\n"

    with pytest.raises(CommandError, match="Add --replace"):
        call_command("restore", backup)
    assert forecast in capsys.readouterr().err
    with locks.present_as("site"):
        assert forecast in command("restore", backup, "--replace", "--dry-run")
    assert command("restore", backup, "--dry-run", "--json")["working_again"] == ["ann’s API token “Forgotten”"]
    assert (contents(), kept.backups()) == (before, [])

    said_by_then = []
    monkeypatch.setattr(restoring, "_make_way", lambda *given: said_by_then.append(capsys.readouterr().err))
    call_command("restore", backup, "--replace")
    assert forecast in said_by_then[0]
    assert [token.name for token in Token.objects.all()] == ["Forgotten"]


@pytest.mark.slow
def test_a_revocation_outlives_the_database_and_a_token_that_a_restore_set_aside_comes_back(tmp_path):
    installation = Installation(tmp_path / "data")
    for name in ("Leaked", "Sound"):
        installation.run("token", "--name", name)
    installation.run("backup", tmp_path / "backup.zip")
    installation.run("token", "--revoke", 1)
    (installation.folder / "animayhem.sqlite3").unlink()
    said = installation.run("restore", tmp_path / "backup.zip").stderr
    assert "stay so:\n  owner’s API token “Leaked”" in said
    assert "work again:\n  owner’s API token “Sound”" in said
    assert [token["name"] for token in installation.json("token", "--list")] == ["Sound"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_token_that_was_revoked_under_release_1_stays_revoked(command, data_folder):
    backup = CHECKOUT / "tests" / "version_1" / "backup.zip"
    command("restore", backup, "--replace")
    Token.objects.filter(owner__username="ben").delete()
    shutil.rmtree(data_folder / "backups")  # Release 1 kept no note of either step.
    assert "ben’s API token “Tests”" in command("restore", backup, "--replace", "--json")["still_revoked"]

"""Each archive here is refused with its cause, and the data is as it was."""

import hashlib
import json
import shutil
import zipfile
from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from collection import locks
from tests.support.contents import contents

SCAN = "media/scans/one.jpg"
FUTURE_APP = {"release": "10.0.0", "migrations": [["badges", "0001_initial"]]}


@pytest.fixture
def refused(command, archive):
    def check(words, *options):
        command("token")
        before = contents()
        with pytest.raises(CommandError, match=words):
            command("restore", archive, *(options or ["--replace"]))
        assert contents() == before

    return check


def repack(archive, members=(), relisted=True, **changes):
    """Changes members (None removes one) and the manifest. `relisted` keeps the checksums true."""
    with zipfile.ZipFile(archive) as old:
        held = {name: old.read(name) for name in old.namelist()} | dict(members)
    manifest = json.loads(held.pop("manifest.json")) | changes
    held = {name: content for name, content in held.items() if content is not None}
    if relisted:
        manifest["checksums"] = {name: hashlib.sha256(content).hexdigest() for name, content in held.items()}
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (held | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)


def test_repacking_alone_does_no_harm(command, archive):
    repack(archive)
    assert command("restore", archive, "--replace", "--json")["files"] == 1


def test_what_a_desktop_adds_in_repacking_is_left_out(command, archive):
    repack(archive, {"__MACOSX/._manifest.json": b"x", "media/.DS_Store": b"x", "media/": b""}, relisted=False)
    command("restore", archive, "--replace")
    assert list(contents()["files"]) == ["scans/one.jpg"]


def test_a_backup_that_a_browser_unpacked_is_told_how_to_pack_it_again(command, refused, archive):
    shutil.unpack_archive(archive, folder := archive.with_name("unpacked"))
    with pytest.raises(CommandError, match="has been unpacked"):
        command("restore", folder)
    shutil.make_archive(archive.with_suffix(""), "zip", folder.parent, folder.name)
    refused("inside a folder. Use the zip")


def test_data_is_never_replaced_unasked(refused):
    refused("already holds data. Add --replace", "--json")


@pytest.mark.parametrize("role", ["site", "worker"])
def test_nothing_is_restored_under_a_running_process(refused, role):
    with locks.present_as(role):
        refused("Stop the site")


def test_a_missing_file(refused, archive):
    archive.unlink()
    refused("Cannot read")


@pytest.mark.parametrize("content", [b"", b"Name,Rarity,Quantity\n"])
def test_a_file_that_is_no_zip(refused, archive, content):
    archive.write_bytes(content)
    refused("is not an animayhem backup")


@pytest.mark.parametrize("member", ["notes.txt", "manifest.json"])
def test_somebody_elses_zip(refused, archive, member):
    with zipfile.ZipFile(archive, "w") as foreign:
        foreign.writestr(member, '{"format": "another program", "version": 1}')
    refused("is not an animayhem backup")


def test_an_archive_that_was_cut_short(refused, archive):
    archive.write_bytes(archive.read_bytes()[:-200])
    refused("damaged or cut short")


def test_a_flipped_bit(refused, archive):
    archive.write_bytes(archive.read_bytes().replace(b"a scan", b"a scao", 1))
    refused("damaged")


@pytest.mark.parametrize("members", [{SCAN: b"another"}, {SCAN: None}, {"media/extra.jpg": b"extra"}])
def test_a_member_that_was_changed_removed_or_added(refused, archive, members):
    repack(archive, members, relisted=False)
    refused("damaged")


@pytest.mark.parametrize(
    "change", [{"version": 2, "made": None}, {"migrations": [["accounts", "9999_future"]]}, FUTURE_APP]
)
def test_a_backup_from_a_newer_release(refused, archive, change):
    repack(archive, **change)
    refused("newer release")


@pytest.mark.parametrize("name", ["media/../secret-key", "/media/x", "media//x", "media/..\\x", "media/c:x", "x"])
def test_a_member_that_would_unpack_outside_its_folder(refused, archive, name):
    repack(archive, {name: b"out of place"})
    refused("outside its folder")


@pytest.mark.slow
def test_an_archive_that_unpacks_to_a_huge_size(refused, archive):
    repack(archive, {"media/zeros": bytes(64 * 2**20 + 1)})
    refused("over 200 times its size")


def test_an_archive_that_would_fill_the_disk(refused, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=100))
    refused("the disk has 0 MB free")


@pytest.mark.parametrize(
    "lines",
    [
        None,
        b"",
        b'["id","no_such_column"]\n',
        b'["id","owner_id","name","digest","created"]\n[1,999,"Orphan","0","2026-01-01T00:00:00Z"]\n',
        b'["id","created"]\n[1,"yesterday"]\n',
    ],
    ids=["no table", "empty", "unknown column", "no such owner", "bad date"],
)
def test_rows_that_do_not_fit_leave_the_old_ones_in_place(refused, archive, lines):
    repack(archive, {"tables/accounts_token.jsonl": lines, SCAN: b"must not arrive"})
    refused("rows that do not fit")


@pytest.mark.parametrize("pooled", [{"../secret-key": "0" * 64}, {"scan.jpg": "../../secret-key"}])
def test_a_pooled_file_that_names_another_place(refused, archive, pooled):
    repack(archive, pooled=pooled)
    refused("outside its folder|no checksum")

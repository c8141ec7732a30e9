"""Reads all of a backup before anything is done with it, and writes nothing."""

import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from django.conf import settings

from config.backups.manifest import FORMAT, MANIFEST, MEDIA, TABLES, VERSION, BackupRefused, Label, Manifest
from config.upgrades import is_from_the_future

LARGEST_MANIFEST = 64 * 2**20
# An archive may unpack to this many times its size, or to the allowance if that is more.
MAX_GROWTH = 200
ALLOWANCE = 64 * 2**20

UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, msgspec.DecodeError)
ESCAPES = re.compile(r"^/|[\\:\x00]|//|(^|/)\.{1,2}(/|$)")
# What a desktop adds when a backup is unpacked and packed again. It is never restored.
LITTER = re.compile(r"/$|^__MACOSX/|(^|/)(\.DS_Store|Thumbs\.db)$")
UNPACKED = f"Use the zip as it was made, or zip {MANIFEST}, {TABLES} and {MEDIA} themselves, not their folder."


@contextmanager
def checked(path: Path, *, check_room: bool = True) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Opens a backup that is whole, ours and not from a newer release. Raises BackupRefused for any other."""
    if (path / MANIFEST).is_file():
        raise BackupRefused(f"{path.name} is a backup that has been unpacked. {UNPACKED}")
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupRefused(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        began_as_zip = file.read(2) == b"PK"
        try:
            archive = zipfile.ZipFile(file)
            manifest = _manifest(archive, path.name)
            _check_growth(archive, path)
            if check_room:
                _check_room(archive, path)
            _check_members(archive, manifest, path.name)
        except UNREADABLE as error:
            if not began_as_zip:
                raise BackupRefused(f"{path.name} is not an animayhem backup.") from None
            raise BackupRefused(f"{path.name} is damaged or cut short ({error}).") from None
        yield archive, manifest


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _label(archive) is not None
    except UNREADABLE:
        return False


def manifest_of(path: Path) -> Manifest | None:
    """What a backup says about itself, unchecked. None if that cannot be read."""
    try:
        with zipfile.ZipFile(path) as archive:
            return msgspec.json.decode(_manifest_text(archive), type=Manifest) if _label(archive) else None
    except UNREADABLE:
        return None


def _label(archive: zipfile.ZipFile) -> Label | None:
    if MANIFEST not in archive.namelist() or archive.getinfo(MANIFEST).file_size > LARGEST_MANIFEST:
        return None
    try:
        label = msgspec.json.decode(_manifest_text(archive), type=Label)
    except msgspec.DecodeError:
        return None
    return label if label.format == FORMAT else None


def _manifest_text(archive: zipfile.ZipFile) -> bytes:
    # Only these two methods can be unpacked a piece at a time, whatever size the zip claims.
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise zipfile.BadZipFile("an unknown kind of compression")
    with archive.open(MANIFEST) as member:
        return member.read(LARGEST_MANIFEST)


def _manifest(archive: zipfile.ZipFile, name: str) -> Manifest:
    label = _label(archive)
    if label is None and any(member.endswith(f"/{TABLES}accounts_member.jsonl") for member in archive.namelist()):
        raise BackupRefused(f"{name} holds a backup inside a folder. {UNPACKED}")
    if label is None:
        raise BackupRefused(f"{name} is not an animayhem backup.")
    if label.version <= VERSION:
        manifest = msgspec.json.decode(_manifest_text(archive), type=Manifest)
        if not is_from_the_future(manifest.release, set(manifest.migrations)):
            return manifest
    raise BackupRefused(f"{name} was made by a newer release of animayhem. Upgrade animayhem, then restore it.")


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def _check_growth(archive: zipfile.ZipFile, path: Path) -> None:
    if _unpacked_size(archive) > max(ALLOWANCE, MAX_GROWTH * path.stat().st_size):
        raise BackupRefused(f"{path.name} unpacks to over {MAX_GROWTH} times its size, which no real backup does.")


def _check_room(archive: zipfile.ZipFile, path: Path) -> None:
    if (unpacked := _unpacked_size(archive)) > (free := shutil.disk_usage(settings.DATA_DIR).free):
        raise BackupRefused(f"{path.name} needs {unpacked // 2**20:,} MB, and the disk has {free // 2**20:,} MB free.")


def _check_members(archive: zipfile.ZipFile, manifest: Manifest, name: str) -> None:
    listed = [member for member in archive.namelist() if member != MANIFEST]
    members = [member for member in listed if member in manifest.checksums or not LITTER.search(member)]
    for member in [*members, *(MEDIA + file for file in manifest.pooled)]:
        if ESCAPES.search(member) or not member.startswith((TABLES, MEDIA)):
            raise BackupRefused(f"{name} holds {member!r}, which would unpack outside its folder.")
    if not all(re.fullmatch("[0-9a-f]{64}", checksum) for checksum in manifest.pooled.values()):
        raise BackupRefused(f"{name} is damaged: its list of contents holds something that is no checksum.")
    if odd := set(members) ^ set(manifest.checksums):
        raise BackupRefused(f"{name} is damaged: its list of contents is wrong about {min(odd)!r}.")
    for member, expected in manifest.checksums.items():
        with archive.open(member) as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != expected:  # type: ignore[call-overload]
                raise BackupRefused(f"{name} is damaged: {member!r} has changed since it was made.")

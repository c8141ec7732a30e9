"""The files of the automatic backups. Each is stored once, under its checksum, however many backups name it."""

import filecmp
import hashlib
import io
import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings

from config.backups.checking import manifest_of
from config.backups.manifest import DRAFT, MANIFEST, MEDIA, POOL


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def add(file: Path, folder: Path) -> str:
    """Sees that the pool of the backups in `folder` has a sound copy of a file, and returns its checksum."""
    checksum = checksum_of(file)
    copy = folder / POOL / checksum
    if not (copy.exists() and filecmp.cmp(file, copy, shallow=False)):
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        draft = folder / f"{checksum}{DRAFT}"
        try:
            with file.open("rb") as source, draft.open("wb") as target:
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)
    return checksum


def find(backup: Path, name: str, checksum: str) -> Path | None:
    """A sound copy of one of a backup's pooled files. The zip may have been moved away from its pool."""
    places = [Path(settings.MEDIA_ROOT, name), backup.parent / POOL / checksum, settings.BACKUP_DIR / POOL / checksum]
    return next((place for place in places if place.is_file() and checksum_of(place) == checksum), None)


def drop_unused(folder: Path) -> None:
    """Any backup in the folder keeps its files, also one that was renamed so that it would stay."""
    manifests = filter(None, map(manifest_of, folder.glob("*.zip")))
    used = {checksum for manifest in manifests for checksum in manifest.pooled.values()}
    for file in (folder / POOL).glob("*"):
        if file.name not in used:
            file.unlink()


def size_of_files(backup: Path) -> int:
    size, manifest = 0, manifest_of(backup)
    for checksum in manifest.pooled.values() if manifest else ():
        with suppress(FileNotFoundError):
            size += (backup.parent / POOL / checksum).stat().st_size
    return size


class _Outlet(io.RawIOBase):
    """Collects what a zip writes, until it is taken."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self.pieces = b"".join(self.pieces), []
        return taken


def with_its_files(backup: Path) -> Iterator[bytes]:
    """An automatic backup as one zip that needs no pool, made as it is sent."""
    outlet, manifest = _Outlet(), manifest_of(backup)
    assert manifest
    with zipfile.ZipFile(outlet, "w", strict_timestamps=False) as whole, zipfile.ZipFile(backup) as archive:
        for name in manifest.checksums:
            whole.writestr(archive.getinfo(name), archive.read(name))
            yield outlet.take()
        for name, checksum in list(manifest.pooled.items()):
            if file := find(backup, name, checksum):
                whole.write(file, MEDIA + name)
                manifest.checksums[MEDIA + name] = manifest.pooled.pop(name)
                yield outlet.take()
        manifest.with_files = not manifest.pooled
        whole.writestr(MANIFEST, msgspec.json.encode(manifest), zipfile.ZIP_DEFLATED)
    yield outlet.take()

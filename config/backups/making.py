"""Writes a backup while the site is in use."""

import hashlib
import os
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

import msgspec
from django.conf import settings
from django.utils import timezone

from config import tables
from config.backups import rows
from config.backups.manifest import FORMAT, MANIFEST, MEDIA, TABLES, VERSION, BackupRefused, Manifest
from config.upgrades import applied_migrations

TRIES = 5
DRAFT = ".unfinished"
Progress = Callable[[int, int], None]


def back_up(target: Path, *, with_files: bool = True, progress: Progress | None = None) -> Manifest:
    """Puts a whole backup at `target`, readable by this user alone, or leaves `target` as it was."""
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=DRAFT)
    try:
        with os.fdopen(handle, "wb") as file:
            for _ in range(TRIES):
                file.seek(0)
                file.truncate()
                if manifest := _write(file, with_files, progress):
                    break
            else:
                raise BackupRefused("Files kept being removed while the backup was made. Try again in a moment.")
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _write(file: IO[bytes], with_files: bool, progress: Progress | None) -> Manifest | None:
    """None if a file was deleted between the reading of its row and its own turn."""
    migrations = applied_migrations()
    registry = rows.models_after(migrations)
    manifest = Manifest(FORMAT, VERSION, timezone.now(), sorted(migrations), with_files, checksums={}, rows=0)
    with zipfile.ZipFile(file, "w") as archive:
        with rows.snapshot():
            for name, table in tables.tables(registry).items():
                _add(archive, manifest, f"{TABLES}{name}.jsonl", rows.read(table), zipfile.ZIP_DEFLATED)
                manifest.rows += tables.all_rows(table).count()
            needed = tables.files_in_use(registry) if with_files else set()
        names = sorted(tables.stored_files()) if with_files else []
        for done, name in enumerate(names, start=1):
            with suppress(FileNotFoundError), Path(settings.MEDIA_ROOT, name).open("rb") as stored:
                _add(archive, manifest, MEDIA + name, iter(partial(stored.read, 2**20), b""), zipfile.ZIP_STORED)
            if progress:
                progress(done, len(names))
        # A file that is missing and still in use was lost earlier, and is the doctor's business.
        if (missing := needed - set(manifest.files)) and missing - tables.files_in_use(registry):
            return None
        archive.writestr(MANIFEST, msgspec.json.encode(manifest), zipfile.ZIP_DEFLATED)
    return manifest


def _add(archive: zipfile.ZipFile, manifest: Manifest, name: str, pieces: Iterable[bytes], compression: int) -> None:
    entry = zipfile.ZipInfo(name, manifest.made.timetuple()[:6])
    entry.compress_type = compression
    checksum = hashlib.sha256()
    with archive.open(entry, "w", force_zip64=True) as member:
        for piece in pieces:
            member.write(piece)
            checksum.update(piece)
    manifest.checksums[name] = checksum.hexdigest()

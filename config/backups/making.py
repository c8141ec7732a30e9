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

from config import __version__, tables
from config.backups import pool, rows
from config.backups.manifest import DRAFT, FORMAT, MANIFEST, MEDIA, TABLES, VERSION, BackupRefused, Manifest
from config.upgrades import applied_migrations

TRIES = 5
Progress = Callable[[int, int], None]


def back_up(target: Path, *, pooled: bool = False, progress: Progress | None = None) -> Manifest:
    """Puts a whole backup at `target`, readable by this user alone, or leaves `target` as it was.

    The files of a `pooled` backup go to the pool beside it.
    """
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=DRAFT)
    try:
        with os.fdopen(handle, "wb") as file:
            for _ in range(TRIES):
                file.seek(0)
                file.truncate()
                if manifest := _write(file, target.parent if pooled else None, progress):
                    break
            else:
                raise BackupRefused("Files kept being removed while the backup was made. Try again in a moment.")
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _write(file: IO[bytes], pool_in: Path | None, progress: Progress | None) -> Manifest | None:
    """None if a file was deleted between the reading of its row and its own turn."""
    migrations = applied_migrations()
    registry = rows.models_after(migrations)
    manifest = Manifest(
        FORMAT, VERSION, timezone.now(), sorted(migrations), not pool_in, {}, rows=0, release=__version__
    )
    with zipfile.ZipFile(file, "w") as archive:
        with rows.snapshot():
            for name, table in tables.tables(registry).items():
                _add(archive, manifest, f"{TABLES}{name}.jsonl", rows.read(table), zipfile.ZIP_DEFLATED)
                manifest.rows += tables.all_rows(table).count()
            needed = tables.files_in_use(registry)
        names = sorted(tables.stored_files())
        for done, name in enumerate(names, start=1):
            with suppress(FileNotFoundError):
                _add_file(archive, manifest, name, pool_in)
            if progress:
                progress(done, len(names))
        # A file that is missing and still in use was lost earlier, and is the doctor's business.
        if (missing := needed - {*manifest.files, *manifest.pooled}) and missing - tables.files_in_use(registry):
            return None
        archive.writestr(MANIFEST, msgspec.json.encode(manifest), zipfile.ZIP_DEFLATED)
    return manifest


def _add_file(archive: zipfile.ZipFile, manifest: Manifest, name: str, pool_in: Path | None) -> None:
    path = Path(settings.MEDIA_ROOT, name)
    if pool_in:
        manifest.pooled[name] = pool.add(path, pool_in)
        return
    with path.open("rb") as stored:
        _add(archive, manifest, MEDIA + name, iter(partial(stored.read, 2**20), b""), zipfile.ZIP_STORED)


def _add(archive: zipfile.ZipFile, manifest: Manifest, name: str, pieces: Iterable[bytes], compression: int) -> None:
    entry = zipfile.ZipInfo(name, manifest.made.timetuple()[:6])
    entry.compress_type = compression
    checksum = hashlib.sha256()
    with archive.open(entry, "w", force_zip64=True) as member:
        for piece in pieces:
            member.write(piece)
            checksum.update(piece)
    manifest.checksums[name] = checksum.hexdigest()

"""Puts a backup in place of the present data: all of it, or none."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import msgspec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.utils import timezone

from collection import locks
from config import tables
from config.backups import kept, rows
from config.backups.checking import checked
from config.backups.manifest import MEDIA, TABLES, BackupRefused, Manifest
from config.backups.upgrading import Lines, upgraded
from config.upgrades import bring_up_to_date, shipped_migrations

ROWS_DO_NOT_FIT = (DataError, IntegrityError, ValidationError, msgspec.DecodeError, LookupError, ValueError, TypeError)


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    # Where the data that was replaced can be found.
    former_data: Path | None


def restore(path: Path, *, replace: bool) -> Restored:
    with checked(path) as (archive, manifest), locks.hold("site") as alone:
        if not alone or locks.is_present("site") or locks.is_present("worker"):
            raise BackupRefused("animayhem is running on this data. Stop the site and its workers, then restore.")
        former_data = _make_way(replace)
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
            try:
                _put_in_place(archive, manifest, Path(folder))
            except ROWS_DO_NOT_FIT as error:
                raise BackupRefused(f"{path.name} holds rows that do not fit the database: {error}") from error
    return Restored(manifest, former_data)


def _make_way(replace: bool) -> Path | None:
    """Readies the database, and keeps whatever is about to be replaced."""
    damaged = is_damaged()
    if not damaged:
        bring_up_to_date()
        if not kept.holds_data() and not tables.stored_files():
            return None
    if not replace:
        raise BackupRefused(
            f"{settings.DATA_DIR} already holds data. Add --replace to put the backup in its place; "
            "the present data is kept in backups/."
        )
    return _set_damaged_database_aside() if damaged else kept.keep(kept.BEFORE_RESTORE)


def is_damaged() -> bool:
    """Whether SQLite finds its own file corrupt."""
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            return bool(cursor.fetchone()[0] != "ok")
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return True
        raise


def _set_damaged_database_aside() -> Path:
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    aside = Path(settings.BACKUP_DIR, f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}")
    aside.mkdir(parents=True, exist_ok=True)
    for part in database.parent.glob(f"{database.name}*"):
        shutil.move(part, aside)
    shutil.copytree(settings.MEDIA_ROOT, aside / "media", dirs_exist_ok=True)
    bring_up_to_date()
    return aside


def _put_in_place(archive: zipfile.ZipFile, manifest: Manifest, folder: Path) -> None:
    def archived(table: tables.Table) -> Iterator[bytes]:
        with archive.open(f"{TABLES}{table._meta.db_table}.jsonl") as lines:
            yield from lines

    archive.extractall(folder, [MEDIA + name for name in manifest.files])
    migrations = set(manifest.migrations)
    is_current = migrations == shipped_migrations()
    source = nullcontext(archived) if is_current else upgraded(archived, migrations, folder)
    with source as lines, transaction.atomic():
        _replace_rows(lines)
        # Files arrive before the rows that name them are committed, and leave only afterwards.
        for name in manifest.files:
            target = Path(settings.MEDIA_ROOT, name)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(folder / MEDIA / name, target)
    if manifest.with_files:
        for name in tables.stored_files() - set(manifest.files):
            Path(settings.MEDIA_ROOT, name).unlink()
    shutil.rmtree(settings.CACHE_DIR, ignore_errors=True)


def _replace_rows(lines: Lines) -> None:
    own = tables.tables()
    with connection.cursor() as cursor:
        for name in [*own, *tables.PASSING, Session._meta.db_table]:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        for table in own.values():
            rows.insert(table, lines(table))
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(own.values())):
            cursor.execute(statement)

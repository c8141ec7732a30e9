"""Puts a backup in place of the present data: all of it, or none."""

import logging
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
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
from config.backups import kept, leftovers, pool, revoked, rows
from config.backups.checking import checked
from config.backups.manifest import MEDIA, TABLES, BackupRefused, Manifest
from config.backups.upgrading import Lines, upgraded
from config.upgrades import bring_up_to_date, is_in_use, shipped_migrations

logger = logging.getLogger(__name__)

ROWS_DO_NOT_FIT = (DataError, IntegrityError, ValidationError, msgspec.DecodeError, LookupError, ValueError, TypeError)


@dataclass
class Restored:
    manifest: Manifest
    access: revoked.Access
    # Where the data that was replaced can be found.
    former_data: Path | None = None
    # Pooled files of which no copy was found.
    missing: list[str] = field(default_factory=list)
    is_untouched: bool = True


def restore(
    path: Path, *, replace: bool, dry_run: bool = False, announce: Callable[[revoked.Access], object] | None = None
) -> Restored:
    """`announce` is told who would be let back in, before anything is changed. A dry run ends there."""
    if leftovers.of_killed_restores() and not is_damaged():  # They may take up the room that this one needs.
        bring_up_to_date()
        leftovers.clear_after_a_kill()
    with checked(path) as (archive, manifest), locks.hold("site") as alone, locks.hold("restore"):
        if not dry_run and (not alone or is_in_use()):
            raise BackupRefused("animayhem is running on this data. Stop the site and its workers, then restore.")
        if not (damaged := is_damaged()):
            bring_up_to_date()
        is_first_of_release_1 = manifest.release == "1.0.0" and not kept.backups(kept.AFTER_RESTORE)
        restored = None
        try:
            with leftovers.work_folder() as folder, _lines_of(archive, manifest, folder) as lines:
                access = revoked.foresee(lines, has_database=not damaged, absent_is_revoked=is_first_of_release_1)
                if announce:
                    announce(access)
                if dry_run:
                    return Restored(manifest, access)
                restored = Restored(manifest, access, _make_way(replace, damaged))
                _put_in_place(path, archive, lines, restored, folder)
        except ROWS_DO_NOT_FIT as error:
            raise BackupRefused(f"{path.name} holds rows that do not fit the database: {error}") from error
        finally:
            if restored and restored.is_untouched and restored.former_data and restored.former_data.is_file():
                restored.former_data.unlink()  # Nothing was replaced after all.
        _back_up_afresh(path)
    return restored


def _lines_of(archive: zipfile.ZipFile, manifest: Manifest, folder: Path) -> AbstractContextManager[Lines]:
    """The backup's rows, in the shape of today's tables."""

    def archived(table: tables.Table) -> Iterator[bytes]:
        with archive.open(f"{TABLES}{table._meta.db_table}.jsonl") as lines:
            yield from lines

    migrations = set(manifest.migrations)
    return nullcontext(archived) if migrations >= shipped_migrations() else upgraded(archived, migrations, folder)


def _back_up_afresh(source: Path) -> None:
    """All the older backups hold the data that was replaced, so they are no way back to what is here now."""
    try:
        kept.keep(kept.AFTER_RESTORE)
    except OSError as error:
        logger.warning("The restored data could not be backed up: %s", error)
    kept.prune(kept.BEFORE_RESTORE, kept.AFTER_RESTORE, spare=source)


def _make_way(replace: bool, damaged: bool) -> Path | None:
    """Keeps whatever is about to be replaced."""
    if not (damaged or kept.holds_data() or tables.stored_files()):
        return None
    if not replace:
        raise BackupRefused(
            f"{settings.DATA_DIR} already holds data. Add --replace to put the backup in its place; "
            f"the present data is kept in {settings.BACKUP_DIR}."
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
    aside = kept.folder() / f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}"
    shutil.copytree(settings.MEDIA_ROOT, aside / "media", dirs_exist_ok=True)
    for part in database.parent.glob(f"{database.name}*"):
        shutil.move(part, aside)
    database.touch(mode=0o600)
    bring_up_to_date()
    return aside


def _put_in_place(path: Path, archive: zipfile.ZipFile, lines: Lines, restored: Restored, folder: Path) -> None:
    manifest, stored = restored.manifest, tables.stored_files()
    arriving = _unpack_files(path, archive, restored, folder)
    leaving = stored - {*manifest.files, *manifest.pooled} if manifest.covers_files else set()
    with transaction.atomic():
        in_use = tables.files_in_use()
        _replace_rows(lines)
        restored.access.revoke_again()
        # Files arrive before the rows that name them are committed, and leave only afterwards.
        leftovers.put_in_doubt(folder, (set(arriving) - stored) | (leaving & in_use))
        for name in arriving:
            target = Path(settings.MEDIA_ROOT, name)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(folder / MEDIA / name, target)
        restored.is_untouched = False  # From here on, an interruption may come after the commit.
    leftovers.put_in_doubt(folder, leaving)


def _unpack_files(path: Path, archive: zipfile.ZipFile, restored: Restored, folder: Path) -> list[str]:
    """Gathers in the work folder the files that media/ needs, and returns their names."""
    names = restored.manifest.files
    archive.extractall(folder, [MEDIA + name for name in names])
    for name, checksum in restored.manifest.pooled.items():
        if not (copy := pool.find(path, name, checksum)):
            restored.missing.append(name)
        elif copy != Path(settings.MEDIA_ROOT, name):
            (folder / MEDIA / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(copy, folder / MEDIA / name)
            names.append(name)
    return names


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

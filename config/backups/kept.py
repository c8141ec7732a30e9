"""The backups that the site makes and keeps by itself: the last few of each kind."""

import logging
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from collection.locks import lock_file
from config import tables
from config.accounts.models import Member
from config.backups import pool
from config.backups.checking import checked, manifest_of
from config.backups.making import Progress, back_up
from config.backups.manifest import DRAFT, BackupRefused, Manifest
from config.environment import quoted

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Kind:
    prefix: str
    label: str
    pooled: bool
    most: int


FULL = Kind("full", "Made on request", pooled=False, most=3)
DAILY = Kind("daily", "Daily", pooled=True, most=7)
BEFORE_UPGRADE = Kind("before-upgrade", "Before an upgrade", pooled=True, most=5)
BEFORE_RESTORE = Kind("before-restore", "What a restore replaced", pooled=False, most=3)
AFTER_RESTORE = Kind("after-restore", "After a restore", pooled=True, most=1)
BEFORE_LOSS = Kind("before-loss", "The last before the database went missing", pooled=True, most=3)
KINDS = [FULL, DAILY, BEFORE_UPGRADE, BEFORE_RESTORE, AFTER_RESTORE, BEFORE_LOSS]


@dataclass(frozen=True)
class Kept:
    path: Path
    kind: Kind
    made: datetime

    @property
    def name(self) -> str:
        return self.path.name

    @cached_property
    def manifest(self) -> Manifest | None:
        return manifest_of(self.path)

    @property
    def with_files(self) -> bool:
        return bool(self.manifest and self.manifest.covers_files)

    @property
    def size(self) -> int:
        """In bytes, with its files."""
        return self.path.stat().st_size + pool.size_of_files(self.path)


def backups(*kinds: Kind) -> list[Kept]:
    """Newest first. Those made before the folder for backups moved are still in the data folder."""
    found = [
        Kept(path, kind, datetime.fromtimestamp(path.stat().st_mtime, UTC))
        for folder in _folders()
        for kind in kinds or KINDS
        for path in folder.glob(f"{kind.prefix}-*.zip")
    ]
    return sorted(found, key=lambda backup: (backup.made, backup.name), reverse=True)


def _folders() -> set[Path]:
    return {Path(settings.BACKUP_DIR), Path(settings.DATA_DIR, "backups")}


def named(name: str) -> Kept | None:
    return next((backup for backup in backups() if backup.name == name), None)


def latest() -> Kept | None:
    """The newest sound backup of the present data. Whatever was made before a restore holds data that was replaced."""
    for backup in backups(FULL, DAILY, BEFORE_UPGRADE, BEFORE_RESTORE, AFTER_RESTORE):
        if backup.kind == BEFORE_RESTORE:
            break
        try:
            with checked(backup.path, check_room=False):
                return backup
        except BackupRefused as refusal:
            logger.warning("%s", refusal)
    return None


def folder() -> Path:
    path = Path(settings.BACKUP_DIR)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def keep(kind: Kind, progress: Progress | None = None) -> Path:
    """Makes a backup. The older ones stay until `prune`."""
    with FileLock(lock_file("backup")):
        for left_by_a_crash in folder().glob(f"*{DRAFT}"):
            left_by_a_crash.unlink()
        back_up(path := _new_path(kind), pooled=kind.pooled, progress=progress)
    logger.info("Backed up to %s", path)
    return path


def _new_path(kind: Kind) -> Path:
    moment = timezone.localtime()
    while (path := folder() / f"{kind.prefix}-{moment:%Y-%m-%d-%H%M%S}.zip").exists():
        moment += timedelta(seconds=1)
    return path


def prune(*kinds: Kind, spare: Path | None = None) -> None:
    """Drops the oldest backups of these kinds. Call it only once the work that made a newer one has succeeded."""
    with FileLock(lock_file("backup")):
        for kind in kinds:
            for old in backups(kind)[kind.most :]:
                if not (spare and old.path.samefile(spare)):
                    old.path.unlink()
        for place in _folders():
            pool.drop_unused(place)


def holds_data() -> bool:
    """False for a new installation, whose only rows are those that starting it makes."""
    others = [table for table in tables.tables().values() if table._meta.app_label != "accounts"]
    return _has_signed_up() or any(tables.all_rows(table).exists() for table in others)


def _has_signed_up() -> bool:
    return Member.objects.exclude(password__startswith="!").exists()


def back_up_daily() -> Path | None:
    """Makes the day's backup, unless it has been made."""
    with FileLock(lock_file("daily-backup")):
        made_today = any(timezone.localdate(backup.made) == timezone.localdate() for backup in backups(DAILY))
        if made_today or not holds_data():
            return None
        made = keep(DAILY)
        prune(DAILY, BEFORE_UPGRADE, BEFORE_LOSS)
        return made


def save_from_rotation() -> None:
    """For a start that finds no database. A week of the new one's daily backups would push out all of the old one's."""
    if (last := latest()) and not any(copy.made == last.made for copy in backups(BEFORE_LOSS)):
        copy = last.path.with_name(_new_path(BEFORE_LOSS).name)
        try:
            copy.hardlink_to(last.path)
        except OSError:  # Some disks have no links.
            shutil.copy2(last.path, copy)


def lost_data_notice() -> str:
    """Tells of the backups of a database that went missing, until one is restored or somebody begins afresh."""
    last = next(iter(backups(BEFORE_LOSS)), None)
    if not last or _has_signed_up() or any(backup.made > last.made for backup in backups(AFTER_RESTORE)):
        return ""
    return (
        f"No database was found in {settings.DATA_DIR}, so an empty one was made. There is a backup of the old one, "
        f"from {timezone.localtime(last.made):%Y-%m-%d %H:%M}. {how_to_restore(last)}"
    )


def how_to_restore(backup: Kept | None) -> str:
    start = f"{settings.COMMAND} restore --replace"
    if backup:
        return f"To go back to it, stop the site and run: {start} {quoted(backup.path)}"
    return f"Stop the site, then restore your own latest backup, or the one that you last restored: {start} FILE"

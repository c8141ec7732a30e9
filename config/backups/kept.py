"""The backups that are kept in the data folder: the last few of each kind."""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from collection.locks import lock_file
from config import tables
from config.accounts.models import Member
from config.backups.making import DRAFT, Progress, back_up
from config.upgrades import applied_migrations

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Kind:
    prefix: str
    label: str
    with_files: bool
    most: int


FULL = Kind("full", "Everything", with_files=True, most=3)
DAILY = Kind("daily", "Daily, without scans", with_files=False, most=7)
BEFORE_UPGRADE = Kind("before-upgrade", "Before an upgrade, without scans", with_files=False, most=5)
BEFORE_RESTORE = Kind("before-restore", "Everything, before a restore", with_files=True, most=3)
KINDS = [FULL, DAILY, BEFORE_UPGRADE, BEFORE_RESTORE]


@dataclass(frozen=True)
class Kept:
    path: Path
    kind: Kind
    made: datetime
    size: int

    @property
    def name(self) -> str:
        return self.path.name


def backups(*kinds: Kind) -> list[Kept]:
    """Newest first."""
    found = [
        Kept(path, kind, datetime.fromtimestamp(path.stat().st_mtime, UTC), path.stat().st_size)
        for kind in kinds or KINDS
        for path in Path(settings.BACKUP_DIR).glob(f"{kind.prefix}-*.zip")
    ]
    return sorted(found, key=lambda backup: (backup.made, backup.name), reverse=True)


def named(name: str) -> Kept | None:
    return next((backup for backup in backups() if backup.name == name), None)


def keep(kind: Kind, progress: Progress | None = None) -> Path:
    """Makes a backup, and only then drops the oldest of its kind."""
    folder = Path(settings.BACKUP_DIR)
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(lock_file("backup")):
        for left_by_a_crash in folder.glob(f"*{DRAFT}"):
            left_by_a_crash.unlink()
        moment = timezone.localtime()
        while (path := folder / f"{kind.prefix}-{moment:%Y-%m-%d-%H%M%S}.zip").exists():
            moment += timedelta(seconds=1)
        back_up(path, with_files=kind.with_files, progress=progress)
        for old in backups(kind)[kind.most :]:
            old.path.unlink()
    logger.info("Backed up to %s", path)
    return path


def holds_data() -> bool:
    """False for a new installation, whose only rows are those that starting it makes."""
    others = [table for table in tables.tables().values() if table._meta.app_label != "accounts"]
    has_signed_up = Member.objects.exclude(password__startswith="!").exists()
    return has_signed_up or any(tables.all_rows(table).exists() for table in others)


def back_up_daily() -> Path | None:
    """Makes the day's backup, unless it has been made."""
    with FileLock(lock_file("daily-backup")):
        made_today = any(timezone.localdate(backup.made) == timezone.localdate() for backup in backups(DAILY))
        return keep(DAILY) if not made_today and holds_data() else None


def back_up_before_upgrade() -> None:
    if any(app == "accounts" for app, _ in applied_migrations()):
        keep(BEFORE_UPGRADE)

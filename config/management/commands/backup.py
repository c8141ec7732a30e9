from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from collection.commands import SiteCommand
from config.backups.checking import is_backup
from config.backups.making import back_up
from config.backups.manifest import BackupRefused


class Command(SiteCommand):
    help = "Writes everything, scans included, to one archive. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write it; an older backup is replaced")

    def handle(self, *args: Any, **options: Any) -> None:
        target: Path = options["file"].resolve()
        _check_place(target)
        try:
            manifest = back_up(target)
        except BackupRefused as refusal:
            raise CommandError(refusal) from None
        rows, files = manifest.rows, len(manifest.files)
        self.answer(
            {"file": str(target), "rows": rows, "files": files},
            f"Backed up {rows:,} rows and {files:,} files to {target}",
        )


def _check_place(target: Path) -> None:
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a file, such as {target / 'animayhem.zip'}")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent} to write the backup in.")
    if target.is_relative_to(settings.MEDIA_ROOT):
        raise CommandError("A backup cannot go in media/, since it holds that folder. Name another place.")
    if target.exists() and not (target.is_file() and (target.stat().st_size == 0 or is_backup(target))):
        raise CommandError(f"{target} exists and is not a backup, so it was left alone. Name another file.")

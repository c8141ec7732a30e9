from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from collection.commands import SiteCommand
from config.backups.manifest import BackupRefused
from config.backups.restoring import restore


class Command(SiteCommand):
    help = "Checks a backup, then puts it in place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace the present data, keeping it in backups/")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            restored = restore(options["file"], replace=options["replace"])
        except BackupRefused as refusal:
            raise CommandError(f"{refusal} Nothing was restored.") from None
        manifest, former = restored.manifest, restored.former_data
        rows, files = manifest.rows, len(manifest.files)
        lines = [f"Restored {rows:,} rows and {files:,} files from {manifest.made:%Y-%m-%d %H:%M} UTC."]
        if not manifest.with_files:
            lines.append("It holds the database alone, so media/ is as it was. `animayhem doctor` lists missing files.")
        if former:
            lines.append(f"The data that it replaced is in {former}")
        self.answer({"rows": rows, "files": files, "former_data": former and str(former)}, "\n".join(lines))

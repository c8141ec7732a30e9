from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.timezone import localtime

from collection.commands import SiteCommand
from config.backups.manifest import POOL, BackupRefused
from config.backups.restoring import restore
from config.backups.revoked import Access


class Command(SiteCommand):
    help = "Checks a backup, then puts it in place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="replace the present data, keeping a backup of it")
        parser.add_argument("--dry-run", action="store_true", help="only say who would be let back in")

    def handle(self, *args: Any, **options: Any) -> None:
        dry_run = options["dry_run"]
        try:
            announce = None if dry_run else self._announce
            restored = restore(options["file"], replace=options["replace"], dry_run=dry_run, announce=announce)
        except BackupRefused as refusal:
            raise CommandError(f"{refusal} Nothing was restored.") from None
        access = {"still_revoked": restored.access.still_revoked, "working_again": restored.access.working_again}
        if dry_run:
            forecast = _forecast(restored.access) or ["Restoring it would let nobody back in."]
            self.answer(access, "\n".join([*forecast, "Nothing was restored."]))
            return
        manifest, former, missing = restored.manifest, restored.former_data, restored.missing
        rows, files = manifest.rows, len(manifest.files) + len(manifest.pooled) - len(missing)
        lines = [f"Restored {rows:,} rows and {files:,} files from {localtime(manifest.made):%Y-%m-%d %H:%M}."]
        if not manifest.covers_files:
            lines.append("It holds the database alone, so media/ is as it was.")
            lines.append(f"`{settings.COMMAND} doctor` lists missing files.")
        if missing:
            lines.append(
                f"{len(missing):,} of its files were not found. An automatic backup keeps them in the folder {POOL}/ "
                "beside it: put that folder next to the zip, and restore again."
            )
        if former:
            lines.append(f"The data that it replaced is in {former}")
        if again := len(restored.access.working_again):
            lines.append(
                f"Passwords, tokens or links that work again: {again:,}. Revoke or change any that should not."
            )
        answer = {"rows": rows, "files": files, "missing": missing, "former_data": former and str(former)}
        self.answer(answer | access, "\n".join(lines))

    def _announce(self, access: Access) -> None:
        for line in _forecast(access):
            self.note(line)


def _forecast(access: Access) -> list[str]:
    return [
        *_listed("These were revoked after the backup was made, and will stay so:", access.still_revoked),
        *_listed("Restoring it would make these work again:", access.working_again),
    ]


def _listed(heading: str, things: list[str]) -> list[str]:
    return [heading, *(f"  {thing}" for thing in things)] if things else []

"""What a backup says about itself."""

from datetime import datetime

import msgspec

FORMAT = "animayhem backup"
VERSION = 1
MANIFEST = "manifest.json"
TABLES = "tables/"
MEDIA = "media/"


class BackupRefused(Exception):
    """The message says why, in words for the user."""


class Label(msgspec.Struct):
    """The part that every version keeps, so that an old release can tell a newer backup from a damaged one."""

    format: str
    version: int


class Manifest(Label):
    made: datetime
    migrations: list[tuple[str, str]]
    # False for automatic backups, which hold the database alone.
    with_files: bool
    # The SHA-256 of each other member of the zip. A table's first line names its columns, and each other is a row.
    checksums: dict[str, str]
    rows: int

    @property
    def files(self) -> list[str]:
        return [name.removeprefix(MEDIA) for name in self.checksums if name.startswith(MEDIA)]

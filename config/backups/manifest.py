"""What a backup says about itself."""

from datetime import datetime

import msgspec

FORMAT = "animayhem backup"
VERSION = 1
MANIFEST = "manifest.json"
TABLES = "tables/"
MEDIA = "media/"
# The folder, beside the automatic backups, where their files lie once each under their SHA-256.
POOL = "files"
# How the name of a file ends until it is whole.
DRAFT = ".unfinished"


class BackupRefused(Exception):
    """The message says why, in words for the user."""


class Label(msgspec.Struct):
    """The part that every version keeps, so that an old release can tell a newer backup from a damaged one."""

    format: str
    version: int


class Manifest(Label):
    made: datetime
    migrations: list[tuple[str, str]]
    # Whether the zip itself holds all of media/. If not, release 1 leaves media/ alone when it restores one.
    with_files: bool
    # The SHA-256 of each other member of the zip. A table's first line names its columns, and each other is a row.
    checksums: dict[str, str]
    rows: int
    release: str = "1.0.0"
    # The SHA-256 of each file of media/ that lies in the pool instead of in the zip.
    pooled: dict[str, str] = {}

    @property
    def covers_files(self) -> bool:
        """False for release 1's automatic backups, which hold the database alone."""
        return self.with_files or self.release != "1.0.0"

    @property
    def files(self) -> list[str]:
        return [name.removeprefix(MEDIA) for name in self.checksums if name.startswith(MEDIA)]

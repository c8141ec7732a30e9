"""Brings an older backup's rows up to this release, by migrating them in a scratch database."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from config import tables
from config.backups import rows
from config.upgrades import Migrations

SCRATCH = "restoring"
Lines = Callable[[tables.Table], Iterable[bytes]]


@contextmanager
def upgraded(old_lines: Lines, migrations: Migrations, folder: Path) -> Iterator[Lines]:
    """Yields the lines of today's tables, given those of the tables as they were after `migrations`."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "scratch.sqlite3"}
    scratch = DatabaseWrapper(connections.configure_settings({"default": described})["default"], SCRATCH)
    connections[SCRATCH] = scratch
    try:
        then = MigrationExecutor(scratch)
        latest = then.loader.graph.leaf_nodes()
        then.migrate(
            None, plan=[step for step in then.migration_plan(latest) if (step[0].app_label, step[0].name) in migrations]
        )
        with transaction.atomic(using=SCRATCH):
            for table in tables.tables(rows.models_after(migrations)).values():
                rows.insert(table, old_lines(table), using=SCRATCH)
        MigrationExecutor(scratch).migrate(latest)
        yield lambda table: rows.read(table, using=SCRATCH)
    finally:
        scratch.close()
        del connections[SCRATCH]

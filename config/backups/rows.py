"""Tables to JSON lines and back, the same on SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import msgspec
from django.apps import apps as installed
from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from config.tables import Table, all_rows, columns
from config.upgrades import Migrations, shipped_migrations

BATCH = 2000


def models_after(migrations: Migrations) -> Apps:
    """The models as they stood when just these migrations had been applied."""
    shipped = shipped_migrations()
    if migrations >= shipped:
        return installed
    return MigrationLoader(None).project_state(sorted(migrations & shipped)).apps


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see the database at one moment, and hold up no writer, as `atomic` on SQLite would."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def read(table: Table, using: str = DEFAULT_DB_ALIAS) -> Iterator[bytes]:
    names = [field.attname for field in columns(table)]
    encode = msgspec.json.Encoder().encode
    yield encode(names) + b"\n"
    for row in all_rows(table, using).values_list(*names).iterator(BATCH):
        yield encode(row) + b"\n"


def _decoded(table: Table, lines: Iterable[bytes]) -> "tuple[list[models.Field[Any, Any]], Iterator[Any]]":
    rows = map(msgspec.json.decode, lines)
    if not (header := next(rows, None)):
        raise ValueError(f"{table._meta.db_table} has no first line")
    by_name = {field.attname: field for field in columns(table)}
    return [by_name[name] for name in header], rows


def unsaved(table: Table, lines: Iterable[bytes]) -> Iterator[Any]:
    """The lines as instances of their model, for looking at without touching the database."""
    fields, rows = _decoded(table, lines)
    for row in rows:
        yield table(**{field.attname: field.to_python(value) for field, value in zip(fields, row, strict=True)})


def insert(table: Table, lines: Iterable[bytes], using: str = DEFAULT_DB_ALIAS) -> None:
    """Plain INSERTs, since saving a model would stamp `auto_now` fields afresh."""
    database = connections[using]
    fields, rows = _decoded(table, lines)
    quote = database.ops.quote_name
    names, slots = ", ".join(quote(field.column) for field in fields), ", ".join("%s" for _ in fields)
    statement = f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({slots})"
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            stored = [[_stored(*cell, database) for cell in zip(fields, row, strict=True)] for row in batch]
            cursor.executemany(statement, stored)


def _stored(field: "models.Field[Any, Any]", value: object, database: BaseDatabaseWrapper) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
    return field.get_db_prep_save(field.to_python(value), database)

"""All that belongs to one member, found by following the models, so that a new app is never left out."""

import logging
import zipfile
from contextlib import suppress
from functools import reduce
from operator import or_
from pathlib import Path
from typing import IO, Any

import msgspec
from django.conf import settings
from django.db import models, transaction

from collection.imports.uploads import drop_cache
from companion.games import notices
from companion.games.models import Game, TooNew
from config import tables
from config.accounts.models import Member
from config.backups.rows import snapshot

logger = logging.getLogger(__name__)

# Columns that let their holder in. An export is a file that people pass around.
SECRET_COLUMNS = {"password", "digest", "token", "secret", "code"}
SEALED = "Games in play on screen, or against a computer with hidden cards, are left out until they end.\n"


def rows_of(member: Member) -> dict[tables.Table, models.QuerySet[Any]]:
    """The rows that would go with this member, by table."""
    found = {table: _owned(table, member, ()) for table in tables.tables().values()}
    return {table: rows for table, rows in found.items() if rows is not None}


def _owned(table: tables.Table, member: Member, visited: tuple[tables.Table, ...]) -> models.QuerySet[Any] | None:
    if table is Member:
        return tables.all_rows(table).filter(pk=member.pk)
    parents = [
        field
        for field in tables.columns(table)
        if isinstance(field, models.ForeignKey)
        and field.remote_field.on_delete is models.CASCADE
        and field.related_model not in (*visited, table)
    ]
    ties = [
        models.Q(**{f"{field.name}__in": rows.order_by()})
        for field in [field for field in parents if field.related_model is Member] or parents
        if (rows := _owned(field.related_model, member, (*visited, table))) is not None  # type: ignore[arg-type]
    ]
    return tables.all_rows(table).filter(reduce(or_, ties)) if ties else None


def files_of(member: Member) -> set[str]:
    return {name for rows in rows_of(member).values() for name in tables.files_named_in(rows)}


def export(member: Member, file: IO[bytes]) -> None:
    """Writes a zip with a JSON list for each table that has rows of theirs, and their files."""
    notices.my_data_taken(member)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        with snapshot():
            sealed = _sealed_games(member)
            if sealed:
                archive.writestr("games-in-play.txt", SEALED)
            for table, every in rows_of(member).items():
                if (rows := _without(every, sealed)).exists():
                    with archive.open(f"data/{table._meta.db_table}.json", "w", force_zip64=True) as listing:
                        _write_rows(rows, listing)
            names = files_of(member)
        for name in sorted(names):
            with suppress(FileNotFoundError):
                archive.write(Path(settings.MEDIA_ROOT, name), f"media/{name}", zipfile.ZIP_STORED)


def _sealed_games(member: Member) -> list[int]:
    sealed = []
    for game in Game.objects.of(member).filter(ended_at=None):
        with suppress(TooNew):
            sealed += [game.pk] * game.sealed
    return sealed


def _without(rows: models.QuerySet[Any], games: list[int]) -> models.QuerySet[Any]:
    if rows.model is Game:
        return rows.exclude(pk__in=games)
    return rows.exclude(game__in=games) if rows.model._meta.app_label == "games" else rows


def _write_rows(rows: models.QuerySet[Any], listing: IO[bytes]) -> None:
    shown = [field.attname for field in tables.columns(rows.model) if not SECRET_COLUMNS & set(field.name.split("_"))]
    for index, row in enumerate(rows.values(*shown).iterator()):
        listing.write((b",\n" if index else b"[\n") + msgspec.json.encode(row))
    listing.write(b"\n]\n")


def erase(member: Member) -> Member | None:
    """Deletes a member with their rows and files. A site needs its owner, who is returned with an empty account."""
    with transaction.atomic():
        names = files_of(member)
        for upload in member.imports.all():
            drop_cache(upload)
        Member.objects.filter(pk=member.pk).delete()
        # A new id, so that nothing cached for the old one can be shown again.
        successor = None
        if member.is_superuser:
            successor = Member.objects.create(username=member.username, password=member.password, is_superuser=True)
    logger.info("Deleted member %s with all their data", member.pk)
    for name in (names | _in_folders_of(member)) - tables.files_in_use():
        Path(settings.MEDIA_ROOT, name).unlink(missing_ok=True)
    return successor


def _in_folders_of(member: Member) -> set[str]:
    """Files that no row may name, such as one that a crash left. A member's id is the first number in their paths."""
    return {
        name
        for name in tables.stored_files()
        if next(filter(str.isdecimal, name.split("/")[:-1]), None) == str(member.pk)
    }

"""The installation's data seen as plain tables, whatever apps there are: for backups, exports and the doctor."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, models

Table = type[models.Model]

# Nothing in these is worth keeping: sign-in attempts, and links to Django's unused groups and permissions.
PASSING = {"throttle_attempt", "accounts_member_groups", "accounts_member_user_permissions"}


def tables(registry: Apps = installed) -> dict[str, Table]:
    """The tables of members' data, by name. `registry` may be that of an earlier migration."""
    own = {app.label for app in installed.get_app_configs() if app.name in settings.PROJECT_APPS} - {"config"}
    return {
        model._meta.db_table: model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.app_label in own and not model._meta.proxy and model._meta.db_table not in PASSING
    }


def columns(table: Table) -> list["models.Field[Any, Any]"]:
    return [field for field in table._meta.concrete_fields if not field.generated]


def all_rows(table: Table, using: str = DEFAULT_DB_ALIAS) -> models.QuerySet[Any]:
    """Every row, also those that the model's own manager hides."""
    return models.QuerySet(table, using=using).order_by("pk")


def files_named_in(rows: models.QuerySet[Any]) -> Iterator[str]:
    for field in columns(rows.model):
        if isinstance(field, models.FileField):
            yield from filter(None, rows.order_by().values_list(field.name, flat=True).distinct())


def files_in_use(registry: Apps = installed) -> set[str]:
    return {name for table in tables(registry).values() for name in files_named_in(all_rows(table))}


def stored_files() -> set[str]:
    """The name of every file in media/, as a FileField would hold it."""
    media = Path(settings.MEDIA_ROOT)
    return {path.relative_to(media).as_posix() for path in media.rglob("*") if path.is_file()} - {".gitkeep"}

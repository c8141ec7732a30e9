"""Brings the database up to this release before a command uses it."""

import pkgutil
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection


def shipped_migrations() -> set[tuple[str, str]]:
    """Every (app, migration) in this release. Listing the files is much quicker than loading them."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def applied_migrations() -> set[tuple[str, str]]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def bring_up_to_date() -> None:
    from filelock import FileLock

    with FileLock(settings.DATA_DIR / "locks" / "upgrade"):
        if shipped_migrations() - applied_migrations():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)

"""Brings the database up to this release before a command uses it."""

import pkgutil
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

from collection.locks import lock_file

Migrations = set[tuple[str, str]]


def shipped_migrations() -> Migrations:
    """Every (app, migration) in this release. Listing the files is much quicker than loading them."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def applied_migrations() -> Migrations:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def bring_up_to_date() -> None:
    with FileLock(lock_file("upgrade")):
        shipped, applied = shipped_migrations(), applied_migrations()
        if applied - shipped:
            raise CommandError("This data was last used by a newer release of animayhem. Upgrade animayhem to use it.")
        if shipped - applied:
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)

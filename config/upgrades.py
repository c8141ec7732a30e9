"""Brings the database up to this release before a command uses it."""

import pkgutil
import re
import time
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

from collection import locks
from config import __version__
from config.models import Release

Migrations = set[tuple[str, str]]
SECONDS_TO_STOP = 3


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


def is_from_the_future(release: str, migrations: Migrations) -> bool:
    """Whether data with these migrations, which that release last migrated, needs a newer animayhem than this one.

    A migration that is merely unknown proves nothing, since it may belong to an app that has since been removed.
    """
    shipped = shipped_migrations()
    unknown = migrations - shipped
    if unknown and _numbers(release) > _numbers(__version__):
        return True
    # Between releases, a checkout may be a few migrations behind its data.
    latest = dict(sorted(shipped))
    return any(app in latest and name > latest[app] for app, name in unknown)


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


def _stored_release(applied: Migrations) -> str:
    stored = Release.objects.first() if ("config", "0001_initial") in applied else None
    return stored.version if stored else "1.0.0"


def bring_up_to_date() -> bool:
    """Migrates if that is needed, and says whether the database had to be made anew."""
    with FileLock(locks.lock_file("upgrade")):
        applied = applied_migrations()
        if is_from_the_future(_stored_release(applied), applied):
            raise CommandError("This data was last used by a newer release of animayhem. Upgrade animayhem to use it.")
        if shipped_migrations() - applied:
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        return not applied


def store_release() -> None:
    if ("config", "0001_initial") in applied_migrations():
        Release.objects.update_or_create(pk=1, defaults={"version": __version__})


def is_in_use() -> bool:
    """Whether a site or a worker is running on this data. A worker gets a moment to follow a site that has stopped."""
    deadline = time.monotonic() + SECONDS_TO_STOP
    while not locks.is_present("site"):
        if not locks.is_present("worker"):
            return False
        if time.monotonic() > deadline:
            break
        time.sleep(0.1)
    return True

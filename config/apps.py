from typing import Any

from django.apps import AppConfig
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import post_migrate, pre_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.backups import revoked

        # These run for `manage.py migrate` as well as for an automatic upgrade.
        pre_migrate.connect(_before_migrating, sender=self)
        post_migrate.connect(_after_migrating, sender=self)
        revoked.watch()


def _before_migrating(*, using: str, plan: list[Any] | None = None, **signal: Any) -> None:
    from config import upgrades
    from config.backups import kept

    if not plan or using != DEFAULT_DB_ALIAS:
        return
    if not any(app == "accounts" for app, _ in upgrades.applied_migrations()):
        kept.save_from_rotation()
    elif upgrades.is_in_use():
        raise CommandError(
            "This release must upgrade the database, but an older animayhem is still running on it. "
            "Stop the site and its workers, then try again. Nothing was changed."
        )
    else:
        kept.keep(kept.BEFORE_UPGRADE)


def _after_migrating(*, using: str, plan: list[Any] | None = None, **signal: Any) -> None:
    from config import upgrades

    if plan and using == DEFAULT_DB_ALIAS:
        upgrades.store_release()

from typing import Any

from django.apps import AppConfig, apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        pre_migrate.connect(_back_up_first, sender=apps.get_app_config("accounts"))


def _back_up_first(*, using: str, plan: list[Any] | None = None, **signal: Any) -> None:
    """Runs for `manage.py migrate` as well as for an automatic upgrade."""
    from config.backups import kept

    if plan and using == DEFAULT_DB_ALIAS:
        kept.back_up_before_upgrade()

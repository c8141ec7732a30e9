"""The `animayhem` command: Django's management commands, on a data folder that is made ready first."""

import os
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands


def main() -> int:
    return run(["animayhem", *sys.argv[1:]])


def run(argv: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    if len(argv) > 1 and get_commands().get(argv[1]) in settings.PROJECT_APPS:
        from config.upgrades import bring_up_to_date

        bring_up_to_date()
    execute_from_command_line(argv)
    return 0

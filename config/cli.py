"""The `animayhem` command: Django's management commands, on a data folder that is made ready first."""

import io
import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, OperationalError

from collection.disk import DISK_FULL, is_disk_full
from config import __version__

# They must also work when the database does not.
REPAIR_COMMANDS = ("doctor", "restore")


def main() -> int:
    return run(["animayhem", *sys.argv[1:]], own_help=True)


def run(argv: list[str], own_help: bool = False) -> int:
    """Runs a command and returns its exit status. What is not a bug is told in a sentence, not a traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        django.setup()
        if own_help and (status := _answer_by_itself(argv[1:])) is not None:
            return status
        _prepare(argv[1:])
        execute_from_command_line(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # As in `animayhem cards | head`. Python would otherwise complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CommandError, ImproperlyConfigured, DatabaseError, OSError, UnicodeEncodeError) as error:
        if "--traceback" in argv or not (sentence := _explain(error)):
            raise
        from config.logs import without_secrets

        print(without_secrets(sentence), file=sys.stderr)
        return error.returncode if isinstance(error, CommandError) else 1
    return 0


def _own_commands() -> list[str]:
    return sorted(name for name, app in get_commands().items() if app in settings.PROJECT_APPS)


def _prepare(arguments: list[str]) -> None:
    from config.backups import leftovers
    from config.upgrades import bring_up_to_date

    name = arguments[0] if arguments else ""
    if name in _own_commands() and name not in REPAIR_COMMANDS and not {"-h", "--help"} & set(arguments):
        is_new = bring_up_to_date()
        leftovers.clear_after_a_kill()
        if is_new and name != "serve":  # `serve` says it beside the owner's link.
            from config.backups import kept

            if notice := kept.lost_data_notice():
                print(notice, file=sys.stderr)


def _answer_by_itself(arguments: list[str]) -> int | None:
    """Help, the version and a mistyped command, for which Django would talk about itself."""
    if arguments in (["--version"], ["version"]):
        print(f"animayhem {__version__}")
        return 0
    if arguments in (["help"], ["--help"], ["-h"]):
        print(_usage())
        return 0
    if not arguments or arguments[0] not in {*get_commands(), "help"}:
        if arguments:
            print(f"There is no command called “{arguments[0]}”.\n", file=sys.stderr)
        print(_usage(), file=sys.stderr)
        return 2
    return None


def _usage() -> str:
    names = [name for name in _own_commands() if name != "runserver"]
    lines = [f"  {name:<11}{load_command_class(get_commands()[name], name).help.splitlines()[0]}" for name in names]
    return "\n".join(["usage: animayhem COMMAND [--json] ...", "", *lines, "", "`animayhem COMMAND --help` says more."])


def _explain(error: Exception) -> str | None:
    if is_disk_full(error):
        return f"{DISK_FULL} Free some space and try again."
    if isinstance(error, OperationalError) or type(error) is DatabaseError:
        return f"The database cannot be used: {str(error).strip()}\n`{settings.COMMAND} doctor` says what to do."
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename}: {error.strerror}."
    if isinstance(error, UnicodeEncodeError) and error.object in sys.argv:
        return f"“{error.object}” is not UTF-8 text. Check the terminal's encoding."
    return str(error) if isinstance(error, CommandError | ImproperlyConfigured) else None

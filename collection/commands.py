"""The base of every `animayhem` command.

Exit status is 0 when done, 1 when the input is refused (raise `CommandError`) and 2 for wrong usage.
"""

import json
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connections

from collection.members import Member, first_owner

DJANGO_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--no-color",
    "--force-color",
}


class SiteCommand(BaseCommand):
    """A command with `--json`. With it, `answer` is all that reaches standard output."""

    # The checks import every view, which would double the time that a command takes to start.
    requires_system_checks = []
    suppressed_base_arguments = DJANGO_OPTIONS
    wants_json = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--json", action="store_true", help="print one JSON value, and nothing else")
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        """Leaves a refusal to the caller, who prints it without Django's "CommandError:" in front."""
        self._called_from_command_line = True
        try:
            self.execute(**vars(self.create_parser(argv[0], argv[1]).parse_args(argv[2:])))
        finally:
            connections.close_all()

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.wants_json = options.get("json", False)
        return super().execute(*args, **options)

    def answer(self, value: object, text: str) -> None:
        """Prints the result: `value` with --json, and `text` without."""
        if self.wants_json:
            self.stdout.write(json.dumps(value, cls=DjangoJSONEncoder))
        elif text:
            self.stdout.write(text)

    def note(self, text: str) -> None:
        """Tells of progress on standard error, clear of the result."""
        self.stderr.write(text, style_func=str)


class MemberCommand(SiteCommand):
    """A command that acts for the first owner, or for the member named by `--user`."""

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--user", metavar="NAME", help="act for this member instead of the site's owner")
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        self.run(_member_named(options.pop("user")), **options)

    def run(self, member: Member, **options: Any) -> None:
        raise NotImplementedError


def _member_named(name: str | None) -> Member:
    owner = first_owner()
    if name is None:
        return owner
    members = get_user_model().objects
    if member := members.filter(username__iexact=name).first():
        return member
    known = ", ".join(members.order_by("username").values_list("username", flat=True))
    raise CommandError(f"No member is called “{name}”. The members are: {known}.")

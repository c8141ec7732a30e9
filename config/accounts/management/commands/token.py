from argparse import ArgumentParser
from typing import Any

from collection.commands import MemberCommand
from config.accounts import tokens
from config.accounts.models import Member


class Command(MemberCommand):
    help = "Prints a new API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--name", default="Command line", help="what the settings page calls it")

    def run(self, member: Member, **options: Any) -> None:
        _, key = tokens.issue(member, options["name"][:80])
        self.answer(key, key)

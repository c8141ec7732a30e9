from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from collection.commands import MemberCommand
from config.accounts import tokens
from config.accounts.models import Member


class Command(MemberCommand):
    help = "Prints a new API token, or lists or revokes tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--name", default="Command line", help="what to call the new token")
        what.add_argument("--list", action="store_true", help="list the tokens, with their numbers")
        what.add_argument("--revoke", type=int, metavar="NUMBER", help="stop a token from working")

    def run(self, member: Member, **options: Any) -> None:
        if options["list"]:
            listed = list(member.tokens.values("id", "name", "created", "last_used"))
            lines = [f"{token['id']:>4}  {token['created']:%Y-%m-%d}  {token['name']}" for token in listed]
            self.answer(listed, "\n".join(lines) or "There are no tokens.")
        elif (number := options["revoke"]) is not None:
            if not member.tokens.filter(pk=number).delete()[0]:
                listing = f"{settings.COMMAND} token --list --user {member}"
                raise CommandError(f"{member} has no token number {number}. `{listing}` shows theirs.")
            self.answer({"revoked": number}, f"Token {number} no longer works.")
        else:
            _, key = tokens.issue(member, options["name"])
            self.answer(key, key)

import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from collection.commands import MemberCommand
from config.accounts import invitations
from config.accounts.models import Invitation, Member


class Command(MemberCommand):
    help = "Sets a member's password, typed or from standard input, or prints a link to choose one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--link", action="store_true", help="print a link that works once, instead of asking")

    def run(self, member: Member, **options: Any) -> None:
        if options["link"]:
            link = invitations.address(invitations.invite(member=member)[1])
            self.answer({"link": link}, link)
            return
        password = _ask(member) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        try:
            validate_password(password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        member.set_password(password)
        member.save(update_fields=["password"])
        Invitation.objects.filter(member=member).delete()
        self.answer({"name": member.username}, f"The password of {member} is changed.")


def _ask(member: Member) -> str:
    password = getpass(f"New password for {member}: ")
    if getpass("The same again: ") != password:
        raise CommandError("The two passwords differ, so nothing was changed.")
    return password

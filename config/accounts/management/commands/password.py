import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from collection.commands import MemberCommand
from config.accounts import invitations
from config.accounts.models import Member


class Command(MemberCommand):
    help = "Sets a member's password, typed or from standard input, or prints a link to choose one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--link", action="store_true", help="print a link that works once, instead of asking")

    def handle(self, *args: Any, **options: Any) -> None:
        names = list(Member.objects.order_by("username").values_list("username", flat=True))
        if options["link"] and options["user"] is None and len(names) > 1:
            raise CommandError(
                "Whoever has the link gets the account, so say whose it is with --user NAME. "
                f"The members are: {', '.join(names)}."
            )
        super().handle(*args, **options)

    def run(self, member: Member, **options: Any) -> None:
        if options["link"]:
            link = invitations.address(invitations.invite(member=member)[1])
            whose = f"{member}, the site's owner" if member.is_superuser else member
            self.note(f"This link opens the account of {whose}. Give it to nobody else. It works once:")
            self.answer({"name": member.username, "link": link}, link)
            return
        password = _ask(member) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        try:
            validate_password(password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        member.set_password(password)
        member.save(update_fields=["password"])
        self.answer({"name": member.username}, f"The password of {member} is changed.")


def _ask(member: Member) -> str:
    password = getpass(f"New password for {member}: ")
    if getpass("The same again: ") != password:
        raise CommandError("The two passwords differ, so nothing was changed.")
    return password

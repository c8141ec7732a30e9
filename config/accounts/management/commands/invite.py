from argparse import ArgumentParser
from typing import Any

from collection.commands import SiteCommand
from config.accounts import invitations


class Command(SiteCommand):
    help = "Prints a link that admits one new member."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("note", nargs="?", default="", metavar="NOTE", help="whom it is for, as a reminder")

    def handle(self, *args: Any, **options: Any) -> None:
        invitation, path = invitations.invite(options["note"])
        link = invitations.address(path)
        self.answer({"link": link, "expires": invitation.expires}, link)

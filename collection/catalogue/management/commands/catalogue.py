import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from collection.catalogue.errors import CatalogueError
from collection.catalogue.loading import Loaded, load_address, load_list
from collection.catalogue.signals import faces_changed
from collection.commands import MemberCommand
from collection.members import Member


class Command(MemberCommand):
    help = "Loads or updates a card list with its scans, or loads or removes the demo cards."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", choices=["import", "download", "demo", "remove-demo"])
        parser.add_argument("source", nargs="?", metavar="PATH_OR_URL", help="a folder, zip, carddata.txt or address")
        self.usage_error = parser.error

    def run(self, member: Member, **options: Any) -> None:
        action, source = options["action"], options["source"]
        if (action == "import") != bool(source):
            self.usage_error("import needs a PATH_OR_URL" if action == "import" else f"{action} takes no PATH_OR_URL")
        self.doing = ""
        try:
            if action == "remove-demo":
                self.remove_demo(member)
            else:
                loaded = self.load(member, action, source)
                self.answer(asdict(loaded), "\n".join([str(loaded), *loaded.warnings]))
        except CatalogueError as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"The cards could not be stored: {error.strerror}. Nothing was changed.") from error

    def load(self, member: Member, action: str, source: str) -> Loaded:
        if action == "demo":
            from collection.catalogue.demo import try_demo

            loaded = try_demo(member, self.tell)
        elif action == "download" or re.match(r"https?://", source, re.IGNORECASE):
            loaded = load_address(source or settings.CARD_LIST_URL, self.tell)
        else:
            loaded = load_list(Path(source).expanduser(), self.tell)
        faces_changed.send(Loaded, member=member)
        return loaded

    def remove_demo(self, member: Member) -> None:
        from collection.catalogue.demo import remove_demo

        message = remove_demo(member)
        self.answer({"message": message}, message)

    def tell(self, done: int, total: int, doing: str) -> None:
        if doing != self.doing:
            self.doing = doing
            self.note(f"{doing}…")

from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.commands import MemberCommand
from collection.members import Member
from collection.search.finding import SORTS, QueryError, search
from rules.words import plural

_KEYS = ("id", "name", "set", "rarity", "type", "gender", "series", "automation")


class Command(MemberCommand):
    help = "Searches the catalogue, as the search box does, and lists every match."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("query", nargs="*", metavar="QUERY", help="such as: t:character atk>=4")
        parser.add_argument(
            "--sort", type=str.strip, choices=SORTS, default="name", metavar="COLUMN", help=", ".join(SORTS)
        )

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse takes a search that starts with a minus sign for an option, unless it holds a space.
        super().run_from_argv([f" {word}" if _is_exclusion(word) else word for word in argv])

    def run(self, member: Member, **options: Any) -> None:
        try:
            found = search(member, " ".join(options["query"]).strip(), options["sort"]).with_owned()
        except QueryError as error:
            raise CommandError(f"{error}\n{error.pointer}") from error
        width = max((len(entry.name) for entry, _ in found), default=0)
        lines = [
            f"{card.id:<9} {card.name:<{width}}  {card.type:<14}  {card.set_name:<9} {card.rarity:<11} {owned:>3} owned"
            for card, owned in found
        ]
        rows = [{key: getattr(entry, key) for key in _KEYS} | {"owned": owned} for entry, owned in found]
        self.answer(rows, "\n".join([*lines, plural(len(found), "card")]))


def _is_exclusion(word: str) -> bool:
    return word.startswith("-") and not word.startswith("--") and len(word) > 2

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.catalogue.entries import catalogue_for
from collection.commands import MemberCommand
from collection.members import Member
from collection.pictures import PictureError, check_picture

WORTH_MENTIONING = 100  # cards to learn


class Command(MemberCommand):
    help = "Finds and names the cards in photos. It stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("photos", nargs="+", metavar="PHOTO", help="a JPEG, PNG, WebP, TIFF or HEIC file")

    def run(self, member: Member, **options: Any) -> None:
        from collection.photos.identifying import identify
        from collection.photos.indexing import recogniser_for

        results: list[dict[str, Any]] = []
        recogniser = None
        for file in options["photos"]:
            try:
                check_picture(Path(file))  # A refusal should not wait for the index.
                recogniser = recogniser or recogniser_for(member, self._mention_learning)
                results.append({"file": file, "cards": identify(recogniser, Path(file))})
            except PictureError as error:
                results.append({"file": file, "cards": [], "error": str(error)})
        refusals = "\n".join(f"{result['file']}: {result['error']}" for result in results if "error" in result)
        if any("error" not in result for result in results):
            self.answer(results, "" if self.wants_json else _in_words(results, member))
        if refusals:
            raise CommandError(refusals)

    def _mention_learning(self, done: int, total: int) -> None:
        if done == 1 and total >= WORTH_MENTIONING:
            self.note(f"Learning {total} card faces. This is done once.")


def _in_words(results: list[dict[str, Any]], member: Member) -> str:
    catalogue, lines = catalogue_for(member), []
    for result in results:
        if "error" not in result:
            lines.append(f"{result['file']}:{'' if result['cards'] else ' no cards'}")
        for seen in result["cards"]:
            name = f"{catalogue[seen['card']].name} ({seen['card']})" if seen["card"] else "a card that is not known"
            lines.append(f"  {'probably ' if seen['card'] and not seen['sure'] else ''}{name}")
    return "\n".join(lines)

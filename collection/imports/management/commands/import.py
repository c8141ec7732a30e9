import argparse
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.commands import MemberCommand
from collection.imports import clashes, homemade, reports, wishes
from collection.imports.applying import ImportRefused, Options, apply, check, matcher_for, new_import, removed_by
from collection.imports.reading.files import read_list
from collection.imports.reading.headers import FIELDS
from collection.imports.reading.matching import Known, Matcher, describe
from collection.imports.reading.outcomes import MAX_BYTES, Outcome, Reading, Unreadable
from collection.members import Member

MAX_SUGGESTED = 300
ADVICE = {
    "rows": "Correct the file, or add --skip-unmatched to import the rest.",
    "repeat": "Add --again to add its cards once more, or --replace to make it your whole collection.",
    "wants": "Add --wants to put them on your want list.",
    "question": "Use --column LABEL=FIELD, or --column LABEL= to leave a column out.",
}


def column_choice(text: str) -> tuple[str, str]:
    label, equals, field = text.rpartition("=")
    if not equals or field not in ("", *FIELDS):
        raise argparse.ArgumentTypeError(f"write LABEL=FIELD, where FIELD is empty or one of: {', '.join(FIELDS)}")
    return label, field


class Command(MemberCommand):
    help = "Adds the cards in a CSV, TSV, XLSX or JSON file, a typed list or a LackeyCCG deck to your collection."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the list, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="make the file your whole collection")
        parser.add_argument("--again", action="store_true", help="add a file that was imported before")
        parser.add_argument("--skip-unmatched", action="store_true", help="leave out unmatched and invalid rows")
        parser.add_argument("--wants", action="store_true", help="put the file's wanted cards on your want list")
        parser.add_argument("--dry-run", action="store_true", help="show what would happen, and write nothing")
        parser.add_argument(
            "--column", action="append", type=column_choice, metavar="LABEL=FIELD", help="say what a column holds"
        )

    def run(self, member: Member, **given: Any) -> None:
        data = _contents(given["file"])
        try:
            matcher = matcher_for(member)
            reading = read_list(data, matcher, dict(given["column"] or ()))
        except Unreadable as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        homemade.recognise(member, reading.outcomes)
        clashes.announce(member, reading, replace=given["replace"])
        upload = new_import(member, "" if given["file"] == "-" else Path(given["file"]).name, data)
        options = Options(given["replace"], given["again"], given["skip_unmatched"])
        doubtful = [index for index, outcome in enumerate(reading.outcomes) if outcome.is_problem][:MAX_SUGGESTED]
        suggested = {index: reports.suggestions(reading.outcomes[index], matcher) for index in doubtful}
        rows = [
            reports.as_json(index, outcome, suggested.get(index, ()))
            for index, outcome in enumerate(reading.outcomes if self.wants_json else ())
        ]
        for notice in reading.notices:
            self.note(notice)
        removing = removed_by(member, reading) if options.replace else 0
        only_wants = given["wants"] and not any(row.card or row.is_problem for row in reading.outcomes)
        try:
            if not only_wants:
                (check if given["dry_run"] else apply)(upload, reading, options)
        except ImportRefused as error:
            self.answer(rows, "")
            problems = [
                _line(outcome, suggested.get(index, []), matcher)
                for index, outcome in enumerate(reading.outcomes)
                if outcome.is_problem and error.reason == "rows"
            ]
            ending = f"Nothing was imported. {ADVICE.get(error.reason, '')}".strip()
            raise CommandError("\n".join([str(error), *problems, ending])) from error
        lines = [
            _line(outcome, suggested.get(index, []), matcher)
            for index, outcome in enumerate(reading.outcomes)
            if outcome.message or given["dry_run"]
        ]
        if not only_wants:
            lines.append(_summary(reading, options, given["dry_run"]))
        if removing:
            lines.append(f"Copies of yours that {'would go' if given['dry_run'] else 'went'}: {removing:,}.")
        if wished := len(wishes.wished(reading.outcomes)):
            if given["wants"] and not given["dry_run"]:
                wishes.want(member, reading, imported=True)
            fate = "They go on your want list." if given["wants"] else ADVICE["wants"]
            lines.append(f"Cards that are wanted: {wished:,}. {fate}")
        self.answer(rows, "\n".join(lines))


def _contents(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from error


def _line(outcome: Outcome, suggested: list[Known], matcher: Matcher) -> str:
    card = describe(matcher.cards[outcome.card]) if outcome.card in matcher.cards else outcome.name
    fate = f"{outcome.quantity} x {card}" if outcome.card else outcome.status
    return reports.in_words(outcome, suggested, fate)


def _summary(reading: Reading, options: Options, dry_run: bool) -> str:
    counts = reports.tally(reading)
    verb = [["Added", "Replaced your collection with"], ["Would add", "Would replace your collection with"]]
    copies = f"{counts['copies']:,} {'copy' if counts['copies'] == 1 else 'copies'}"
    cards = f"{counts['cards']:,} {'card' if counts['cards'] == 1 else 'cards'}"
    left_out = len(reading.outcomes) - counts["matched"]
    return f"{verb[dry_run][options.replace]} {copies} of {cards}." + (
        f" Rows left out: {left_out:,}." * bool(left_out)
    )

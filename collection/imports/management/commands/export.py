import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from collection.commands import MemberCommand
from collection.disk import write_whole
from collection.holdings.scope import scope_of
from collection.imports.exporting import FORMATS
from collection.members import Member


class Command(MemberCommand):
    help = "Writes your collection as CSV, XLSX, JSON or a typed list."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=FORMATS, help="by default the ending of --output, or else csv")
        parser.add_argument("--output", metavar="FILE", type=Path, help="by default, standard output")
        parser.add_argument("--demo", action="store_true", help="export your demo cards instead of your real ones")

    def run(self, member: Member, **options: Any) -> None:
        output = None if options["output"] == Path("-") else options["output"]
        ending = output.suffix[1:].lower() if output else "json" if self.wants_json else ""
        kind = options["format"] or (ending if ending in FORMATS else "csv")
        if not output and self.wants_json and kind != "json":
            raise CommandError(f"With --json, a {kind} export needs --output FILE.", returncode=2)
        if not output and kind == "xlsx" and self.stdout.isatty():
            raise CommandError("A workbook cannot be shown here. Add --output FILE.", returncode=2)
        scope = scope_of(member, options["demo"] or None)
        data = FORMATS[kind].write(scope)
        if not output:
            self._print(data)
            return
        _save(data, output)
        copies = sum(scope.owned.values())
        result = json.loads(data) if kind == "json" and self.wants_json else {"file": str(output), "copies": copies}
        self.answer(result, f"Wrote {copies:,} {'copy' if copies == 1 else 'copies'} to {output}.")

    def _print(self, data: bytes) -> None:
        """As bytes where possible, so that neither the locale nor the system changes the file."""
        if binary := getattr(self.stdout, "buffer", None):
            binary.write(data)
            binary.flush()
        else:
            self.stdout.write(data.decode(), ending="")


def _save(data: bytes, output: Path) -> None:
    """Whole or not at all, so that a full disk does not cost an earlier export."""
    try:
        if output.exists() and not output.is_file():
            output.write_bytes(data)
        else:
            write_whole(output.resolve(), data)
    except OSError as error:
        raise CommandError(f"{output} cannot be written: {error.strerror}.") from error

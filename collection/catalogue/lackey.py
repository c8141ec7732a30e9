"""Reads a LackeyCCG `carddata.txt`: a header, then a card a line, separated by tabs with no quoting."""

import csv
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from collection.catalogue.errors import CatalogueError
from collection.catalogue.models import CELLS, HEADINGS, ID_LENGTH, LONGEST, MAX_CELL
from collection.text_files import decode

MAX_LIST_BYTES = 20 * 2**20
MAX_CARDS = 50_000

_COLUMNS = {name: name for name in (*HEADINGS, *CELLS, "imagefile")} | {"instructions": "text", "defence": "defense"}
_TITLE_LINES = 20
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
PICTURE_SUFFIX = re.compile(r"\.(jpe?g|png|webp|tiff?|heic)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    """One card. `cells` has every cell that is not blank, under our name for its column or else the list's own."""

    line: int
    id: str
    picture: str
    cells: dict[str, str]

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def set_apart(self) -> "Row":
        """This row under an id that includes its set, for when another card has its plain id."""
        return replace(self, id=_safe_id(f"{self.get('set') or 'other'}-{self.picture}"))


def read_rows(data: bytes) -> list[Row]:
    """Every card of a list, or a CatalogueError that names the first bad line."""
    if len(data) > MAX_LIST_BYTES:
        raise CatalogueError(f"The card list is larger than {MAX_LIST_BYTES // 2**20} MB.")
    lines = re.split(r"\r*\n|\r", _text(data))
    start, separator, columns = _find_header(lines)
    rows: dict[str, Row] = {}
    for number, cells in _split(lines, start, separator, columns.index("imagefile")):
        if not any(cells) or _columns(cells)[: len(columns)] == columns:
            continue
        row = _read_row(number, columns, cells)
        if row.id in rows and rows[row.id].get("set") != row.get("set"):
            row = row.set_apart()
        earlier = rows.setdefault(row.id, row)
        if earlier.cells != row.cells:
            raise CatalogueError(f"Lines {earlier.line} and {number} give different cards the ImageFile {row.picture}.")
        if len(rows) > MAX_CARDS:
            raise CatalogueError(f"The card list has more than {MAX_CARDS:,} cards.")
    if not rows:
        raise CatalogueError("The card list has a header but no cards.")
    return list(rows.values())


def _text(data: bytes) -> str:
    try:
        return decode(data).removesuffix("\x1a")  # Old Windows programs end a text file so.
    except UnicodeError as error:
        raise CatalogueError("This is not a card list: it is not text, or is damaged or cut off.") from error


def _columns(headings: list[str]) -> list[str]:
    return [_COLUMNS.get(re.sub(r'[\s_"-]', "", heading).lower(), heading.strip()) for heading in headings]


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for separator in "\t,;":
            columns = _columns(line[:MAX_CELL].split(separator))
            if "name" in columns and "imagefile" in columns and not _CONTROL.search(line):
                if twice := next((name for name in columns if name and columns.count(name) > 1), None):
                    raise CatalogueError(f"Line {index + 1} of the card list has two columns for {twice}.")
                return index + 1, separator, columns
    raise CatalogueError(
        "This is not a card list: it should be a zip, or a carddata.txt whose first line "
        "names its columns, with Name and ImageFile among them."
    )


def _split(lines: list[str], start: int, separator: str, picture_column: int) -> Iterator[tuple[int, list[str]]]:
    body = lines[start:]
    # Names may hold real quotation marks. Only a spreadsheet quotes a file name, or wraps a cell and doubles its marks.
    quoted = separator != "\t" or any(
        cell.startswith('"') and (column == picture_column or (cell.endswith('"') and '""' in cell[1:-1]))
        for line in body
        for column, cell in enumerate(line.split("\t"))
    )
    reader = csv.reader(
        (f"{line}\n" for line in body), delimiter=separator, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    )
    try:
        for cells in reader:
            yield start + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise CatalogueError(f"Line {start + reader.line_num} of the card list cannot be read: {error}.") from error


def _read_row(number: int, columns: list[str], values: list[str]) -> Row:
    where = f"Line {number} of the card list"
    if any(values[len(columns) :]):
        raise CatalogueError(f"{where} has {len(values)} cells, but the header has {len(columns)}.")
    # Editors trim the tabs that end a line, so a short row is fine as long as it says what the card is.
    cells = {column: value for column, value in zip(columns, values, strict=False) if column and value}
    picture = PICTURE_SUFFIX.sub("", cells.get("imagefile", "").split(",")[0].strip())
    needed = {"Name": cells.get("name"), "ImageFile": picture, "Type": "type" not in columns[len(values) :]}
    if missing := [heading for heading, present in needed.items() if not present]:
        raise CatalogueError(f"{where} has no {' or '.join(missing)}. Is it cut off, or not separated by tabs?")
    for column, value in cells.items():
        if len(value) > (longest := LONGEST.get(column, MAX_CELL)):
            raise CatalogueError(f"{where} has more than {longest:,} characters under {column}.")
        if _CONTROL.search(value):
            raise CatalogueError(f"{where} has a control character under {column}.")
    return Row(number, _safe_id(picture), picture, cells)


def _safe_id(stem: str) -> str:
    """The stem itself if it can stand in an address; otherwise a spelling of it that can, and stays unique."""
    if len(stem) <= ID_LENGTH and re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]*", stem):
        return stem
    readable = re.sub(r"[^A-Za-z0-9_]+", "-", stem).strip("-")[: ID_LENGTH - 9]
    return f"{readable or 'card'}-{hashlib.sha256(stem.encode()).hexdigest()[:8]}"

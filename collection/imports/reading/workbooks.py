"""XLSX workbooks. Every sheet that lists cards is read; the others are named in a notice."""

import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import repeat
from typing import Any

from .columns import Row
from .matching import Matcher
from .outcomes import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, Reading, Unreadable, shown, too_many_rows
from .sections import OWNED, Having, Section, section_of
from .tables import Merged, Table, read_sheet
from .text import SAVE_AS

LAST_ROW = 1_048_576
# Excel stores a carriage return as _x000D_, and openpyxl leaves it so.
ESCAPED = re.compile("_x(000[9AD]|005F)_")
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f\b[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>')


def read_workbook(data: bytes, matcher: Matcher, chosen: Mapping[str, str]) -> Reading:
    sheets = [sheet for sheet in _sheets(data) if sheet[2]]
    whole = Reading()
    for title, visible, rows in sheets:
        reading = read_sheet(Table(rows), matcher, chosen)
        section = section_of(title, matcher, is_title=True) or OWNED
        if len(sheets) == 1:
            reading.outcomes = section.applied_to_all(reading.outcomes)
            return reading
        if why := _left_out(section, visible, reading):
            whole.notices.append(f"The sheet “{title}” was not imported: {why}.")
            continue
        for outcome in reading.outcomes:
            outcome.sheet = title
        whole.outcomes += section.applied_to_all(reading.outcomes)
        known = {column.label for column in whole.columns}
        whole.columns += [column for column in reading.columns if column.label not in known]
        whole.notices += [notice for notice in reading.notices if notice not in whole.notices]
        whole.question = whole.question or reading.question
    if sheets and not whole.outcomes:
        raise Unreadable(" ".join(["No sheet of this workbook lists owned cards.", *whole.notices]))
    return whole


def _left_out(section: Section, visible: bool, reading: Reading) -> str:
    if not visible:
        return "it is hidden"
    if section.having is Having.NEITHER:
        return "its name says that these cards are not owned"
    fields = {column.field for column in reading.columns}
    has_cards = any(one.card or one.candidates or (one.wish and one.wish.card) for one in reading.outcomes)
    return "" if has_cards or {"name", "quantity"} <= fields else "it lists no cards"


def _sheets(data: bytes) -> list[tuple[str, bool, list[Row]]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _load(data)
    except Unreadable:
        raise
    except Exception as error:  # openpyxl and zipfile report damage with many unrelated exception types.
        raise Unreadable(f"This workbook is damaged or cut off. {SAVE_AS}") from error


def _load(data: bytes) -> list[tuple[str, bool, list[Row]]]:
    from openpyxl import load_workbook

    uncalculated, merged = _inspect(data)
    values: Any = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(BytesIO(data), read_only=True, keep_links=False) if uncalculated else None
    sheets, room = [], MAX_ROWS
    for sheet in values.worksheets:
        rows: list[Row] = []
        for row in _rows(_values(sheet), _values(formulas[sheet.title]) if formulas else repeat(())):
            rows.append(row)
            if len(rows) > room + 1:
                raise too_many_rows()
        room -= max(len(rows) - 1, 0)
        rows = _with_merged(rows, merged.get(sheet._worksheet_path, []))  # Read-only sheets do not tell their merges.
        sheets.append((shown(sheet.title, 40), sheet.sheet_state == "visible", rows))
    return sheets


def _inspect(data: bytes) -> tuple[bool, dict[str, list[tuple[bytes, ...]]]]:
    """Refuse what cannot be read. Tell whether a formula lacks its result, and each sheet's merged ranges."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        if not any(name.endswith("workbook.xml") for name in names):
            kind = "an OpenDocument file" if "content.xml" in names else "a zip archive or a document"
            raise Unreadable(f"This is {kind}, not an XLSX workbook. {SAVE_AS}")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Unreadable(f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. Split it.")
        found, merged = False, {}
        for name in names:
            if name.endswith("workbook.xml") and STRICT in archive.read(name):
                raise Unreadable("This is a Strict Open XML workbook. Save it as an ordinary workbook, or as CSV.")
            if "worksheets/" in name and name.endswith(".xml"):
                xml = archive.read(name)
                if xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") > MAX_ROWS + 1:
                    raise too_many_rows()
                found = found or (b"<f" in xml and bool(UNCALCULATED.search(xml)))
                merged[name] = MERGED.findall(xml)
        return found, merged


def _with_merged(rows: list[Row], ranges: list[tuple[bytes, ...]]) -> list[Row]:
    """A cell that is merged down over several rows, such as a binder's name, belongs to each of them."""
    from openpyxl.utils import column_index_from_string

    numbers, filled_to = [number for number, _ in rows], dict[int, int]()
    for column, top, bottom in sorted((column_index_from_string(c.decode()) - 1, int(t), int(b)) for c, t, b in ranges):
        first = bisect_left(numbers, top)
        if (
            top <= filled_to.get(column, 0)
            or numbers[first : first + 1] != [top]
            or not any(rows[first][1][column:][:1])
        ):
            continue
        filled_to[column], shared = bottom, Merged(rows[first][1][column])
        for at in range(first + 1, bisect_left(numbers, bottom + 1)):
            number, cells = rows[at]
            rows[at] = number, (*cells[:column], *[""] * (column - len(cells)), shared, *cells[column + 1 :])
    return rows


def _values(sheet: Any) -> Iterable[tuple[object, ...]]:
    # Some programs declare a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    rows: Iterable[tuple[object, ...]] = sheet.iter_rows(values_only=True)
    return rows


def _rows(values: Iterable[tuple[object, ...]], formulas: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    for number, (row, written) in enumerate(zip(values, formulas, strict=False), 1):
        if number > LAST_ROW:
            raise too_many_rows()
        if written:
            # Shown as its text, a formula with no result is refused by name instead of being read as a blank.
            row = tuple(formula if value is None else value for value, formula in zip(row, written, strict=False))
        if any(value is not None for value in row[MAX_COLUMNS:]):
            raise Unreadable(f"Row {number:,} has more than {MAX_COLUMNS} columns.")
        if any(cells := [_unescaped(cell_text(value)) for value in row[:MAX_COLUMNS]]):
            yield number, tuple(cells)


def _unescaped(text: str) -> str:
    return ESCAPED.sub(lambda code: chr(int(code[1], 16)), text).strip() if "_x" in text else text


def cell_text(value: object) -> str:
    if isinstance(value, float):
        # Four decimals drop the noise of binary fractions, and 1.2340 keeps its zero so as not to look like thousands.
        text = f"{value:.4f}"
        return text.rstrip("0").rstrip(".") if text.endswith("00") else text
    return "" if value is None else str(value).strip()

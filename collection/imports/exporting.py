"""The collection as a file. CSV, XLSX and JSON carry everything but scans, and import again to the same collection."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from io import BytesIO, StringIO
from typing import NamedTuple

from django.http import HttpResponse
from django.utils import timezone

from collection.holdings import lists
from collection.holdings.copies import one_line
from collection.holdings.counts import in_storage_order
from collection.holdings.models import Condition
from collection.holdings.scope import Scope

from . import homemade
from .reading.delimited import FORMULA


class Row(NamedTuple):
    card: str
    name: str
    set: str
    rarity: str
    quantity: int
    condition: str
    place: str
    place_kind: str
    pockets_per_page: int | None
    page: int | None
    pocket: int | None
    divider: str
    price_paid: Decimal | None
    for_trade: bool
    tags: str
    notes: str
    homemade_card: str
    """Left out of a file that has no home-made card."""


HEADER = ["Card ID", *(field.replace("_", " ").title() for field in Row._fields[1:])]
LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
WIDTHS = [12, 36, 12, 12, 10, 18, 20, 11, 16, 7, 8, 16, 11, 10, 20, 50, 20]


def rows_of(scope: Scope) -> list[Row]:
    """A row for each holding, in the order in which they are kept."""
    stored = in_storage_order(scope.holdings).values_list(
        *("card", "quantity", "condition", "place__name", "place__kind", "place__pockets"),
        *("page", "pocket", "divider", "price", "for_trade", "tags", "notes"),
    )
    described, rows = homemade.descriptions(scope.owner), []
    for card_id, quantity, condition, place, kind, pockets, *rest in stored:
        card = scope.catalogue[card_id]
        printed = [one_line(text) for text in (card.name, card.set_name, card.rarity)]
        kept = [place or "", kind or "", pockets if kind == "binder" else None]
        rows.append(Row._make([card_id, *printed, quantity, condition, *kept, *rest, described.get(card_id, "")]))
    return rows


def _width(rows: Sequence[Row]) -> int:
    return len(HEADER) - (not any(row.homemade_card for row in rows))


def _for_people(rows: Sequence[Row]) -> Iterator[list[object]]:
    conditions, width = dict(Condition.choices), _width(rows)
    for row in rows:
        cells = row._asdict() | {"condition": conditions.get(row.condition), "for_trade": row.for_trade and "yes"}
        yield [None if cell == "" or cell is False else cell for cell in cells.values()][:width]


def write_csv(rows: Sequence[Row]) -> bytes:
    writer = csv.writer(text := StringIO())
    writer.writerow(HEADER[: _width(rows)])
    for cells in _for_people(rows):
        writer.writerow([f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in cells])
    # Excel takes a CSV for UTF-8 only with the mark; scripts are spared it when it makes no difference.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def write_xlsx(rows: Sequence[Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Collection")
    sheet.freeze_panes = "C2"
    for number, width in enumerate(WIDTHS, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def as_text(value: str, bold: bool = False) -> object:
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.quotePrefix = "s", not bold
        if bold:
            cell.font = Font(bold=True)
        return cell

    sheet.append([as_text(label, bold=True) for label in HEADER[: _width(rows)]])
    for cells in _for_people(rows):
        cells = [LOOKS_ESCAPED.sub("_x005F_", c) if isinstance(c, str) else c for c in cells]
        sheet.append([as_text(c) if isinstance(c, str) and (FORMULA.match(c) or c[0] == "#") else c for c in cells])
    workbook.save(saved := BytesIO())
    return saved.getvalue()


def write_json(rows: Sequence[Row]) -> bytes:
    keys = Row._fields[: _width(rows)]
    lines = ",\n".join(json.dumps(dict(zip(keys, row, strict=False)), default=str) for row in rows)
    return f"[\n{lines}\n]\n".encode() if lines else b"[]\n"


class Format(NamedTuple):
    content_type: str
    write: Callable[[Scope], bytes]


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", lambda scope: write_csv(rows_of(scope))),
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", lambda scope: write_xlsx(rows_of(scope))
    ),
    "json": Format("application/json", lambda scope: write_json(rows_of(scope))),
    "txt": Format(
        "text/plain; charset=utf-8", lambda scope: lists.as_text(lists.owned(scope), scope.catalogue).encode()
    ),
}


def download(scope: Scope, kind: str) -> HttpResponse:
    name = f"animayhem-{'demo' if scope.demo else 'collection'}-{timezone.localdate()}.{kind}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(FORMATS[kind].write(scope), content_type=FORMATS[kind].content_type, headers=headers)

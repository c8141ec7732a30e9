"""Collection files as other programs write them, and what a reading of one comes to."""

import csv
import io

from openpyxl import Workbook

from collection.imports.reports import copies_by_card


def delimited(rows, delimiter=",", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def counts(reading):
    """Copies by card, of a reading that left nothing in doubt."""
    doubts = reading.question or [(row.text, row.message) for row in reading.outcomes if row.is_problem]
    assert not doubts, doubts
    return dict(copies_by_card(reading.outcomes))

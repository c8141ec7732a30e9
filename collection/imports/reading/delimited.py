"""Text files: finding the separator of a table, or that there is none."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from .columns import SAMPLE, Row, header_score, names_card
from .matching import Matcher
from .outcomes import MAX_COLUMNS, MAX_ROWS, Reading, Status, Unreadable, too_many_rows
from .tables import Table, read_sheet
from .typed import read_typed

SEPARATORS = ["\t", ";", ",", "|", "  "]
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t"]*', re.I)
# A spreadsheet runs a cell that starts so as a formula. Exports put an apostrophe before it, which reading takes off.
FORMULA = re.compile("'*[=+\\-@＝＋－＠]")


def read_text(text: str, matcher: Matcher, chosen: Mapping[str, str]) -> Reading:
    if text.count("\n") > MAX_ROWS * 8:
        raise too_many_rows()
    lines = text.split("\n")
    separators = list(SEPARATORS)
    for at, line in enumerate(lines[:10]):
        if declared := SEPARATOR_LINE.fullmatch(line.strip(" ")):
            # Only a hint: the line often outlives a change of separator.
            separators[:0] = [] if declared[1] == '"' else [declared[1]]
            lines[at] = ""
    if separator := _separator(lines, separators, matcher):
        lines = _without_padding(lines, separator)
        rows = list(islice(split(lines, separator), MAX_ROWS + 2))
        if len(rows) > MAX_ROWS + 1:
            raise too_many_rows()
        return read_sheet(Table(rows, separator), matcher, chosen)
    if sum(1 for line in lines if line.strip()) > MAX_ROWS:
        raise too_many_rows()
    return Reading(read_typed(enumerate(lines, 1), matcher))


def _separator(lines: list[str], separators: list[str], matcher: Matcher) -> str | None:
    """The one that gives the best header; failing that, one that finds cards which a typed list would miss."""
    start = list(islice((line[:20_000] for line in lines if line.strip(" \t,;")), SAMPLE))
    samples = {mark: [cells[:MAX_COLUMNS] for _, cells in _records(start, mark)] for mark in separators}
    headers = {mark: _best_header(sample, matcher) for mark, sample in samples.items()}
    best = max(headers, key=lambda mark: headers[mark])
    if headers[best] > 1:
        return best
    cards = {
        mark: sum(len(cells) > 1 and any(names_card(cell.strip(), matcher) for cell in cells) for cells in sample)
        for mark, sample in samples.items()
    }
    best = max(cards, key=lambda mark: (cards[mark], headers[mark]))
    typed = read_typed(enumerate(start), matcher)
    read = [
        one for one in typed if one.status not in (Status.UNMATCHED, Status.SKIPPED) or (one.wish and one.wish.card)
    ]
    found = len({outcome.row for outcome in read})
    in_columns = best != "  " and all(len(cells) > 1 for cells in samples[best])
    to_a_line = Counter(outcome.row for outcome in typed if outcome.status != Status.SKIPPED or outcome.wish)
    several = sum(count > 1 for count in to_a_line.values())
    if read and several * 2 > cards[best] and not (in_columns and read[0].row and typed[0].is_problem):
        return None  # Several cards to a line, under no names of columns.
    return best if cards[best] > found or (cards[best] == found > 0 and (in_columns or headers[best])) else None


def _without_padding(lines: list[str], separator: str) -> list[str]:
    """A spreadsheet that expected another separator saves every line with as many of its own, at the end if need be."""
    start = [line for line in lines[:SAMPLE] if line]
    for mark in {",", ";"} - {separator}:
        if start[0].endswith(mark) and len({line.count(mark) for line in start}) == 1:
            return [line.rstrip(mark) for line in lines]
    return lines


def _best_header(sample: Sequence[Sequence[str]], matcher: Matcher) -> int:
    return max(
        (header_score([cell.strip() for cell in cells], matcher) for cells in sample if len(cells) > 1), default=0
    )


def split(lines: Sequence[str], separator: str) -> Iterator[Row]:
    for number, cells in _records(lines, separator):
        if any(cells[MAX_COLUMNS:]):
            raise Unreadable(f"Row {number:,} has more than {MAX_COLUMNS} columns.")
        if any(trimmed := [_cell(cell) for cell in cells[:MAX_COLUMNS]]):
            yield number, tuple(trimmed)  # The garbage collector stops visiting a tuple of strings.


def _cell(cell: str) -> str:
    cell = cell.strip()
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Cells by line number. A quote that is never closed spoils its own line only, and swallows no others."""
    at = 0
    while at < len(lines):
        line, length = lines[at], 1
        if separator == "  ":
            cells = re.split(" {2,}", line.strip())
        elif '"' not in line:
            cells = line.split(separator)
        else:
            onward = (lines[index] + "\n" for index in range(at, min(len(lines), at + 2001)))
            reader = csv.reader(onward, delimiter=separator, skipinitialspace=separator != " ", strict=True)
            try:
                cells, length = next(reader), reader.line_num
            except csv.Error:
                cells = _with_stray_quotes(line, separator)
            if length > 1 and _are_whole_rows(lines, at, length, separator):
                cells, length = _with_stray_quotes(line, separator), 1
            elif len(cells) == 1 and '""' in line and length == 1 and separator in cells[0]:
                # Quoted whole, by a spreadsheet that took the line for one cell.
                cells = _with_stray_quotes(cells[0], separator)
        yield at + 1, cells
        at += length


def _are_whole_rows(lines: Sequence[str], at: int, length: int, separator: str) -> bool:
    """Tab-separated files often have no quoting, so two stray quotes must not make one cell of the rows between."""
    spanned = [line for line in lines[at : at + length] if line]
    return separator == "\t" and all(line.count("\t") == spanned[0].count("\t") > 0 for line in spanned)


def _with_stray_quotes(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return [cell.strip('" ') for cell in line.split(separator)]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=separator != " "))

"""Reading the rows of a table, and telling cards from titles, totals and notes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .columns import SAMPLE, Layout, Row, find_layout, header_score, names_card
from .headers import field_of
from .lines import COMMENT, is_heading, read_line, tidy_line
from .matching import Matcher
from .outcomes import Outcome, Reading, Status, shown
from .records import needing_quantity, read_record
from .sections import OWNED, Section, section_of, wanted_section
from .typed import read_typed
from .words import fold, is_total

RUN_ON = "A quoted cell runs on over lines that look like cards. Check its quotes."


class Merged(str):
    """A cell that has its text from the one above, which it is merged with."""


@dataclass(frozen=True)
class Table:
    """Rows that are not blank, with trimmed cells. `separator` is empty in a workbook."""

    rows: Sequence[Row]
    separator: str = ""
    section: Section = OWNED


def read_sheet(table: Table, matcher: Matcher, chosen: Mapping[str, str]) -> Reading:
    """A table, or several side by side; a single column is read as a typed list."""
    if all(sum(map(bool, cells)) == 1 for _, cells in table.rows) and not _has_header(table, matcher):
        return _as_typed(table, matcher)
    parts = _wants_apart(table, matcher) or _side_by_side(table, matcher)
    first, *others = [read_table(part, matcher, chosen) or _as_typed(part, matcher) for part in parts]
    if others:
        first.outcomes = sorted((one for part in (first, *others) for one in part.outcomes), key=lambda one: one.row)
    return first


def _has_header(table: Table, matcher: Matcher) -> bool:
    return any(header_score(cells, matcher) > 1 for _, cells in table.rows[:SAMPLE])


def _as_typed(table: Table, matcher: Matcher) -> Reading:
    outcomes = read_typed(((row, " ".join(cells)) for row, cells in table.rows), matcher)
    return Reading(table.section.applied_to_all(outcomes))


def _wants_apart(table: Table, matcher: Matcher) -> list[Table]:
    """Where a column headed "Want" holds cards and not counts: its table, and the table of owned cards beside it."""
    for at, (_, header) in enumerate(table.rows[:10]):
        if any(names_card(cell, matcher) for cell in header):
            break
        body = [cells for _, cells in table.rows[at + 1 : at + SAMPLE]]
        sections = {index: section for index, cell in enumerate(header) if (section := wanted_section(cell, matcher))}
        if not sections or not body or header_score(body[0], matcher) or sum(map(bool, header)) < 2:
            continue
        columns = range(len(header))
        cards = [i for i in columns if header[i] and any(_mentions_card(c[i : i + 1], matcher) for c in body)]
        cards = [i for i in cards if field_of(header[i]) not in ("id", "notes", "place")]
        if sections.keys() & set(cards):
            before = cards[0] - next(index for index in columns if header[index])
            edges = pairwise([0, *(index - before for index in cards[1:]), None])
            named = ["Name" if index in cards else cell for index, cell in enumerate(header)]
            rows = [*table.rows[:at], (table.rows[at][0], named), *table.rows[at + 1 :]]
            return [
                Table(_columns(rows, *edge), table.separator, sections.get(index, OWNED))
                for index, edge in zip(cards, edges, strict=True)
            ]
    return []


def _columns(rows: Sequence[Row], start: int | None, end: int | None) -> list[Row]:
    return [(row, cells[start:end]) for row, cells in rows if any(cells[start:end])]


def _side_by_side(table: Table, matcher: Matcher) -> list[Table]:
    headers = (cells for _, cells in table.rows[:SAMPLE] if header_score(cells, matcher) > 1)
    header = next((cells for cells in headers if "name" in map(field_of, cells)), ())
    first = next((cell for cell in header if field_of(cell)), "")
    starts = [index for index, cell in enumerate(header) if fold(cell) == fold(first) and cell]
    edges = list(pairwise([0, *starts[1:], None]))
    if len(edges) < 2 or not all("name" in map(field_of, header[start:end]) for start, end in edges):
        return [table]
    return [Table(_columns(table.rows, start, end), table.separator) for start, end in edges]


def read_table(table: Table, matcher: Matcher, chosen: Mapping[str, str]) -> Reading | None:
    """None if no column names cards."""
    if not (layout := find_layout(table.rows, matcher, chosen)):
        return None
    reading = Reading([], layout.columns(table.rows), layout.notices, layout.question)
    reading.outcomes = [_above_header(row, cells, matcher) for row, cells in table.rows[: max(layout.header, 0)]]
    if layout.header == len(table.rows) - 1 and not any(outcome.is_problem for outcome in reading.outcomes):
        reading.outcomes = []
    counted, header = 0, table.rows[layout.header][1] if layout.header >= 0 else None
    section = table.section
    for _, cells in table.rows[: max(layout.header, 0)]:
        section = _section(cells, matcher, is_title=not COMMENT.match(cells[0])) or section
    for at in range(layout.header + 1, len(table.rows)):
        row, cells = table.rows[at]
        outcome = _read_row(row, cells, layout, table.separator, matcher)
        if not outcome.card and (cells == header or _is_another_header(cells, matcher)):
            # Another table follows, as when two exports are joined.
            if cells != header:
                following = table.rows[at : at + SAMPLE // 10]
                layout = find_layout(following, matcher, chosen) or layout
                reading.question, header = reading.question or layout.question, cells
            outcome = Outcome(row, outcome.text, Status.SKIPPED, "Column names.")
        elif outcome.status == Status.INVALID and _is_bare_total(cells, layout, counted, at + 1 == len(table.rows)):
            outcome.status, outcome.message = Status.SKIPPED, "A total."
        elif not (outcome.card or outcome.wish) and (begun := _section(cells, matcher)):
            section, outcome = begun, Outcome(row, outcome.text, Status.SKIPPED, "A heading.")
        counted += outcome.quantity
        reading.outcomes.append(section.applied(outcome))
    return reading


def _section(cells: Sequence[str], matcher: Matcher, is_title: bool = False) -> Section | None:
    filled = [cell for cell in cells if cell and not isinstance(cell, Merged)]
    words = [cell for cell in filled if not cell.isdigit() and (field_of(cell) != "quantity" or len(filled) == 1)]
    return section_of(words[0], matcher, is_title=is_title) if len(words) == 1 else None


def _is_another_header(cells: Sequence[str], matcher: Matcher) -> bool:
    """Strict, since a misspelt card's row can hold such words as "Item" and "Box" too."""
    fields = [field_of(cell) for cell in cells if cell]
    is_named = "name" in fields and sum(map(bool, fields)) * 3 > len(fields) * 2
    return is_named and header_score(cells, matcher) > 1 and not any(map(str.isdigit, cells))


def _text(cells: Sequence[str]) -> str:
    return shown(" · ".join(filter(None, cells)))


def _mentions_card(cells: Sequence[str], matcher: Matcher) -> bool:
    return any(read_line(tidy_line(cell), matcher).card or matcher.named(cell) for cell in cells if cell)


def _above_header(row: int, cells: Sequence[str], matcher: Matcher) -> Outcome:
    if not COMMENT.match(cells[0]) and _mentions_card(cells, matcher):
        return Outcome(row, _text(cells), Status.INVALID, "This card is above the column names. Move it below them.")
    return Outcome(row, _text(cells), Status.SKIPPED, "A title.")


def _read_row(row: int, cells: Sequence[str], layout: Layout, separator: str, matcher: Matcher) -> Outcome:
    text = _text(cells)
    name_at = layout.fields.get("name", layout.fields.get("id", 0))
    if separator == "," and len(cells) > name_at + 1:
        joined = ", ".join(cells[name_at : name_at + 2])
        if fold(cells[name_at + 1]) and matcher.is_name_with_comma(joined):
            cells = [*cells[:name_at], joined, *cells[name_at + 2 :]]
    record = {field: cells[index] if index < len(cells) else "" for field, index in layout.fields.items()}
    name = record.get("name") or record.get("id", "")
    if COMMENT.match(cells[0]) and (name_at == 0 or not name) and not matcher.with_id(record.get("id", "")):
        return Outcome(row, text, Status.SKIPPED, "A comment.")
    if isinstance(name, Merged) and isinstance(record.get("quantity", name), Merged):
        return Outcome(row, text, Status.SKIPPED, "It is part of the row above.")
    if name and isinstance(record.get("quantity"), Merged):
        return needing_quantity(row, text, record, matcher, False, "Its quantity is merged with another card's.")
    wanted = layout.labels[layout.fields["wanted"]] if "wanted" in record else ""
    outcome = read_record(row, text, record, matcher, separator == ";", wanted)
    if separator and "\n" in "".join(cells) and _swallows_cards(cells, separator, matcher):
        # Our own exports have ids and sound quotes, whatever their notes say.
        if not (outcome.card and (outcome.homemade or matcher.with_id(record.get("id", "")))):
            return Outcome(row, text, Status.INVALID, RUN_ON)
        outcome.message = f"{outcome.message} {RUN_ON}".strip()
    if outcome.card:
        return _checked_for_slips(outcome, cells, layout, separator, matcher)
    if matcher.named(name) or (outcome.wish and outcome.wish.card):
        return outcome
    if why := _not_a_card(name, record, cells, matcher):
        return Outcome(row, text, Status.SKIPPED, why)
    if outcome.status == Status.SKIPPED and record.get("quantity") == "" and _is_misshapen(name, cells, matcher):
        return Outcome(row, text, Status.INVALID, "This row does not follow the columns. Check its separators.")
    return outcome


def _swallows_cards(cells: Sequence[str], separator: str, matcher: Matcher) -> bool:
    run_on = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
    return any(len(pieces) >= len(cells) - 1 > 0 and any(map(matcher.named, pieces)) for pieces in run_on)


def _not_a_card(name: str, record: Mapping[str, str], cells: Sequence[str], matcher: Matcher) -> str:
    """Why a row that names no known card is no card at all, or ""."""
    filled = [cell for cell in cells if cell]
    if is_total(name) or (not fold(name).strip("0123456789") and any(map(is_total, filled))):
        return "A total."
    if not any(map(str.isalnum, "".join(filled))):
        return "A rule or a row of units."
    if len(filled) == 1 and name and len(name) < 100 and is_heading(name, matcher):
        return "A heading."
    has_count = re.search(r"\d", record.get("quantity", "")) and not re.search("[a-z]{4}", record["quantity"])
    describes_copies = len(filled) > 1 and "quantity" not in record and any(map(fold, record.values()))
    return "" if name or has_count or describes_copies or _mentions_card(filled, matcher) else "A heading or a note."


def _is_misshapen(name: str, cells: Sequence[str], matcher: Matcher) -> bool:
    """Whether a row with a blank quantity has a card in it all the same, as when it was typed with other separators."""
    pieces = [piece.strip() for cell in cells for piece in re.split("[,;\t|]", cell[:1000])]
    has_number = any(piece.isdigit() for piece in pieces) and any(names_card(piece, matcher) for piece in pieces)
    return has_number or (not names_card(name, matcher) and _mentions_card([name], matcher))


def _checked_for_slips(
    outcome: Outcome, cells: Sequence[str], layout: Layout, separator: str, matcher: Matcher
) -> Outcome:
    if not separator:
        return outcome
    if extra := [cell for cell in cells[layout.width :] if cell]:
        if extra[0][0].isdigit():
            message = f"This row has more cells than there are columns. Put quotes around a value with “{separator}”."
            return Outcome(outcome.row, outcome.text, Status.INVALID, message)
        outcome.message += f" “{_text(extra)}” is in no column, and was left out."
    outcome.message = outcome.message.strip()
    return outcome


def _is_bare_total(cells: Sequence[str], layout: Layout, counted: int, last: bool) -> bool:
    """A last row with no label, and nothing but sums."""
    at = layout.fields.get("quantity", len(cells))
    only_numbers = not any(letter.isalpha() for cell in cells for letter in cell)
    return last and only_numbers and at < len(cells) and cells[at].removesuffix(".0") == str(counted)

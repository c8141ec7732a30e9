"""Finding a table's header, and deciding from names and contents what each column holds."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from .headers import COUNTING, FIELDS, NUMBERING, UNUSED, field_of, loose_field_of, rank_of
from .lines import is_heading, peeled
from .matching import Matcher
from .outcomes import MAX_COLUMNS, Column, shown
from .sections import section_of, wanted_section
from .values import CONDITIONS, BadValue, read_quantity
from .words import fold, is_total

Row = tuple[int, Sequence[str]]
SAMPLE = 300
PLAUSIBLE_COUNT = 20


@dataclass
class Layout:
    """Which column holds which field. `header` counts rows from 0, and is -1 in a table that has none."""

    header: int
    labels: list[str]
    width: int
    fields: dict[str, int] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    question: str = ""

    def columns(self, rows: Sequence[Row]) -> list[Column]:
        read_as = {index: name for name, index in self.fields.items()}
        body = rows[self.header + 1 : self.header + 1 + SAMPLE]
        return [
            Column(label, read_as.get(index, ""), [shown(cell, 30) for cell in dict.fromkeys(_cells(body, index))][:3])
            for index, label in enumerate(self.labels)
        ]


def header_score(cells: Sequence[str], matcher: Matcher) -> int:
    """How many fields a row names; 0 unless it could be a header."""
    if any(matcher.named(cell) for cell in cells) or (cells and re.match(r"#\s*\w+:", cells[0])):
        return 0
    fields = {field_of(cell) for cell in cells} - {""}
    numbers = sum(cell.isdigit() for cell in cells)
    return len(fields) if len(fields) > numbers else 0


def find_layout(rows: Sequence[Row], matcher: Matcher, chosen: Mapping[str, str]) -> Layout | None:
    """The table's layout, or None if no column names cards. `chosen` gives the user's fields by column label."""
    header = _header(rows[:SAMPLE], matcher)
    body = [row for row in rows[header + 1 : header + 1 + SAMPLE] if not any(map(is_total, row[1]))]
    names = list(rows[header][1]) if header >= 0 else []
    width = len(names) or MAX_COLUMNS
    names += [""] * (max((len(cells) for _, cells in body), default=0) - len(names))
    layout = Layout(header, _labels(names), width)
    by_label = {fold(label) or label: choice for label, choice in chosen.items()}
    settled = {i: by_label[key] for i, label in enumerate(layout.labels) if (key := fold(label) or label) in by_label}
    layout.fields = {choice: index for index, choice in settled.items() if choice}
    free = {index: loose_field_of(name) for index, name in enumerate(names[:width]) if index not in settled}
    _drop_false_prices(free, names, body)
    _find_cards(layout, free, body, matcher)
    if not layout.fields.keys() & {"name", "id"}:
        return None
    _find_having(layout, free, body, matcher)
    for index in sorted(free, key=lambda index: (not _cells(body, index), rank_of(names[index]))):
        if free[index] in FIELDS and free[index] not in layout.fields:
            layout.fields[free.pop(index)] = index
    unnamed = [index for index, meaning in free.items() if meaning in ("", NUMBERING)]
    _find_by_content(layout, unnamed, body, matcher)
    _settle_counts(layout, free, body)
    _drop_foreign_numbers(layout, body, matcher, settled)
    if "quantity" in layout.fields:
        name_at = layout.fields.get("name", 0)
        for index in unnamed:
            if index not in layout.fields.values() and _numbers_the_cards(body, index, name_at, matcher):
                layout.fields.setdefault("number", index)
    else:
        _find_quantity(layout, [i for i in unnamed if i not in layout.fields.values()], free, body, matcher)
    used = set(layout.fields.values())
    if left := [label for index, label in enumerate(layout.labels) if index not in used and _cells(body, index)]:
        layout.notices.append(f"Columns that were not imported: {', '.join(left)}.")
    return layout


def _header(rows: Sequence[Row], matcher: Matcher) -> int:
    first_card = next((at for at, row in enumerate(rows) if any(names_card(c, matcher) for c in row[1])), None)
    scores = [header_score(cells, matcher) for _, cells in rows]
    above = scores[:first_card]
    if max(above, default=0) < 2 and (late := next((at for at, score in enumerate(scores) if score > 1), None)):
        return late
    if any(above):
        best = max(range(len(above)), key=lambda at: (above[at], at))
        if above[best] > 1 or _filled(rows[best]) > 1 or best + 1 == first_card:
            return best
    # Unknown column names: a row above the first card with words, and no number, where the card's row has cells.
    for at in reversed(range(first_card or 0)):
        if _filled(rows[at]) > 1 and not any(re.search(r"\d", cell) for cell in rows[at][1]):
            has_numbers = any(cell.isdigit() for _, cells in rows[at + 1 :] for cell in cells)
            looks_like_data = any(matcher.kind_of_clue(c) or CONDITIONS.get(fold(c)) for c in rows[at][1])
            if has_numbers or not looks_like_data:
                return at
    return -1


def names_card(cell: str, matcher: Matcher) -> bool:
    return len(cell) < 200 and any(matcher.named(name) for name, _ in peeled(cell, matcher))


def _find_cards(layout: Layout, free: dict[int, str], body: Sequence[Row], matcher: Matcher) -> None:
    hits = {index: sum(names_card(cell, matcher) for cell in _cells(body, index)) for index in free}
    ids = [index for index in free if hits[index] and _mostly(body, index, lambda cell: bool(matcher.with_id(cell)))]
    if ids and "id" not in layout.fields:
        layout.fields["id"] = ids[0]
        del free[ids[0]]
    if "name" in layout.fields:
        return
    headed = [index for index in free if free[index] == "name"]
    if not any(hits[index] for index in headed):
        open_columns = (index for index in free if free[index] in ("", UNUSED, "id", "type", "notes", "place"))
        headed = [i for i in open_columns if hits[i] and (not headed or hits[i] * 2 > len(body))] or headed
    if headed:
        best = max(headed, key=lambda index: (hits[index], -rank_of(layout.labels[index])))
        layout.fields["name"] = best
        del free[best]
        rival = next((i for i in headed if i != best and not free[i] and hits[i] * 2 > hits[best]), None)
        if rival is not None and not _same_cards(body, best, rival, matcher):
            both = f"{layout.labels[best]} and {layout.labels[rival]}"
            layout.question = f"Both {both} hold card names. Put each card on a row of its own, or choose the column."


def _same_cards(body: Sequence[Row], one: int, other: int, matcher: Matcher) -> bool:
    pairs = ((cells[one], cells[other]) for _, cells in body if len(cells) > max(one, other))
    return all(matcher.named(first) == matcher.named(second) for first, second in pairs if matcher.named(second))


def _drop_false_prices(free: dict[int, str], names: Sequence[str], body: Sequence[Row]) -> None:
    """Deckbox's Cost is what a card costs to play, and its Price is the market's."""
    is_deckbox = {"tradelistcount", "myprice"} <= set(map(fold, names))
    for index in free:
        if fold(names[index]) in ("cost", "price") and (is_deckbox or _mostly(body, index, lambda cell: "{" in cell)):
            free[index] = UNUSED


def _find_having(layout: Layout, free: dict[int, str], body: Sequence[Row], matcher: Matcher) -> None:
    """A column such as Status, whose cells say "Have" or "Want"."""
    knows_its_places = "place_kind" in free.values()
    for index in [i for i in free if free[i] in ("", UNUSED, "type", "condition", "divider") and not knows_its_places]:
        says_wanted = any(wanted_section(cell, matcher) for cell in set(_cells(body, index)))
        if (
            says_wanted
            and "having" not in layout.fields
            and _mostly(body, index, lambda c: bool(section_of(c, matcher)))
        ):
            layout.fields["having"] = index
            del free[index]


def _find_by_content(layout: Layout, unnamed: list[int], body: Sequence[Row], matcher: Matcher) -> None:
    tests: dict[str, Callable[[str], bool]] = {
        "rarity": lambda cell: matcher.kind_of_clue(cell) == "rarity",
        "set": lambda cell: matcher.kind_of_clue(cell) == "set",
        "type": lambda cell: matcher.kind_of_clue(cell) == "type",
        "condition": lambda cell: bool(CONDITIONS.get(fold(cell))),
    }
    for name, test in tests.items():
        for index in unnamed:
            if name not in layout.fields and index not in layout.fields.values() and _mostly(body, index, test):
                layout.fields[name] = index


def _settle_counts(layout: Layout, free: dict[int, str], body: Sequence[Row]) -> None:
    """Where several columns count copies, none may be lost or counted twice."""
    if "extra" in layout.fields and "quantity" not in layout.fields:
        layout.fields["quantity"] = layout.fields.pop("extra")
    if (chosen := layout.fields.get("quantity")) is None:
        return
    if "total" in fold(layout.labels[chosen]):
        if "extra" in layout.fields and fold(layout.labels[layout.fields["extra"]]).startswith("foil"):
            del layout.fields["extra"]
        return
    for index in free:
        if free[index] == "quantity" and COUNTING.search(layout.labels[index]):
            pairs = [(cells[chosen], cells[index]) for _, cells in body if len(cells) > max(chosen, index)]
            if any(theirs.strip("0").isdecimal() and theirs != ours for ours, theirs in pairs):
                both = f"{layout.labels[chosen]} and {layout.labels[index]}"
                layout.question = f"Both {both} count copies, and they differ. Choose the column to read."


def _find_quantity(
    layout: Layout, unnamed: list[int], free: dict[int, str], body: Sequence[Row], matcher: Matcher
) -> None:
    """Take an unknown column of small whole numbers for the quantity, if it is the only one and counts nothing else."""
    name_at = layout.fields.get("name", layout.fields.get("id", 0))
    body = [row for row in body if _filled(row) > 1 or not is_heading("".join(row[1]) or ":", matcher)]
    counts = []
    for index in unnamed:
        cells = _cells(body, index)
        if not _mostly(body, index, _is_count):
            continue
        numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 7]
        running = len(numbers) == len(body) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
        if running and len(numbers) >= (3 if free[index] == NUMBERING else 5):
            continue
        if _numbers_the_cards(body, index, name_at, matcher):
            layout.fields.setdefault("number", index)
        elif free[index] == NUMBERING and len(set(numbers)) == len(body) and median_low(numbers) > PLAUSIBLE_COUNT:
            continue
        elif free[index] == NUMBERING and (running or (len(body) > 3 and numbers == sorted(set(numbers)))):
            layout.question = f"{layout.labels[index]} could be quantities or row numbers. Say which it is."
        else:
            counts.append(index)
    if len(counts) > 1:
        labels = " or ".join(layout.labels[index] for index in counts)
        layout.question = f"The quantity could be {labels}. Name one of them “Quantity”, or choose the column."
    elif counts:
        layout.fields["quantity"] = counts[0]
        layout.notices.append(f"{layout.labels[counts[0]]} was read as the quantity.")
    elif "wanted" in layout.fields:
        wanted = layout.labels[layout.fields["wanted"]]
        layout.notices.append(f"Only {wanted} counts copies, so none is owned. Leave it out to own one for each row.")
    elif not layout.question:
        layout.notices.append("There is no quantity column, so each row is one copy.")


def _drop_foreign_numbers(layout: Layout, body: Sequence[Row], matcher: Matcher, chosen: Container[int]) -> None:
    """Somebody's own numbering must not choose between namesakes by coincidence."""
    for name in ("id", "number") if "name" in layout.fields else ():
        if (index := layout.fields.get(name)) is not None and index not in chosen:
            fits = [fit for cell, fit in _fits(body, index, layout.fields["name"], matcher) if cell.isdecimal()]
            if fits and sum(fits) * 2 <= len(fits):
                del layout.fields[name]


def _numbers_the_cards(body: Sequence[Row], index: int, name_at: int, matcher: Matcher) -> bool:
    fits = _fits(body, index, name_at, matcher)
    return len(fits) > 1 and all(fit for _, fit in fits) and any(len(cell) > 1 for cell, _ in fits)


def _fits(body: Sequence[Row], index: int, name_at: int, matcher: Matcher) -> list[tuple[str, bool]]:
    """The column's cells beside known cards, each with whether it is that card's number."""
    pairs = [(cells[index], matcher.named(cells[name_at])) for _, cells in body if len(cells) > max(index, name_at)]
    return [(cell, any(card.id.endswith(cell.zfill(3)) for card in cards)) for cell, cards in pairs if cards and cell]


def _is_count(cell: str) -> bool:
    try:
        return read_quantity(cell) < 1900 and not re.search(r"[.,]\d\d$", cell)
    except BadValue:
        return False


def _labels(names: list[str]) -> list[str]:
    labels: list[str] = []
    for number, name in enumerate(names, 1):
        label = shown(name, 60) or f"Column {number}"
        labels.append(f"{label} (column {number})" if label in labels else label)
    return labels


def _cells(rows: Sequence[Row], index: int) -> list[str]:
    return [cells[index] for _, cells in rows if index < len(cells) and cells[index]]


def _mostly(rows: Sequence[Row], index: int, test: Callable[[str], bool]) -> bool:
    cells = _cells(rows, index)
    return bool(cells) and sum(map(test, cells)) * 2 >= len(cells)


def _filled(row: Row) -> int:
    return sum(map(bool, row[1]))

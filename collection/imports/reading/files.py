"""The one door to the readers. A file's kind is judged by its content, never by its name."""

import re
from collections.abc import Mapping

from .delimited import read_text
from .documents import read_deck, read_json
from .headers import FIELDS
from .matching import Matcher
from .outcomes import MAX_BYTES, Reading, Unreadable, shown
from .text import text_of
from .words import fold
from .workbooks import read_workbook

FENCE = re.compile(r"^```\w*[ \t]*$", re.M)
COMMENTS_BEFORE_JSON = re.compile(r'(?:[ \t]*(?://[^\n]*)?\n){0,50}[ \t]*(?=\{\s*["}]|\[\s*[\[{"]|\[\s*\]\s*\Z)')


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"This file is larger than {MAX_BYTES // 2**20} MB. Split it, and import the parts.")


def read_list(data: bytes, matcher: Matcher, chosen: Mapping[str, str] | None = None) -> Reading:
    """An outcome for every row. `chosen` gives fields by column label. Raises `Unreadable`, and nothing else."""
    check_size(len(data))
    chosen = chosen or {}
    if unknown := set(chosen.values()) - {"", *FIELDS}:
        raise Unreadable(f"“{shown(unknown.pop())}” is not a field. The fields are: {', '.join(FIELDS)}.")
    if len(fields := [field for field in chosen.values() if field]) > len(set(fields)):
        raise Unreadable("Two columns cannot be read as the same field.")
    reading = read_workbook(data, matcher, chosen) if data.startswith(b"PK\x03\x04") else _read(data, matcher, chosen)
    if not reading.outcomes:
        raise Unreadable("This file has column names, but no rows." if reading.columns else "This file is empty.")
    labels = {fold(column.label) for column in reading.columns}
    if missing := [label for label in chosen if fold(label) not in labels]:
        raise Unreadable(f"“{shown(missing[0])}” is not a column of this file, or no column is left to name the cards.")
    return reading


def _read(data: bytes, matcher: Matcher, chosen: Mapping[str, str]) -> Reading:
    text = text_of(data)
    if text.lstrip().startswith("```"):
        text = FENCE.sub("", text)
    if start := COMMENTS_BEFORE_JSON.match(text):
        return read_json("\n" * start[0].count("\n") + text[start.end() :], matcher, chosen)
    if re.match(r"\s*<[?!a-zA-Z]", text):
        return read_deck(text, matcher)
    return read_text(text, matcher, chosen)

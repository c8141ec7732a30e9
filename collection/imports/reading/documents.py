"""Lists with a structure of their own: JSON, and LackeyCCG's XML decks."""

import json
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from collection.holdings.copies import UNSTORABLE

from .headers import field_of
from .matching import Matcher
from .outcomes import MAX_COLUMNS, MAX_ROWS, Outcome, Reading, Status, Unreadable, shown, too_many_rows
from .records import read_record
from .sections import OWNED, section_of
from .tables import Table, read_table
from .text import SAVE_AS
from .typed import read_typed
from .workbooks import cell_text

# Counted before parsing, which takes many times a file's size in memory.
MAX_PARTS = MAX_ROWS * 8


def read_json(text: str, matcher: Matcher, chosen: Mapping[str, str]) -> Reading:
    """A list of objects, a list of typed lines, or an object of quantities by card."""
    if text.count("{") + text.count("[") > MAX_PARTS:
        raise too_many_rows()
    value = _parsed(text)
    groups = (
        {key: inner for key, inner in value.items() if isinstance(inner, list | dict)}
        if isinstance(value, dict)
        else {}
    )
    sections = {key: section_of(re.sub("(?<=[a-z])(?=[A-Z])", " ", _cell(key)), matcher) for key in groups}
    if not (sections and all(sections.values())):
        return _read_items(_items(value), matcher, chosen)
    whole = Reading()
    for key, inner in groups.items():
        part = _read_items(_items(inner), matcher, chosen)
        for outcome in part.outcomes:
            outcome.sheet = shown(key, 40)
        whole.outcomes += (sections[key] or OWNED).applied_to_all(part.outcomes)
        whole.columns, whole.question = whole.columns or part.columns, whole.question or part.question
        whole.notices += [notice for notice in part.notices if notice not in whole.notices]
    if len(whole.outcomes) > MAX_ROWS:
        raise too_many_rows()
    return whole


def _read_items(items: list[object], matcher: Matcher, chosen: Mapping[str, str]) -> Reading:
    if len(items) > MAX_ROWS:
        raise too_many_rows()
    if all(isinstance(item, str) for item in items):
        return Reading(read_typed(enumerate(map(_cell, items), 1), matcher))
    objects = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise Unreadable(f'Item {number:,} of this JSON list is not like {{"card": "Ryoko", "quantity": 2}}.')
        objects.append(item)
    keys = list(dict.fromkeys(key for item in objects for key in item))
    if len(keys) > MAX_COLUMNS:
        raise Unreadable(f"The objects of this JSON list have more than {MAX_COLUMNS} different keys.")
    rows = [(number, [_cell(item.get(key)) for key in keys]) for number, item in enumerate(objects, 1)]
    table = Table([(0, [_cell(key) for key in keys]), *rows])
    if not (reading := keys and read_table(table, matcher, chosen)):
        raise Unreadable('No key of this JSON list names cards. Use "card" or "name".')
    return reading


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise Unreadable("This JSON is nested too deeply, or holds an enormous number.") from error


def _items(value: Any) -> list[object]:
    if not isinstance(value, dict):
        return list(value)
    lists = [inner for inner in value.values() if isinstance(inner, list) and any(isinstance(i, dict) for i in inner)]
    if len(lists) > 1:
        raise Unreadable("This JSON holds several lists. Keep only the one with your cards.")
    if lists:
        return lists[0]
    if any(field_of(key) in ("name", "id") for key in value):
        return [value]
    return [{"card": card, "quantity": quantity} for card, quantity in value.items()]


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join("…" if isinstance(part, list | dict) else str(part) for part in value)
    return UNSTORABLE.sub("", "…" if isinstance(value, dict) else cell_text(value))


def read_deck(text: str, matcher: Matcher) -> Reading:
    """A LackeyCCG deck has a <card> for each copy. Its rows are the cards' positions."""
    if text.count("<card") > MAX_ROWS or text.count("<") > MAX_PARTS:
        raise too_many_rows()
    # The text is decoded already, and LackeyCCG writes a bare "&" in names.
    text = re.sub(r"&(?!#?\w+;)", "&amp;", re.sub(r"^\s*<\?xml[^>]*\?>", "", text))
    try:
        root = ElementTree.fromstring(text)
    except DefusedXmlException as error:
        raise Unreadable("This XML declares entities, which a LackeyCCG deck never does.") from error
    except ParseError as error:
        raise Unreadable(f"This deck's XML is damaged or cut off: {error}.") from error
    if root.tag.lower() != "deck":
        raise Unreadable(f"This is XML or HTML, but not a LackeyCCG deck. {SAVE_AS}")
    cards = [element for element in root.iter() if element.tag.lower() == "card"]
    zones = {card: section_of(zone.get("name", ""), matcher) for zone in root.findall("superzone") for card in zone}
    return Reading(
        [(zones.get(card) or OWNED).applied(_deck_card(at, card, matcher)) for at, card in enumerate(cards, 1)]
    )


def _deck_card(number: int, card: Element, matcher: Matcher) -> Outcome:
    said = {**card.attrib, **{child.tag: child.text or "" for child in card}}
    cells = {field_of(key): value.strip() for key, value in said.items() if value.strip()}
    if (name := card.find("name")) is not None and name.get("id"):
        cells["id"] = name.attrib["id"]
    cells.setdefault("name", (card.text or "").strip())
    text = shown(" · ".join(cells[field] for field in ("name", "id", "set") if cells.get(field)))
    return read_record(number, text, cells, matcher) if text else Outcome(number, "", Status.INVALID, "An empty card.")

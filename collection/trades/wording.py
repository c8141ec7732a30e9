"""A trade as text to send. The friend can paste it into Compare on their own site, and go on from their side."""

import re
from typing import NamedTuple

from collection.holdings.lists import as_text
from collection.holdings.scope import Scope
from collection.imports.applying import matcher_for
from collection.imports.reading.outcomes import Unreadable
from collection.imports.reading.typed import read_typed
from collection.imports.reports import copies_by_card, in_words

from .friends import MAX_BYTES, text_in
from .sides import Side

TITLE = "Ani-Mayhem trade"
# A greeting, or a chat's name and time, may stand before it.
START = re.compile(rf"{TITLE}\s*\n(?P<sender>[^\n]{{1,150}}) gives:")
SIDES = re.compile(r"(?P<given>.*?)\n[^\n]{1,150} gives:(?P<asked>.*)", re.S)


class Offer(NamedTuple):
    """A pasted trade, from the side of the member who was sent it."""

    partner: str
    give: dict[str, int]
    get: dict[str, int]


def text_of(side: Side) -> str:
    give, get = (as_text(lines, side.catalogue) for lines in (side.give, side.get))
    return f"{TITLE}\n\n{side.member} gives:\n{give}\n{side.partner or 'Friend'} gives:\n{get}"


def offer_in(scope: Scope, data: bytes) -> Offer | None:
    """None unless this is the text of a trade. Raises `Unreadable` if one of its lines is not understood."""
    if len(data) > MAX_BYTES or not (start := START.search(text_in(data))):
        return None
    if not (found := SIDES.fullmatch(start.string, start.end())):
        raise Unreadable("This trade is cut off: it has only one side. Paste all of it.")
    sides = []
    for part in ("asked", "given"):
        first = found.string.count("\n", 0, found.start(part)) + 1
        rows = read_typed(enumerate(found[part].split("\n"), first), matcher_for(scope.owner))
        if doubt := next((row for row in rows if row.is_problem), None):
            raise Unreadable(in_words(doubt, []))
        sides.append(dict(copies_by_card(rows)))
    return Offer(start["sender"].strip(), *sides)

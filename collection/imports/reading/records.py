"""One row whose cells are known by field, from a table, a JSON object or a deck."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from collection.catalogue.models import CUSTOM_PREFIX
from collection.holdings.copies import ChangeRefused, Copies, one_line, tidy
from collection.holdings.models import MAX_COPIES, MAX_NAME, MAX_PAGE, MAX_POCKETS

from .headers import FIELDS
from .lines import UNTICKED, peeled, read_line, tidy_line
from .matching import Clues, Match, Matcher
from .outcomes import MAX_LINE, Details, Outcome, Status, Wish, shown
from .sections import OWNED, Having, Section, section_of, wanted_section
from .values import BadValue, is_no, is_yes, read_condition, read_price, read_quantity
from .words import fold

T = TypeVar("T")
PLAIN = Details()
IDENTIFYING = frozenset([*Clues._fields, "quantity", "extra", "wanted", "having", "homemade"])


def read_record(
    row: int, text: str, cells: Mapping[str, str], matcher: Matcher, decimal_comma: bool = False, wanted: str = "Want"
) -> Outcome:
    """`cells` has a "quantity" exactly when the file has such a column. `wanted` is the name of its want column."""
    if "wanted" in cells and "quantity" not in cells:
        outcome = Outcome(row, text, Status.SKIPPED, "No copies.")
    else:
        outcome = _section(cells, matcher).applied(_owned(row, text, cells, matcher, decimal_comma))
    if cells.get("wanted") and not outcome.wish:
        named = {field: cell for field, cell in cells.items() if field in Clues._fields}
        asked = _owned(row, text, named | {"quantity": cells["wanted"]}, matcher, decimal_comma)
        if outcome.status == Status.SKIPPED:
            return Section(Having.WANTED, wanted).applied(asked)
        if asked.card:
            outcome.wish = Wish(asked.card, asked.quantity, wanted)
    return outcome


def _section(cells: Mapping[str, str], matcher: Matcher) -> Section:
    """What the row itself says about being owned: by its status, as one of ManaBox's lists, or by its folder."""
    kind = fold(cells.get("place_kind", ""))
    if kind in ("list", "wishlist"):
        return Section(Having.WANTED, shown(cells.get("place") or kind, 40))
    if said := cells.get("having"):
        return section_of(said, matcher) or OWNED
    return (wanted_section(cells["place"], matcher) if cells.get("place") and not kind else None) or OWNED


def _owned(row: int, text: str, cells: Mapping[str, str], matcher: Matcher, decimal_comma: bool) -> Outcome:
    try:
        quantity = read_quantity(cells["quantity"], decimal_comma) if "quantity" in cells else 1
        quantity += read_quantity(cells["extra"], decimal_comma) if "extra" in cells else 0
    except BadValue as error:
        return needing_quantity(row, text, cells, matcher, decimal_comma, str(error))
    if not quantity:
        return Outcome(row, text, Status.SKIPPED, "No copies." if cells["quantity"] else "The quantity is blank.")
    if "quantity" not in cells and UNTICKED.search((cells.get("name") or cells.get("id", ""))[:MAX_LINE]):
        return Outcome(row, text, Status.SKIPPED, "Not ticked.")
    clues = Clues(*[cells.get(field, "") for field in Clues._fields])
    if not (clues.name or clues.id):
        return Outcome(row, text, Status.INVALID, "This row names no card.")
    homemade = "" if matcher.with_id(clues.id) else cells.get("homemade", "")
    if homemade:
        match = Match(Status.MATCHED, (clues.id or CUSTOM_PREFIX + clues.name,), "This is a home-made card.")
    else:
        match = matcher.match(clues)
    if match.status == Status.UNMATCHED and len(clues.name) <= MAX_LINE:
        *_, (name, said) = peeled(clues.name, matcher)
        if matcher.named(name):
            match = matcher.match(clues._replace(name=name, **{k: v for k, v in said.items() if k in Clues._fields}))
        elif "quantity" not in cells and (typed := read_line(tidy_line(clues.name or clues.id), matcher)).card:
            match, quantity = matcher.match(Clues(id=typed.card)), typed.quantity
    try:
        details, warnings = _details(cells, quantity, decimal_comma)
    except ChangeRefused as error:
        return Outcome(row, text, Status.INVALID, str(error))
    message = " ".join([match.message, *warnings]).strip()
    if match.status == Status.MATCHED:
        name = shown(clues.name) if homemade else ""
        return Outcome(row, text, match.status, message, match.cards[0], quantity, name, (), details, homemade=homemade)
    return Outcome(
        row, text, match.status, message, None, quantity, shown(clues.name or clues.id), match.cards, details
    )


def needing_quantity(
    row: int, text: str, cells: Mapping[str, str], matcher: Matcher, decimal_comma: bool, why: str
) -> Outcome:
    """An invalid row, with how it would read given a quantity. It stands in as the most, so that no count is cut."""
    counted = _owned(row, text, {**cells, "quantity": str(MAX_COPIES), "extra": ""}, matcher, decimal_comma)
    return Outcome(row, text, Status.INVALID, why, counted=None if counted.status == Status.INVALID else counted)


def _details(cells: Mapping[str, str], quantity: int, decimal_comma: bool) -> tuple[Details, list[str]]:
    """A side detail that cannot be read does not cost the row: it goes into the notes, with a warning."""
    given = {field: cell for field, cell in cells.items() if cell and field not in IDENTIFYING}
    if not given:
        return PLAIN, []
    notes, warnings = [given.get("notes", "")], []

    def read(field: str, reader: Callable[[str], T], blank: T) -> T:
        try:
            return reader(given[field]) if field in given else blank
        except BadValue as error:
            notes.append(f"{FIELDS[field]}: {given[field]}")
            warnings.append(f"{error}, so it is kept in the notes.")
            return blank

    price: Decimal | None = read("price", lambda cell: read_price(cell, decimal_comma), None)
    condition = read("condition", read_condition, "")
    page = read("page", lambda cell: _position(cell, "page", MAX_PAGE), None)
    pocket = read("pocket", lambda cell: _position(cell, "pocket", MAX_POCKETS), None)
    pockets = read("pockets", lambda cell: _position(cell, "number of pockets", MAX_POCKETS), None)
    for_trade = read("for_trade", lambda cell: _for_trade(cell, quantity), 0)
    finish = given.get("foil", "")
    foil = is_yes(finish) or fold(finish) in ("foil", "etched", "holo", "holofoil", "1")
    tags = given.get("tags", "") + (",foil" if foil else "")
    stored = Copies("", divider=given.get("divider", ""), notes="\n".join(notes), tags=tags, price=price).checked()
    place = tidy(one_line(given.get("place", "")), "A place's name", MAX_NAME)
    kind = _place_kind(given.get("place_kind", ""), place, bool(page or pocket))
    details = Details(
        condition,
        place,
        kind,
        pockets,
        page,
        pocket,
        stored.divider,
        stored.notes,
        stored.tags,
        stored.price,
        for_trade,
    )
    return details, warnings


def _position(cell: str, what: str, most: int) -> int | None:
    found = re.fullmatch(r"(?:p|pg|page|pocket|slot|#)?\.? ?(\d{1,4})(?:[.,]0+)?", cell, re.I)
    if found and 1 <= int(found[1]) <= most:
        return int(found[1])
    if is_no(cell):
        return None
    raise BadValue(f"“{shown(cell, 40)}” is not a {what} from 1 to {most:,}")


def _for_trade(cell: str, quantity: int) -> int:
    try:
        return quantity if is_yes(cell) else min(quantity, read_quantity(cell))
    except BadValue:
        raise BadValue(f"“{shown(cell, 40)}” is not a number of copies for trade") from None


def _place_kind(said: str, place: str, has_pockets: bool) -> str:
    if not place:
        return ""
    is_binder = fold(said) == "binder" if said else has_pockets or re.search("binder|album|folder", place, re.I)
    return "binder" if is_binder else "box"

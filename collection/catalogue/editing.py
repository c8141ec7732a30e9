"""A member's own cards, and their edits and scans of the shared ones. Nobody else sees any of them."""

import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from PIL import Image

from collection.catalogue import faces
from collection.catalogue.entries import Entry, catalogue_for, shared_catalogue
from collection.catalogue.errors import CatalogueError, EditError
from collection.catalogue.joining import CORRECTIONS, brought_up_to_date, lists_of, outruns_effects
from collection.catalogue.models import CELLS, CUSTOM_PREFIX, HEADINGS, LONGEST, MAX_CELL, Card, Edit
from collection.catalogue.spelling import Speller
from collection.holdings import ledger
from collection.holdings.counts import totals
from collection.members import Member
from rules.cards.card import CardType
from rules.cards.pinning import conditions_in
from rules.cards.reading import Facts, cell_is_understood
from rules.cards.stats import STATS

MAX_OWN_CARDS = 5000
MAX_LISTED = 30
MAX_DEPTH = 30
TOO_DEEP = "These steps are nested too deeply."
OWN_SET = "Home-made"
COLUMNS = (*HEADINGS, *CELLS)
FACTS = tuple(name for name in Facts.__struct_fields__ if name not in CORRECTIONS)
LONGEST_TYPED = LONGEST | dict.fromkeys(STATS, 20) | dict.fromkeys(("skills", "requirements", "categories"), 300)

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def entry_of(member: Member, card_id: str) -> Entry:
    """The one way from an id in a request to a card. Another member's card is as missing as one that never was."""
    if entry := catalogue_for(member).get(card_id):
        return entry
    raise Card.DoesNotExist("There is no such card.")


def add_card(
    member: Member, cells: Mapping[str, str], face: Image.Image | None = None, facts: Mapping[str, Any] | None = None
) -> Card:
    """Make a card from its printed cells, of which the name and the type are needed."""
    card = Card(id=CUSTOM_PREFIX + secrets.token_hex(5), source=Card.Source.CUSTOM, owner=member)
    row = _checked_cells({"name": "", "type": "", **cells})
    card.write_row(row | {"set": row.get("set") or OWN_SET})
    card.facts = {name: value for name, value in _checked_facts(facts or {}).items() if value is not None}
    if Card.objects.filter(owner=member).count() >= MAX_OWN_CARDS:
        raise CatalogueError(f"You can have at most {MAX_OWN_CARDS:,} cards of your own.")
    if face:
        card.scan, card.thumbnail = faces.store_own_face(member.pk, face)
    card.save(force_insert=True)
    return card


def change_card(member: Member, card_id: str, cells: Mapping[str, str], facts: Mapping[str, Any]) -> Entry:
    """Change the cells and facts that are given, and leave the rest. A fact of None is taken away."""
    with _own_row(member, card_id) as (entry, row):
        cells = _checked_cells({column: cell for column, cell in cells.items() if entry.cells.get(column) != cell})
        facts = _checked_facts(facts)
        if row.facts.get("automation") == "full" and outruns_effects(entry, cells):
            facts.setdefault("automation", "partial")
        if isinstance(row, Card):
            row.write_row(row.row | cells)
            row.facts = {name: value for name, value in (row.facts | facts).items() if value is not None}
        else:
            below = shared_catalogue()[card_id]
            row.facts, row.based_on = brought_up_to_date(below, row), lists_of(below.definition)
            row.cells = _after(row.cells, cells, below.cells)
            row.facts = _after(row.facts, facts, plain(below.facts))
            if facts.get("automation") and (row.cells or row.facts):
                row.facts["automation"] = facts["automation"]  # Their word on their own version of the card.
    return entry_of(member, card_id)


def check_spelling(member: Member, entry: Entry, before: Entry | None) -> None:
    """Raises EditError for a mistyped word in a card's conditions, unless it was there before.

    Call it in the transaction that made the change, so that a card can name itself and a refusal undoes it all.
    """
    speller, card = Speller(catalogue_for(member)), msgspec.structs.replace(entry.definition, requires="")
    typed = entry.cells["requirements"]
    # A printed requirement may be any prose, so only a word that is close to a known one is taken for a slip.
    is_new = before is None or typed != before.cells["requirements"]
    if is_new and (fault := next(speller.faults_in(typed, near_only=True), None)):
        raise EditError("requirements", fault)
    if fault := next(speller.faults(card, before and before.definition), None):
        raise EditError("facts", fault)


def reset_card(member: Member, card_id: str) -> None:
    """Drop a member's edits of a shared card. Their scan of it stays."""
    with _own_row(member, card_id) as (_, row):
        if isinstance(row, Card):
            raise CatalogueError("This card is your own, so there is no original to go back to.")
        row.cells, row.facts = {}, {}


def set_scan(member: Member, card_id: str, picture: Image.Image | None) -> Entry:
    """Show this picture for a card. With None, go back to the list's scan."""
    entry_of(member, card_id)
    face = faces.store_own_face(member.pk, picture) if picture else faces.Face("", "")
    with _own_row(member, card_id) as (_, row):
        faces.discard([faces.Face.of(row)])
        row.scan, row.thumbnail = face
    return entry_of(member, card_id)


def delete_card(member: Member, card_id: str) -> None:
    with ledger.locked(member.pk):
        entry = entry_of(member, card_id)
        if entry.source != Card.Source.CUSTOM:
            raise CatalogueError("Only a card that you made yourself can be deleted.")
        if totals(member).filter(card=card_id).exists():
            raise CatalogueError(f"You still own copies of {entry.name}. Remove them first.")
        card = Card.objects.get(pk=card_id)
        faces.discard([faces.Face.of(card)])
        card.delete()


def plain(value: object) -> Any:
    """Rules values as JSON has them, so that they compare equal to stored ones."""
    return msgspec.json.decode(msgspec.json.encode(value))


@contextmanager
def _own_row(member: Member, card_id: str) -> Iterator[tuple[Entry, Card | Edit]]:
    """The row that holds this member's version of a card, saved on the way out."""
    with ledger.locked(member.pk):
        entry = entry_of(member, card_id)
        row: Card | Edit
        if entry.source == Card.Source.CUSTOM:
            row = Card.objects.get(pk=card_id)
        else:
            row = Edit.objects.filter(owner=member, card=card_id).first() or Edit(owner=member, card_id=card_id)
        yield entry, row
        if row.cells or row.facts or row.scan or isinstance(row, Card):
            row.save()
        elif row.pk:
            row.delete()


def _after(stored: Mapping[str, Any], given: Mapping[str, Any], below: Mapping[str, Any]) -> dict[str, Any]:
    """An edit with these values given. A value that is back to what lies below is no longer an edit."""
    return {name: value for name, value in {**stored, **given}.items() if name not in given or value != below.get(name)}


def _checked_cells(cells: Mapping[str, str]) -> dict[str, str]:
    checked = {}
    for column, typed in cells.items():
        if column not in COLUMNS:
            raise EditError("cells", f"A card has no cell called {column!r}.")
        cell = typed.replace("\r\n", "\n").strip() if column == "text" else " ".join(typed.split())
        if _UNSTORABLE.search(cell):
            raise EditError(column, "This holds a character that cannot be stored.")
        if len(cell) > (longest := LONGEST_TYPED.get(column, MAX_CELL)):
            raise EditError(column, f"This can be at most {longest:,} characters long.")
        if column in STATS and not cell_is_understood(cell):
            raise EditError(column, "Write a number such as 3, a bonus such as +1, two forms as 4/3, or a star.")
        if column == "name" and not cell:
            raise EditError(column, "A card needs a name.")
        try:
            checked[column] = CardType.named(cell).value if column == "type" else cell
        except ValueError as error:
            raise EditError(column, f"{error}.") from error
    return checked


def _checked_facts(facts: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := sorted(facts.keys() - set(FACTS)):
        raise EditError("facts", f"A card has no fact called {unknown[0]!r}.")
    try:
        read = msgspec.convert(facts, Facts)
        checked = plain(read)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise EditError("facts", f"{error}.") from error
    except RecursionError as error:
        raise EditError("facts", TOO_DEEP) from error
    _check_size(checked)
    if not all(isinstance(condition, str) for condition in conditions_in(read)):
        raise EditError("facts", "Write each condition as text, such as “Police & Driving”.")
    return {name: checked.get(name) for name in facts}


def _check_size(value: object, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise EditError("facts", TOO_DEEP)
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise EditError("facts", "This holds a character that cannot be stored.")
    if isinstance(value, list) and len(value) > MAX_LISTED:
        raise EditError("facts", f"A card can have at most {MAX_LISTED} effects, plays, series or names in one list.")
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _check_size(part, depth + 1)

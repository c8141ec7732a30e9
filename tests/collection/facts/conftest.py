import pytest

from collection.catalogue.lackey import read_rows
from collection.facts import load_facts
from rules.cards.reading import Printed, read_card


@pytest.fixture(scope="session")
def printed(shared):
    """The real list's rows, by card id."""
    rows = read_rows((shared / "card-list/sets/carddata.txt").read_bytes())
    return {row.id: Printed(row.id, *map(row.get, Printed.__struct_fields__[1:])) for row in rows}


@pytest.fixture(scope="session")
def real_cards(printed):
    """Every real card as the table plays it, by id."""
    return {card: read_card(row, load_facts().get(card)) for card, row in printed.items()}

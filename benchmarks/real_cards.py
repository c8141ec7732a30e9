"""The community's cards as the table plays them."""

from benchmarks.harness import Report, shared_folder
from collection.catalogue.lackey import read_rows
from collection.facts import load_facts
from rules.cards.card import Card
from rules.cards.reading import Printed, read_card


def real_cards(report: Report) -> list[Card]:
    """Gives none, and says so, if the list is not at hand."""
    if (shared := shared_folder()) is None:
        report.skip("ANIMAYHEM_SHARED does not name the community card list")
        return []
    rows = read_rows((shared / "card-list/sets/carddata.txt").read_bytes())
    printed = (Printed(row.id, *map(row.get, Printed.__struct_fields__[1:])) for row in rows)
    return [read_card(each, load_facts().get(each.id)) for each in printed]

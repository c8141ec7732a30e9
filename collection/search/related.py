"""Which cards open which Locations."""

from dataclasses import dataclass, field

from collection.catalogue.entries import Entry
from collection.members import Member
from collection.search.finding import search
from rules.cards.prospects import helps_open, opens_for, pool


@dataclass
class Related:
    opened_by: list[Entry] | None = None  # For a Location that asks for something: the owned cards that help.
    opens: list[Entry] = field(default_factory=list)  # For a Character: the Locations that it opens alone.
    helps_open: list[Entry] = field(default_factory=list)  # The other Locations that it gives something towards.


def related_to(member: Member, entry: Entry) -> Related:
    card, among = entry.definition, "is:demo" if entry.source == "demo" else ""
    if card.is_location and _is_shut(entry):
        owned = search(member, f"own>0 {among}", "type")
        return Related(opened_by=[helper for helper in owned if helps_open(card, helper.definition)])
    related = Related()
    if card.fits_hand:
        party = pool([card])
        for location in filter(_is_shut, search(member, f"t:location {among}")):
            if opens_for(location.definition, party, storming=False):
                related.opens.append(location)
            elif helps_open(location.definition, card):
                related.helps_open.append(location)
    return related


def _is_shut(location: Entry) -> bool:
    """A Location that asks for nothing is open to everybody, which is not worth listing."""
    return bool(location.definition.requires or location.definition.realms or location.definition.storm_only)

"""Warnings about rows that name a pocket which another card has."""

from collection.holdings import pockets
from collection.holdings.copies import Copies
from collection.holdings.models import Place
from collection.members import Member

from .reading.outcomes import Outcome, Reading


def announce(member: Member, reading: Reading, *, replace: bool = False) -> None:
    """Add a warning to each such row, and a notice that counts them."""
    rows = [row for row in reading.outcomes if row.card and row.details.page and row.details.pocket]
    places = {place.name.casefold(): place.pk for place in Place.objects.filter(owner=member)} if rows else {}
    known = [row for row in rows if row.details.place.casefold() in places and not row.homemade]
    arriving = [
        Copies(row.card or "", "", places[row.details.place.casefold()], row.details.page, row.details.pocket)
        for row in known
    ]
    found = pockets.put_in_pockets(member.pk, arriving, fill=False, emptied=replace).clashes
    warnings = [(known[clash.at], clash.message) for clash in found]
    first: dict[tuple[object, ...], Outcome] = {}
    for row in rows:
        said = row.details
        if said.place and said.place.casefold() not in places:
            other = first.setdefault((said.place.casefold(), said.page, said.pocket), row)
            if other.card != row.card:
                warnings.append((row, f"{other.where} names this pocket too, so two cards share it."))
    for row, warning in warnings:
        row.message = f"{row.message} {warning}".strip()
    if warnings:
        rows_name = "One row names" if len(warnings) == 1 else f"{len(warnings):,} rows name"
        reading.notices.append(f"{rows_name} a pocket that another card has, as the warnings say.")

"""The cards that a list asks for, which are offered to the want list."""

from collections import Counter
from collections.abc import Iterable

from collection.catalogue.entries import catalogue_for
from collection.holdings import ledger, lists
from collection.holdings.counts import totals
from collection.holdings.models import Want
from collection.members import Member

from .reading.outcomes import Outcome, Reading
from .reports import copies_by_card


def wished(outcomes: Iterable[Outcome]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for outcome in outcomes:
        if outcome.wish and outcome.wish.card:
            copies[outcome.wish.card] += outcome.wish.quantity
    return copies


def new_wants(member: Member, reading: Reading, *, imported: bool) -> dict[str, int]:
    """The wants that would change, as copies to own in all. A list counts copies still to find, and lowers no want."""
    if not (asked := wished(reading.outcomes)):
        return {}
    owned = Counter(dict(totals(member).values_list("card", "quantity")))
    owned += Counter() if imported else copies_by_card(reading.outcomes)
    wanted, catalogue = dict(Want.objects.filter(owner=member).values_list("card", "quantity")), catalogue_for(member)
    goals = {card: owned[card] + min(more, lists.MAX_WANTED) for card, more in asked.items() if card in catalogue}
    return {card: goal for card, goal in goals.items() if goal > wanted.get(card, 0)}


def want(member: Member, reading: Reading, *, imported: bool) -> int:
    """Put a list's wanted cards on the want list, and say how many wants changed."""
    with ledger.locked(member.pk):
        goals = new_wants(member, reading, imported=imported)
        lists.set_wants(member, goals)
    return len(goals)

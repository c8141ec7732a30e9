"""A friend's list beside your collection. Nothing is stored."""

from typing import NamedTuple

from collection.holdings import lists
from collection.holdings.scope import Scope

from .applying import matcher_for
from .reading.files import read_list
from .reading.outcomes import Outcome, Unreadable
from .reports import copies_by_card

MAX_BYTES = 2 * 2**20


class Compared(NamedTuple):
    comparison: lists.Comparison
    problems: list[Outcome]


def compare(scope: Scope, data: bytes) -> Compared:
    """Raises `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A list to compare can be at most {MAX_BYTES // 2**20} MB.")
    reading = read_list(data, matcher_for(scope.owner))
    problems = [outcome for outcome in reading.outcomes if outcome.is_problem]
    return Compared(lists.compare(scope, copies_by_card(reading.outcomes)), problems)

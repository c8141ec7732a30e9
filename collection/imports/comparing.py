"""A friend's list beside your collection. Nothing is stored."""

from typing import NamedTuple

from collection.holdings import lists
from collection.holdings.scope import Scope

from . import reports
from .applying import matcher_for
from .reading.files import read_list
from .reading.outcomes import Unreadable

MAX_BYTES = 2 * 2**20
MOST_SUGGESTED = 30


class Compared(NamedTuple):
    comparison: lists.Comparison
    unread: list[str]
    """A sentence for each row that was not understood."""
    notices: list[str]


def compare(scope: Scope, data: bytes) -> Compared:
    """Raises `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A list to compare can be at most {MAX_BYTES // 2**20} MB.")
    matcher = matcher_for(scope.owner)
    reading = read_list(data, matcher)
    if reading.question:
        raise Unreadable(f"{reading.question} To compare it, delete the column that you do not mean.")
    unread = [
        reports.in_words(outcome, reports.suggestions(outcome, matcher) if at < MOST_SUGGESTED else [])
        for at, outcome in enumerate(outcome for outcome in reading.outcomes if outcome.is_problem)
    ]
    return Compared(lists.compare(scope, reports.copies_by_card(reading.outcomes)), unread, reading.notices)

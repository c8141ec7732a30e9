"""Search and type-ahead over one member's catalogue."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import overload

import numpy as np

from collection.catalogue.entries import Entry
from collection.members import Member
from collection.search.index import Index, Positions
from collection.search.matching import Matcher
from collection.search.query import MAX_LENGTH, All, Node, QueryError, Term, parse, printable, wanted_terms
from collection.search.text import Mask, squash
from collection.search.viewpoint import Viewpoint, viewpoint_of
from rules.cards.stats import STATS

__all__ = ["SORTS", "Found", "QueryError", "owned_labels", "owned_matching", "search", "suggest"]

COLUMNS = ("name", "type", "set", "rarity", *STATS, "owned")
SORTS = (*COLUMNS, *(f"-{column}" for column in COLUMNS))
_TYPED_LENGTH = 200
_BEST_FEW = 40


class Found(Sequence[Entry]):
    """Matching cards in order. Only those that are looked at are ever listed, so a page of them is cheap."""

    def __init__(self, viewpoint: Viewpoint, positions: Positions) -> None:
        self.viewpoint, self._positions = viewpoint, positions

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self[:])

    @overload
    def __getitem__(self, which: int) -> Entry: ...
    @overload
    def __getitem__(self, which: slice) -> list[Entry]: ...
    def __getitem__(self, which: int | slice) -> Entry | list[Entry]:
        entries = self.viewpoint.index.entries
        if isinstance(which, slice):
            return [entries[position] for position in self._positions[which].tolist()]
        return entries[int(self._positions[which])]

    def with_owned(self, entries: Iterable[Entry] | None = None) -> list[tuple[Entry, int]]:
        """These cards, or all that were found, each with the number of copies owned."""
        return self.viewpoint.with_owned(list(self if entries is None else entries))


def search(member: Member, query: str, sort: str = "name") -> Found:
    """Every match, ordered by one of SORTS. Raises QueryError."""
    viewpoint = viewpoint_of(member)
    return Found(viewpoint, _sorted(viewpoint, np.flatnonzero(_matches(viewpoint, query)), sort))


def owned_matching(member: Member, query: str, sets: Collection[str], series: Collection[str]) -> dict[str, int]:
    """The copies owned of each card that matches, and is of any of these sets and series. In order of id."""
    viewpoint = viewpoint_of(member)
    among = viewpoint.owned > 0
    for field, words in (("set", sets), ("series", series)):
        if wanted := set(map(squash, words)):
            labels = viewpoint.index.labels(field)
            among &= viewpoint.any_of(cards for label, cards in labels.items() if squash(label) in wanted)
    found = _matches(viewpoint, query, among, asked=[Term("set", ":", name) for name in sets])
    return dict(sorted((entry.id, owned) for entry, owned in Found(viewpoint, np.flatnonzero(found)).with_owned()))


def owned_labels(member: Member, field: str) -> list[str]:
    """The sets, series or the like of which this member owns a card."""
    viewpoint = viewpoint_of(member)
    owned = viewpoint.owned > 0
    return [label for label, cards in viewpoint.index.labels(field).items() if (cards & owned).any()]


def suggest(
    member: Member, text: str, first: Iterable[str] = (), limit: int = 10, only: Iterable[str] | None = None
) -> Found:
    """Cards for what has been typed so far: those of `first`, then owned ones, then all; in each, the closest first.

    The order of `first` has no effect, so it can give nothing away. A name typed in full always leads.
    """
    viewpoint = viewpoint_of(member)
    index, text = viewpoint.index, printable(text[:_TYPED_LENGTH]).strip()
    leading, allowed = index.mask(first), ~index.mask(()) if only is None else index.mask(only)
    # These are offered only if they are owned: with nothing typed, all that do not lead; else demo cards beside a list.
    must_own = ~leading & (not text or (index.marked("demo") & (only is None and index.marked("list").any())))
    in_full = index.names.exactly(text) & (len(text) > 3)
    ranked = _closest_first(index, text, allowed)
    ranked = ranked[np.lexsort((~leading[ranked], ~in_full[ranked]))]
    # Whether a card is owned costs a look-up, and the best few usually hold enough owned ones.
    for positions in (ranked[:_BEST_FEW], ranked):
        favoured = leading[positions] | (viewpoint.owned_at(positions) > 0)
        if favoured.sum() >= limit:
            break
    offered = favoured | ~must_own[positions]
    positions, favoured = positions[offered], favoured[offered]
    return Found(viewpoint, positions[np.lexsort((~favoured, ~in_full[positions]))[:limit]])


def _closest_first(index: Index, text: str, allowed: Mask) -> Positions:
    if not text:
        return np.flatnonzero(allowed)
    names, words = index.names, text.split()
    positions = np.flatnonzero(allowed & (names.matching_all(words, typos=True) | index.mask([text])))
    closeness = (names.starting(words[0]), names.starting(text, first_word=True), names.exactly(text))
    return positions[np.lexsort((index.name_lengths[positions], *(~close[positions] for close in closeness)))]


def _matches(viewpoint: Viewpoint, query: str, among: Mask | None = None, asked: Sequence[Term] = ()) -> Mask:
    node = _read(viewpoint, query)
    found = Matcher(viewpoint, printable(query)).cards(node)
    if among is not None:
        found = found & among
    if _shows_demo_cards(viewpoint, [*wanted_terms(node), *asked], found):
        return found
    return found & ~viewpoint.index.marked("demo")


def _read(viewpoint: Viewpoint, query: str) -> Node:
    """A card's whole name always means that name, even if it holds a colon, a bracket or the word "or"."""
    if query and len(query) <= MAX_LENGTH and viewpoint.index.names.has(query):
        return All(tuple(Term("name", ":", word) for word in query.split()))
    return parse(query)


def _shows_demo_cards(viewpoint: Viewpoint, wanted: list[Term], found: Mask) -> bool:
    """Demo cards never mix with a list's unasked. They stand in only for somebody who owns no real cards."""
    index = viewpoint.index
    demo = index.marked("demo")
    if not (found & demo).any() or not index.marked("list").any():
        return True
    demo_sets = {squash(name) for name, cards in index.labels("set").items() if (cards & demo).any()}
    asking = {("is", "demo"), *(("set", name) for name in demo_sets)}
    if any(term.field == "id" or (term.field, squash(term.value)) in asking for term in wanted):
        return True
    return not (found & index.marked("list")).any() and not viewpoint.collects_list_cards()


def _sorted(viewpoint: Viewpoint, positions: Positions, sort: str) -> Positions:
    """Ties stay in order of name, and cards that lack the stat come last in both directions."""
    column, direction = sort.removeprefix("-"), -1 if sort.startswith("-") else 1
    if column == "name":
        return positions[::direction]
    if column == "owned":
        keys = viewpoint.owned
    elif column in STATS:
        keys = np.fmax(*viewpoint.index.stats[column])
    else:
        keys = viewpoint.index.ranks[column]
    return positions[np.argsort(keys[positions] * direction, kind="stable")]

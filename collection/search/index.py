"""A catalogue laid out by column, so that a search costs little more for ten times the cards."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from collection.catalogue.entries import MEMBERS_KEPT, Catalogue, Entry
from collection.catalogue.joining import RARITIES
from collection.search.names import Names
from collection.search.text import Haystack, Mask, fold_rules, mask_of
from rules.cards.card import CardType
from rules.cards.stats import STATS

Numbers = NDArray[np.float64]
Positions = NDArray[np.intp]

_SETS = ("Set Zero", "Set One", "Set Two")
# "x2", "2x" and "*1" are not amounts. "4*" and "5(+1*)" are, with more said in the text.
_AMOUNT = re.compile(r"([+-]?\d{1,9})\*?(?:\(.*\))?")


def _type_words(entry: Entry) -> Iterable[str]:
    kind = entry.definition.type
    return {entry.type, kind.word, kind.family.capitalize()} if entry.type == kind else {entry.type}


def _marks(entry: Entry) -> Iterable[str]:
    flags = {"edited": entry.edited, "two-form": len(entry.definition.forms) > 1}
    return [entry.source, entry.automation, *(mark for mark, holds in flags.items() if holds)]


LABELS: dict[str, Callable[[Entry], Iterable[str]]] = {
    "type": _type_words,
    "set": lambda entry: [entry.set_name],
    "rarity": lambda entry: [entry.rarity],
    "series": lambda entry: entry.series,
    "skill": lambda entry: entry.definition.skills,
    "category": lambda entry: entry.definition.categories,
    "gender": lambda entry: [entry.gender or "none"],
    "is": _marks,
}


class Index:
    """A card's position is its place in the order of names."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.entries = list(catalogue.values())
        self.size = len(self.entries)
        self.positions = {entry.id: position for position, entry in enumerate(self.entries)}
        self._labels: dict[str, dict[str, Mask]] = {}

    @cached_property
    def names(self) -> Names:
        return Names([entry.names for entry in self.entries])

    @cached_property
    def name_lengths(self) -> NDArray[np.intp]:
        return np.array([len(entry.name) for entry in self.entries], np.intp)

    @cached_property
    def texts(self) -> Haystack:
        return Haystack([fold_rules(entry.definition.text) for entry in self.entries])

    @cached_property
    def written_texts(self) -> Haystack:
        return Haystack([entry.definition.text for entry in self.entries])

    @cached_property
    def requirements(self) -> Haystack:
        return Haystack([fold_rules(str(entry.definition.requires)) for entry in self.entries])

    @cached_property
    def stats(self) -> dict[str, Numbers]:
        """For each stat, a row for each form. A stat that is blank or left to the text is NaN, never 0."""
        return {
            stat: np.array([_amounts(entry.cells[stat]) for entry in self.entries], float).reshape(-1, 2).T.copy()
            for stat in STATS
        }

    @cached_property
    def ranks(self) -> dict[str, Numbers]:
        """Where each card comes when sorted by set, type or rarity."""
        columns: dict[str, tuple[list[str], Sequence[str]]] = {
            "set": ([entry.set_name for entry in self.entries], _SETS),
            "type": ([entry.type for entry in self.entries], list(CardType)),
            "rarity": ([entry.rarity for entry in self.entries], RARITIES),
        }
        ranks = {}
        for column, (words, usual) in columns.items():
            order = {word: rank for rank, word in enumerate(in_order(words, usual))}
            ranks[column] = np.array([order.get(word, np.nan) for word in words], float)
        return ranks

    def labels(self, field: str) -> dict[str, Mask]:
        """Each word that a field has on some card, with the cards that have it."""
        if field not in self._labels:
            holders = defaultdict(list)
            for position, entry in enumerate(self.entries):
                for label in filter(None, LABELS[field](entry)):
                    holders[label].append(position)
            usual = {"set": _SETS, "rarity": RARITIES}.get(field, ())
            self._labels[field] = {label: mask_of(holders[label], self.size) for label in in_order(holders, usual)}
        return self._labels[field]

    def first_with(self, field: str, label: str) -> Entry:
        return self.entries[int(self.labels(field)[label].argmax())]

    def marked(self, mark: str) -> Mask:
        return self.labels("is").get(mark, self.mask(()))

    def mask(self, ids: Iterable[str]) -> Mask:
        return mask_of((self.positions[card_id] for card_id in ids if card_id in self.positions), self.size)


@lru_cache(maxsize=MEMBERS_KEPT)
def index_of(catalogue: Catalogue) -> Index:
    return Index(catalogue)


def in_order(words: Iterable[str], usual: Sequence[str]) -> list[str]:
    """Each word once: the usual ones in their order, then the others by the alphabet."""
    present = set(filter(None, words))
    return [word for word in usual if word in present] + sorted(present.difference(usual), key=str.casefold)


def _amounts(cell: str) -> tuple[float, float]:
    forms = [_AMOUNT.fullmatch(form.strip()) for form in cell.split("/")]
    first, second = (float(form[1]) if form else np.nan for form in (forms[0], forms[-1]))
    return first, second

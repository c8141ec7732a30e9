"""What each term of a query means."""

import operator
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

import numpy as np

from collection.search.query import All, AnyOf, Node, Not, QueryError, Term
from collection.search.text import Mask, fold, fold_rules, squash
from collection.search.viewpoint import Viewpoint
from rules.cards.card import CardType
from rules.cards.skills import known_skill, read_categories
from rules.words import listed

_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SHORT = {
    "rarity": {"c": "Common", "u": "Uncommon", "r": "Rare", "ur": "Ultra Rare", "p": "Promotional"},
    "set": {f"{set_}{n}": f"Set {word}" for n, word in enumerate(("Zero", "One", "Two")) for set_ in ("", "set")},
    "series": {"dbz": "Dragon Ball Z", "bgc": "Bubblegum Crisis", "omg": "Oh My Goddess", "pqc": "Phantom Quest"},
}
# These fields have a closed list of words, so any other word is a slip worth pointing at.
_CLOSED = {
    "type": (*dict.fromkeys(word for kind in CardType for word in (kind.value, kind.word)), "Power", "Disaster"),
    "gender": ("female", "male", "none"),
    "is": ("full", "partial", "reminder", "list", "demo", "custom", "edited", "two-form"),
}
_fold_label = lru_cache(maxsize=4096)(fold)


class Matcher:
    def __init__(self, viewpoint: Viewpoint, query: str) -> None:
        self.viewpoint, self.index, self.query = viewpoint, viewpoint.index, query

    def cards(self, node: Node, typos: bool = True) -> Mask:
        """Typos are forgiven in what is asked for, but never in what is left out."""
        match node:
            case Not(part):
                return ~self.cards(part, typos=False)
            case AnyOf(parts):
                return self.viewpoint.any_of(self.cards(part, typos) for part in parts)
            case All(parts):
                words = [part.value for part in parts if _is_word(part) and isinstance(part, Term)]
                found = self.index.names.matching_all(words, typos=typos) if words else ~self.index.mask(())
                for part in parts:
                    if not _is_word(part):
                        found = found & self.cards(part, typos)
                return found
            case Term():
                return self.cards(All((node,)), typos) if _is_word(node) else self._term(node)

    def _term(self, term: Term) -> Mask:
        match term.field:
            case "name":
                return self.index.names.exactly(term.value)
            case "id":
                return self.index.mask([term.value, term.value.lower()])
            case "text":
                return self._text(term.value)
            case "needs":
                wanted = fold_rules(term.value) or term.value
                spellings = {wanted, fold(known_skill(wanted) or wanted), *(["ki"] if wanted == "chi" else [])}
                return self.viewpoint.any_of(self.index.requirements.containing(word) for word in spellings)
            case "category":
                return self._category(term)
            case "in":
                return self.viewpoint.kept_in(chosen(term.value, self.viewpoint.places))
            case "tag":
                return self.viewpoint.any_of(
                    self.viewpoint.tags[tag] for tag in chosen(term.value, self.viewpoint.tags)
                )
        return self._labelled(term) if term.operator == ":" else self._compared(term)

    def _text(self, words: str) -> Mask:
        if wanted := fold_rules(words):
            return self.index.texts.containing(wanted)
        return self.index.written_texts.containing(words)

    def _category(self, term: Term) -> Mask:
        """The list joins some categories into a phrase, such as "Flying Vehicle", that the rules keep apart."""
        parts = read_categories([term.value]) or [term.value]
        found: Mask = np.logical_and.reduce([self._labelled(replace(term, value=part)) for part in parts])
        if fold(term.value).startswith("non flying"):
            return found & ~self._labelled(replace(term, value="Flying"))
        return found

    def _labelled(self, term: Term) -> Mask:
        labels = self.index.labels(term.field)
        return self.viewpoint.any_of(labels[word] for word in self.labels_meant(term) if word in labels)

    def labels_meant(self, term: Term) -> list[str]:
        labels = self.index.labels(term.field)
        closed = _CLOSED.get(term.field, ())
        words = chosen(_spelled_out(term), {*labels, *closed}, whole_words=term.field == "category")
        if closed and not words:
            problem = f"“{term.value}” is not one of these: {listed([word.lower() for word in closed], 'or')}."
            raise QueryError(problem, self.query, term.start, term.end)
        return words

    def _compared(self, term: Term) -> Mask:
        left = self._numbers(term.field)
        right = self._numbers(term.value) if term.value.isalpha() else np.float64(term.value)
        holds = _COMPARISONS[term.operator](left, right) & ~np.isnan(left + right)
        return np.asarray(np.atleast_2d(holds).any(axis=0))  # On either form.

    def _numbers(self, field: str) -> np.ndarray:
        return self.viewpoint.owned if field == "own" else self.index.stats[field]


def chosen(value: str, labels: Collection[str], *, whole_words: bool = False) -> list[str]:
    """The labels that a value means: itself if it is one ("rare" is not "Ultra Rare"), else those it abbreviates."""
    exact, wanted = [label for label in labels if label.casefold() == value.casefold()], squash(value)
    if not wanted or (exact and not whole_words):
        return exact
    words = {label: _fold_label(label).split() for label in labels}
    same = [label for label in labels if "".join(words[label]) == wanted]
    with_word = [label for label in labels if f" {fold(value)} " in f" {_fold_label(label)} "]
    if whole_words and (same or with_word):
        return same + with_word
    return (
        same
        or with_word
        or [label for label, its in words.items() if any("".join(its[n:]).startswith(wanted) for n in range(len(its)))]
    )


def _spelled_out(term: Term) -> str:
    if term.field == "skill":
        return known_skill(term.value) or term.value
    return _SHORT.get(term.field, {}).get(squash(term.value), term.value)


def _is_word(node: Node) -> bool:
    return isinstance(node, Term) and node.field == "name" and node.operator == ":"

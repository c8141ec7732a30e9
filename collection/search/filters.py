"""The filters that need no syntax. They read their state from the query, and write terms back into it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from collection.search.matching import Matcher
from collection.search.query import MAX_LENGTH, All, AnyOf, QueryError, Term, parse, printable
from collection.search.viewpoint import Viewpoint
from rules.cards.card import CardType

_STATS = {"atk": "Attack", "def": "Defense", "mov": "Movement", "charm": "Charm", "energy": "Energy"}
_TYPES = (*dict.fromkeys(word for kind in CardType for word in (kind.family.capitalize(), kind.word)),)
_OWNED = {"own>0": "Owned", "own=0": "Missing", "own>1": "More than one"}
_MARKS = {
    "is:full": "Fully worked out",
    "is:partial": "Partly worked out",
    "is:reminder": "Reminder only",
    "is:edited": "Edited by me",
    "is:custom": "Made by me",
    "is:demo": "Demo cards",
}


@dataclass
class Filter:
    """A drop-down list. `options` has the words for each term that it can write."""

    label: str
    field: str
    options: dict[str, str]
    chosen: str = ""


def filters_for(viewpoint: Viewpoint, query: str) -> tuple[list[Filter], str]:
    """The filters, set as the query has them, and the rest of the query, which no filter stands for."""
    filters = [each for each in _filters(viewpoint) if each.options]
    rest = printable(query)
    for term in _top_terms(rest):
        for each in filters:
            if each.field == term.field and not each.chosen and (option := _option(viewpoint, each, term)):
                each.chosen = option
                rest = rest[: term.start] + "\0" * (term.end - term.start) + rest[term.end :]
    return filters, re.sub(r"\s*(\0+\s*)+", " ", rest).strip()


def combined(rest: str, terms: Iterable[str]) -> str:
    """A query narrowed by more terms."""
    more = " ".join(filter(None, terms))
    try:
        needs_brackets = bool(more) and isinstance(parse(rest), AnyOf) and not re.fullmatch(r"\([^()]*\)", rest)
    except QueryError:
        needs_brackets = False
    return f"({rest}) {more}" if needs_brackets else f"{rest} {more}".strip()


def without(query: str, field: str) -> str:
    """A query less the terms about this field that every match must meet."""
    for term in reversed(_top_terms(query)):
        if term.field == field:
            query = f"{query[: term.start].rstrip()} {query[term.end :].lstrip()}"
    return query.strip()


def term_for(prefix: str, value: str) -> str:
    """Empty for a value that no query can hold."""
    value = re.sub(r'["“”„]', "", printable(value)).lower()
    term = f"{prefix}:{value}" if re.fullmatch(r"[\w-]+", value) else f'{prefix}:"{value}"'
    return term if value.strip() and len(term) <= MAX_LENGTH else ""


def _filters(viewpoint: Viewpoint) -> Iterator[Filter]:
    def named(prefix: str, words: Iterable[str]) -> dict[str, str]:
        return {term: word for word in words if (term := term_for(prefix, word))}

    labels = viewpoint.index.labels
    yield Filter("Copies", "own", _OWNED)
    yield Filter("Type", "type", named("t", _TYPES))
    yield Filter("Set", "set", named("set", labels("set")))
    yield Filter("Rarity", "rarity", named("r", labels("rarity")))
    yield Filter("Series", "series", named("series", labels("series")))
    yield Filter("Skill", "skill", named("skill", labels("skill")))
    yield Filter("Category", "category", named("cat", labels("category")))
    yield Filter("Kept in", "in", named("in", viewpoint.places))
    yield Filter("Marked", "is", {term: words for term, words in _MARKS.items() if term[3:] in labels("is")})
    for prefix, stat in _STATS.items():
        yield Filter(stat, stat.lower(), {f"{prefix}>={least}": f"{least} or more" for least in (1, 2, 3, 4, 5, 6, 8)})


def _top_terms(query: str) -> list[Term]:
    """The terms that every match must meet, and that can be cut out without leaving a bracket or an "and" behind."""
    try:
        node = parse(query)
    except QueryError:
        return []
    parts = node.parts if isinstance(node, All) else (node,)
    return [
        part
        for part in parts
        if isinstance(part, Term)
        and not re.search(r"(\(|\band)\s*$", query[: part.start], re.IGNORECASE)
        and not re.match(r"\s*(\)|and\b)", query[part.end :], re.IGNORECASE)
    ]


def _option(viewpoint: Viewpoint, each: Filter, term: Term) -> str:
    """The option that says what a typed term says, as "Set Zero" does for `set:0`."""
    for option in each.options:
        offered = parse(option)
        if not isinstance(offered, Term) or offered.operator != term.operator:
            continue
        if offered.value == term.value.lower():
            return option
    if term.field not in ("type", "set", "rarity", "series", "skill"):
        return ""
    try:
        words = Matcher(viewpoint, "").labels_meant(term)
    except QueryError:
        return ""
    return next((option for option, label in each.options.items() if [label] == words), "")

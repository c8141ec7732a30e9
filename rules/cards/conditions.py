"""The little language of requirements and conditions: "Police & Investigation or Female x3"."""

import operator
import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from rules.cards.kinds import CardType
from rules.cards.skills import LEXICON, Lexicon, counted
from rules.cards.stats import STATS, Value
from rules.words import fold

Words = Annotated[str, Meta(max_length=300)]
Sort = Literal[
    "skill", "element", "gender", "category", "type", "threshold", "whole_name", "word", "question",
    "state", "carrying", "needing", "option",
]  # fmt: skip
Scope = Literal["", "in play", "here", "defeated", "dead", "each", "for most"]
SCOPES: tuple[Scope, ...] = ("in play", "here", "defeated", "dead", "each", "for most")
_OF_THE_PARTY = frozenset(("", "each", "for most"))
STATES = ("bonked", "down", "damaged", "charmed", "held", "away", "armed", "attached", "physical")
MEASURES = ("damage", "left", "turn", "exchange", "counters", "uses", "form", "might", "wounds")
PASSING = frozenset(MEASURES) - {"form", "might"}
DRAW_PILE = "draw pile"
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "every": lambda value, period: value > 0 < period and value % period == 0,
}
TYPE_WORDS = {"disaster", "combat disaster", "non combat disaster", "location", "power", "two form"} | {
    fold(word) for kind in CardType for word in (kind.value, kind.word)
}
VEHICLES = {"flying vehicle", "non flying vehicle", "planetary vehicle"}
_THRESHOLD = re.compile(
    r"(?:(?P<scope>total|base) )?(?P<stat>[a-z]+) ?"
    r"(?:(?P<least>\d{1,4})\+|(?P<sign>[<>]=?|=|every) ?(?P<number>\d{1,4}))",
    re.I,
)
_STRENGTH = re.compile(r"strength (\d{1,4})\+", re.I)
_SMALL_WORDS = {"of", "the", "and", "de", "no", "von"}


class Trait(Value, frozen=True):
    """One thing that can be true of a card."""

    sort: Sort
    word: str
    negated: bool = False
    sign: Literal["", ">=", "<=", ">", "<", "=", "every"] = ""
    number: int = 0
    scope: str = ""
    inner: "tuple[Trait, ...]" = ()  # What is carried or needed.

    def __post_init__(self) -> None:
        if (self.sort == "threshold" and not self.sign) or (self.sort == "type" and self.word not in TYPE_WORDS):
            raise ValueError(f"“{self.word}” is not a whole {self.sort}")


class Term(Value, frozen=True, cache_hash=True, dict=True):
    """`count` of a skill, or that many cards which each have all the traits. Negated, there are fewer."""

    words: str
    traits: Annotated[tuple[Trait, ...], Meta(min_length=1)]
    count: int = 1
    negated: bool = False
    scope: Scope = ""  # Where to look, if not in the party.

    @cached_property
    def lone(self) -> Trait | None:
        return self.traits[0] if len(self.traits) == 1 else None

    @cached_property
    def watches(self) -> frozenset[str]:
        """The states and measures that it looks at, of those that change from blow to blow."""
        return frozenset(
            t.word for t in self.traits if t.sort == "state" or (t.sort == "threshold" and t.word in PASSING)
        )

    @property
    def question(self) -> str | None:
        return self.traits[0].word if self.traits[0].sort == "question" else None


Alternative = tuple[Term, ...]


class Parsed(Value, frozen=True, cache_hash=True):
    """A condition as a game stores it, so that it means the same whatever words are learned later."""

    words: str
    alternatives: tuple[Alternative, ...]

    def __str__(self) -> str:
        return self.words


Condition = Words | Parsed


def parse(condition: Condition) -> tuple[Alternative, ...]:
    """Gives the alternatives, of which there are none if nothing is asked. See `doubts` for checking what was typed."""
    return (parsed(condition) if isinstance(condition, str) else condition).alternatives


@lru_cache(maxsize=4096)
def parsed(words: str, lexicon: Lexicon = LEXICON) -> Parsed:
    """A card list may hold any prose, so what cannot be computed becomes a question to the table."""
    alternatives = (part.split(" & ") for part in " ".join(words.split()).split(" or "))
    found = (tuple(_term(each.strip(), lexicon) for each in terms if each.strip()) for terms in alternatives)
    return Parsed(words, tuple(alternative for alternative in found if alternative))


@lru_cache(maxsize=4096)
def is_steady(condition: Condition) -> bool:
    """Whether it looks only at what cards are and have, and not at what changes from blow to blow."""
    return not any(term.watches for alternative in parse(condition) for term in alternative)


def looks_elsewhere(condition: Condition) -> bool:
    """Whether it looks beyond the party's own cards."""
    terms = (term for alternative in parse(condition) for term in alternative)
    return any(term.scope not in ("", "each") or term.traits[0].sort in ("question", "option") for term in terms)


@lru_cache(maxsize=4096)
def steady_scopes(condition: Condition) -> tuple[Scope, ...] | None:
    """Lists where it looks beyond the party. Gives None if it depends on more than what cards are and have."""
    terms = [term for alternative in parse(condition) for term in alternative]
    if any(term.watches or term.traits[0].sort in ("question", "option") for term in terms):
        return None
    return tuple(sorted({term.scope for term in terms} - _OF_THE_PARTY))


@lru_cache(maxsize=4096)
def asks_party(condition: Condition) -> bool:
    """Whether the party's own cards have any part in it. They do in a skill, for which a wild one may stand in."""
    terms = (term for alternative in parse(condition) for term in alternative)
    return any(term.scope in _OF_THE_PARTY or term.traits[0].sort in ("skill", "element") for term in terms)


def questions(condition: Condition) -> list[str]:
    return [term.question for alternative in parse(condition) for term in alternative if term.question]


def doubts(condition: Condition, is_known: Callable[[Trait], bool]) -> list[str]:
    """Lists the terms that are probably mistyped: prose without `ask`, and names that `is_known` does not know."""
    meant = str(condition)
    return [
        term.words
        for alternative in parse(condition)
        for term in alternative
        if (f"ask {term.words}" not in meant if term.question else not all(map(is_known, _names(term.traits))))
    ]


def _names(traits: tuple[Trait, ...]) -> Iterator[Trait]:
    for trait in traits:
        yield from _names(trait.inner)
        if trait.sort in ("word", "whole_name") and trait.word != "energy":  # As in "needing Energy".
            yield Trait(trait.sort, trait.word)


def _term(words: str, lexicon: Lexicon) -> Term:
    if words.startswith("ask "):
        return Term(words[4:], (Trait("question", words[4:]),))
    scope: Scope = next((each for each in SCOPES if lexicon.knows_the_table and words.endswith(f" {each}")), "")
    name, count = counted(words.removesuffix(scope))
    traits = tuple(trait for part in name.split(" with ") for trait in _traits(part, lexicon))
    if count < 1 or any(each.sort == "question" for trait in traits for each in (trait, *trait.inner)):
        return Term(words, (Trait("question", words),))
    if len(traits) == 1 and traits[0].negated:
        return Term(words, _traits(name[4:], lexicon), count, negated=True, scope=scope)
    return Term(words, traits, count, scope=scope)


def _traits(words: str, lexicon: Lexicon) -> tuple[Trait, ...]:
    negated = words.startswith("not ")
    words = words.removeprefix("not ")
    if found := _THRESHOLD.fullmatch(words):
        stat = found["stat"].lower().replace("health", "defense")
        if stat in STATS or (lexicon.knows_the_table and found["stat"] in MEASURES):
            sign, scope = (found["sign"] or ">=").lower(), (found["scope"] or "").lower()
            return (Trait("threshold", stat, negated, sign, int(found["least"] or found["number"]), scope),)  # type: ignore[arg-type]
    if (found := _STRENGTH.fullmatch(words)) and not negated:
        return Trait("skill", "Strength"), Trait("threshold", "attack", False, ">=", int(found[1]))
    if lexicon.knows_the_table:
        verb, _, rest = words.partition(" ")
        if rest and verb in ("carrying", "needing"):
            sort: Sort = "carrying" if verb == "carrying" else "needing"
            return (Trait(sort, rest, negated, inner=_traits(rest, lexicon)),)
        if words in STATES or words == DRAW_PILE:
            return (Trait("option" if words == DRAW_PILE else "state", words, negated),)
    return (Trait(*_sort(words, lexicon), negated),)


def _sort(words: str, lexicon: Lexicon) -> tuple[Sort, str]:
    folded = fold(words)
    if words.startswith("named "):
        return "whole_name", fold(words[6:])
    if words.startswith("category "):
        return "category", lexicon.categories.get(fold(words[9:]), words[9:])
    if skill := lexicon.skills.get(folded):
        return "skill", skill
    if folded == "any element":
        return "element", ""
    if folded in ("female", "male"):
        return "gender", folded
    if folded in TYPE_WORDS:
        return "type", folded
    if folded in VEHICLES:
        return "category", folded
    if category := lexicon.categories.get(folded):
        return "category", category
    # Anything else that reads as a name may be a card, or a home-made skill or category.
    parts = words.split()
    named = all(not part[0].islower() or part in _SMALL_WORDS for part in parts)
    if folded and named and len(parts) <= 4 and parts[0] != "Any" and not re.search(r"[<>=+]", words):
        return "word", folded
    return "question", words

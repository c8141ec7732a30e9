"""The little language of requirements and conditions: "Police & Investigation or Female x3"."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, cast

from rules.cards.card import Card, CardType
from rules.cards.stats import STATS, Stat, Value
from rules.words import counted, fold, known_category, known_skill

Sort = Literal["skill", "element", "gender", "category", "type", "threshold", "whole_name", "word", "question"]
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
TYPE_WORDS = {"disaster", "combat disaster", "non combat disaster", "location", "power", "two form"} | {
    fold(word) for kind in CardType for word in (kind.value, kind.word)
}
VEHICLES = {"flying vehicle", "non flying vehicle", "planetary vehicle"}
_THRESHOLD = re.compile(
    rf"(?:(?P<scope>total|base) )?(?P<stat>{'|'.join(STATS)}|health) ?"
    r"(?:(?P<least>\d{1,4})\+|(?P<sign>[<>]=?|=) ?(?P<number>\d{1,4}))",
    re.I,
)
_STRENGTH = re.compile(r"strength (\d{1,4})\+", re.I)
_SMALL_WORDS = {"of", "the", "and", "de", "no", "von"}


class Trait(Value, frozen=True):
    """One thing that can be true of a card."""

    sort: Sort
    word: str
    negated: bool = False
    sign: str = ""
    number: int = 0
    scope: str = ""

    @property
    def stat(self) -> Stat:
        return cast(Stat, self.word)


class Term(Value, frozen=True):
    """`count` of a skill, or that many cards which each have all the traits. Negated, the party has fewer."""

    words: str
    traits: tuple[Trait, ...]
    count: int = 1
    negated: bool = False

    @property
    def lone(self) -> Trait | None:
        return self.traits[0] if len(self.traits) == 1 else None

    @property
    def question(self) -> str | None:
        return self.lone.word if self.lone and self.lone.sort == "question" else None


Alternative = tuple[Term, ...]


@lru_cache(maxsize=4096)
def parse(requirement: str) -> tuple[Alternative, ...]:
    """Never fails: what cannot be computed becomes a question. No alternatives means that nothing is asked."""
    alternatives = (part.split(" & ") for part in " ".join(requirement.split()).split(" or "))
    found = (tuple(_term(words.strip()) for words in terms if words.strip()) for terms in alternatives)
    return tuple(alternative for alternative in found if alternative)


def questions(requirement: str) -> list[str]:
    return [term.question for alternative in parse(requirement) for term in alternative if term.question]


def questions_on(card: Card) -> list[str]:
    """All that a card asks the table: its tick boxes, and the terms that cannot be computed."""
    plays = (*card.plays, *card.befalls)
    effects = (*card.effects, *(effect for play in plays for effect in play.effects))
    conditions = [card.requires, *(play.requires for play in plays), *(w for e in effects for w in (e.when, e.unless))]
    asked = [question for words in conditions if words for question in questions(words)]
    return list(dict.fromkeys(asked + [effect.ask for effect in effects if effect.ask]))


def _term(words: str) -> Term:
    if words.startswith("ask "):
        return Term(words[4:], (Trait("question", words[4:]),))
    name, count = counted(words)
    traits = tuple(trait for part in name.split(" with ") for trait in _traits(part))
    if count < 1 or any(trait.sort == "question" for trait in traits):
        return Term(words, (Trait("question", words),))
    if len(traits) == 1 and traits[0].negated:
        return Term(words, _traits(name[4:]), count, negated=True)
    return Term(words, traits, count)


def _traits(words: str) -> tuple[Trait, ...]:
    negated = words.startswith("not ")
    words = words.removeprefix("not ")
    if found := _THRESHOLD.fullmatch(words):
        stat = found["stat"].lower().replace("health", "defense")
        number = int(found["least"] or found["number"])
        return (Trait("threshold", stat, negated, found["sign"] or ">=", number, (found["scope"] or "").lower()),)
    if (found := _STRENGTH.fullmatch(words)) and not negated:
        return Trait("skill", "Strength"), Trait("threshold", "attack", False, ">=", int(found[1]))
    sort, word = _sort(words)
    return (Trait(sort, word, negated),)


def _sort(words: str) -> tuple[Sort, str]:
    folded = fold(words)
    if words.startswith("named "):
        return "whole_name", fold(words[6:])
    if words.startswith("category "):
        return "category", known_category(words[9:]) or words[9:]
    if skill := known_skill(words):
        return "skill", skill
    if folded == "any element":
        return "element", ""
    if folded in ("female", "male"):
        return "gender", folded
    if folded in TYPE_WORDS:
        return "type", folded
    if folded in VEHICLES:
        return "category", folded
    if category := known_category(words):
        return "category", category
    # Anything else that reads as a name may be a card, or a home-made skill or category.
    parts = words.split()
    named = all(not part[0].islower() or part in _SMALL_WORDS for part in parts)
    if folded and named and len(parts) <= 4 and parts[0] != "Any" and not re.search(r"[<>=+]", words):
        return "word", folded
    return "question", words

"""Headings that say whether the cards under them are owned, such as "Haves" and "Wish list"."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from .matching import Matcher
from .outcomes import Outcome, Status, Wish, shown


class Having(Enum):
    OWNED = "owned"
    WANTED = "wanted"
    NEITHER = "neither"


WORDS = {
    Having.WANTED: r"want(?:s|ed|ing)?(?: ?lists?)?|wish(?:es|ed)?(?: ?lists?)?|need(?:s|ed)?|missing|lack(?:s|ing)?"
    r"|(?:looking|searching|hunting)(?: for)?|seeking|in search of|iso|lf|wtb|to (?:buy|get|find)|buy(?:ing| ?list)"
    r"|shopping list|(?:not|don ?t|do not)(?: yet)? (?:have|own|owned|got)|suche|gesucht|wunschliste|recherche|busco",
    Having.NEITHER: r"sold|traded(?: away)?|given away|gave away|maybe(?: ?board)?|considering",
    Having.OWNED: r"ha(?:ve|ves|s)(?: ?list)?|own(?:s|ed)?|got|(?:for|to) (?:trade|sale|sell)|trade ?list|ft|wts"
    r"|spares?|doubles|dupes|duplicates|extras|offer(?:s|ed|ing)?|available|selling|collection|inventory"
    r"|binders?|(?:shoe)?box(?:es)?|deck|biete|habe|tengo",
}
PATTERNS = {having: re.compile(rf"\b(?:{words})\b") for having, words in WORDS.items()}
FILLER = re.compile(
    r"\b(?:\w+ s|i m|i|am|my|our|we|the|these|those|what|that|cards?|lists?|still|also|most|really|currently|and|or"
    r"|from|in|of|for|ani ?mayhem|trades?|\d+)\b"
)
PARTING = re.compile(
    r"\b(?:want(?:ing)? to (?:trade|sell|swap)|(?:don ?t|do not|not|no longer) (?:want|need)(?:ed)?)\b"
)
LETTERS = {"h": Having.OWNED, "w": Having.WANTED}


class Section(NamedTuple):
    having: Having = Having.OWNED
    heading: str = ""

    def applied(self, outcome: Outcome) -> Outcome:
        """What becomes of a row under this heading. A doubt about a card that is not owned holds up no import."""
        if self.having is Having.OWNED or outcome.status == Status.SKIPPED:
            return outcome
        why = f"It is under “{self.heading}”, so it is not owned."
        left = Outcome(outcome.row, outcome.text, Status.SKIPPED, why, sheet=outcome.sheet)
        if self.having is Having.WANTED:
            left.wish = Wish(outcome.card or "", outcome.quantity, self.heading)
            left.message = why if outcome.card else f"{why} {outcome.message}"
        return left

    def applied_to_all(self, outcomes: Iterable[Outcome]) -> list[Outcome]:
        return [self.applied(outcome) for outcome in outcomes]


OWNED = Section()


@lru_cache(maxsize=4096)
def section_of(text: str, matcher: Matcher, *, is_title: bool = False) -> Section | None:
    """The section that this text starts, if any. Unless it `is_title`, it may say little else."""
    if len(text) > 80 or matcher.named(text):
        return None
    heading = shown(text.strip(" #/*=-_:[]<>~"), 40)
    if heading.lower() in LETTERS and text != heading:
        return Section(LETTERS[heading.lower()], heading)
    rest, found = " ".join(re.findall(r"[^\W_]+", text.lower())), set[Having]()
    rest = PARTING.sub("for trade", rest)
    for having, pattern in PATTERNS.items():
        if said := pattern.findall(rest):
            rest = pattern.sub("", rest)
            # "Want box" and "Missing from my collection" are wants, but "Haves and wants" is a title over both.
            if not found or any(word.startswith(("ha", "own", "for ")) for word in said):
                found.add(having)
    if not found:
        return None
    for aside in re.findall(r"\((.*?)\)", text.lower()):
        rest = rest.replace(" ".join(re.findall(r"[^\W_]+", aside)), "")
    others = FILLER.sub("", rest).strip()
    is_clue = any(matcher.kind_of_clue(word) for word in (others, others.removesuffix("s"), f"{others} 1"))
    if others and not (is_title or is_clue or text.rstrip("*_ ").endswith(":")):
        return None
    return Section(found.pop() if len(found) == 1 else Having.OWNED, heading)


def wanted_section(text: str, matcher: Matcher, *, is_title: bool = False) -> Section | None:
    section = section_of(text, matcher, is_title=is_title)
    return section if section and section.having is Having.WANTED else None

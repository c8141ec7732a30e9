"""Numbers in a typed list that count nothing: line numbers, and the cards' own numbers, as in `005 Akane Tendo`."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .columns import PLAUSIBLE_COUNT
from .lines import BULLET, ORDINAL, without_quantity
from .matching import Matcher, digits_of
from .outcomes import MAX_LINE, Outcome

LEADING = re.compile(r"(?P<mark>#|no\.? ?)?(?P<n>\d{1,4})(?:[.:,;)] ?| [-–—|] | )(?!x |×|\*)(?P<rest>.+)", re.I)
TRAILING = re.compile(r"(?P<mark>)(?P<rest>.+?)(?:[,;:] ?| [-–—|] | )\(?(?P<n>\d{1,4})\)?")
# So many lines that count 1, 2, 3 and so on are numbered.
RUNNING = 10


class Numbered(NamedTuple):
    digits: str
    is_marked: bool
    is_the_cards: bool
    rest: Outcome
    """The line as it reads without the number."""


def numbered_lines(lines: Sequence[str], read: Callable[[str], Outcome], matcher: Matcher) -> dict[str, Outcome]:
    """The outcomes of those lines whose number is not their quantity, or may not be."""
    ordinals = [(line, found) for line in lines if (found := ORDINAL.match(line))]
    if ordinals and _count_up([int(found[1]) for _, found in ordinals]):
        return {line: read(line[found.end() :].strip()) for line, found in ordinals}
    split = {line: one for line in set(lines) if (one := _split(line, read, matcher))}
    numbers = [int(split[line].digits) for line in lines if line in split]
    padded = any(one.digits.startswith("0") for one in split.values())
    if len(numbers) >= (2 if padded else RUNNING) and numbers == list(range(1, len(numbers) + 1)):
        return {line: one.rest for line, one in split.items()}
    own = {one.digits for one in split.values() if one.is_the_cards}
    are_many = len(own) > 2 or (len(own) == 2 and max(map(int, own)) > PLAUSIBLE_COUNT)
    is_checklist = (are_many or any(digits.startswith("0") for digits in own)) and len(own) * 2 >= len(split)
    outcomes = {}
    for line, one in split.items():
        is_padded, is_large = one.digits.startswith("0"), int(one.digits) > PLAUSIBLE_COUNT
        if (is_checklist and (one.is_the_cards or is_padded or not one.rest.card)) or (
            one.is_the_cards and (one.is_marked or (is_padded and len(one.digits) > 2))
        ):
            outcomes[line] = one.rest
        elif not one.is_marked and (
            (is_large and (one.is_the_cards or is_checklist)) or (is_padded and len(one.digits) > 2)
        ):
            doubt = f"{one.digits} could be a quantity or the card's number. Write a quantity as “3x Name”."
            outcomes[line] = without_quantity(one.rest, doubt)
    return outcomes


def _count_up(numbers: list[int]) -> bool:
    return all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))


def _split(line: str, read: Callable[[str], Outcome], matcher: Matcher) -> Numbered | None:
    if bullet := BULLET.match(line) or re.match("[xX] ", line):
        line = line[bullet.end() :]
    if len(line) > MAX_LINE or not (found := LEADING.fullmatch(line) or TRAILING.fullmatch(line)):
        return None
    digits, whole = found["n"], read(line)
    if not int(digits) or (whole.card and whole.quantity != int(digits)) or matcher.named(line):
        return None  # The number is part of a name, or the line has a quantity besides.
    rest = read(found["rest"])
    if rest.candidates:
        rest = next((told for told in [read(f"{found['rest']} #{digits}")] if told.card), rest)
    if not (rest.card or rest.candidates or found.re is LEADING):
        return None
    return Numbered(digits, bool(found["mark"]), digits_of(rest.card or "") == str(int(digits)), rest)

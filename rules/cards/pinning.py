"""Fixing what a card's words mean, so that a stored game does not change when the rules learn new ones."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.cards import effects as fx
from rules.cards.conditions import Condition, Parsed, parsed
from rules.cards.selectors import Quantity
from rules.cards.skills import LEXICON, Lexicon, read_categories, read_skills, skill_words

Part = TypeVar("Part")
CONDITION_KEYS = frozenset(
    {"only", "against", "when", "unless", "itself", "requires", "costs", "prefers", "cards", "has", "lacks", "replaces"}
)


def pinned(part: Part, lexicon: Lexicon = LEXICON, *, parsing: bool = True) -> Part:
    """Gives a card, or any part of one, with its skills spelt one way and its conditions parsed."""
    if isinstance(part, tuple):
        return tuple(pinned(each, lexicon, parsing=parsing) for each in part)  # type: ignore[return-value]
    if not isinstance(part, Struct) or isinstance(part, Parsed):
        return part
    changes: dict[str, Any] = {}
    for key in part.__struct_fields__:
        value = getattr(part, key)
        if not value or (isinstance(value, Parsed) and parsing):
            continue
        if key in CONDITION_KEYS and isinstance(value, str):
            changes[key] = parsed(value, lexicon) if parsing else value
        elif key == "skills" and isinstance(part, fx.Skill):
            changes[key] = tuple(skill_words(*each) for each in read_skills(value, lexicon).items())
        elif key == "categories" and isinstance(part, fx.BaseEffect):
            changes[key] = read_categories(value, lexicon) or value
        elif isinstance(value, tuple | Struct):
            changes[key] = pinned(value, lexicon, parsing=parsing)
    return cast(Part, replace(cast(Struct, part), **changes))


def conditions_in(part: object) -> Iterator[Condition]:
    """Gives every condition on a card, or on any part of one."""
    if isinstance(part, tuple):
        for each in part:
            yield from conditions_in(each)
    elif isinstance(part, Struct):
        for key in part.__struct_fields__:
            value = getattr(part, key)
            if key not in CONDITION_KEYS:
                yield from conditions_in(value)
            elif value:
                yield value


def measures_in(part: object) -> Iterator[str]:
    """Gives the word for every number that a card, or any part of one, reads off the table."""
    if isinstance(part, tuple):
        for each in part:
            yield from measures_in(each)
    elif isinstance(part, Struct) and not isinstance(part, Parsed):
        if isinstance(word := part.measure if isinstance(part, Quantity) else getattr(part, "per", None), str):
            yield from word.split()
        yield from measures_in(astuple(part))

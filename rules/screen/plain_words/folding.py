"""Tells what a card says that can matter at this table from what cannot, such as a line about somebody absent."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.cards import effects as fx
from rules.cards.card import Card
from rules.cards.conditions import Condition, Term, Trait, parse
from rules.cards.plays import Play
from rules.cards.profiles import Profile
from rules.cards.selectors import Select
from rules.screen.plain_words.lines import deeds, describe
from rules.words import fold


class Reading(NamedTuple):
    lines: list[str]  # As `describe` gives them, without what is idle.
    idle_lines: list[str]
    text: str  # The printed text, without its sentences about absent cards.
    idle_text: str


def reading_of(card: Card, present: Iterable[Card], *, draw_pile: bool = True) -> Reading:
    """`present` must hold only cards that the viewer can see, or what is folded would give the others away."""
    profiles = [Profile(each) for each in (card, *present)]
    given = {fold(word) for each in profiles for effect in each.card.all_effects() for word in _words_given(effect)}
    absent: set[str] = set()

    def is_missing(trait: Trait) -> bool:
        if trait.negated or trait.sort not in ("word", "whole_name") or trait.word in given:
            return trait.sort == "option" and not (trait.negated or draw_pile)
        missing = not any(profile.has(trait) for profile in profiles)
        absent.update([trait.word] * missing)
        return missing

    def is_idle(part: fx.Effect | Play) -> bool:
        return any(_cannot_hold(condition, is_missing) for condition in _needs_of(part))

    def split(idle: bool) -> Card:
        def plays(some: tuple[Play, ...]) -> tuple[Play, ...]:
            kept = [replace(p, effects=tuple(e for e in p.effects if (is_idle(p) or is_idle(e)) == idle)) for p in some]
            return tuple(new for new, old in zip(kept, some, strict=True) if new.effects or not (idle or old.effects))

        effects = tuple(effect for effect in card.effects if is_idle(effect) == idle)
        return replace(card, effects=effects, plays=plays(card.plays), befalls=plays(card.befalls))

    lines, idle_lines = describe(split(False)), deeds(split(True))
    here = {word for each in profiles[1:] if each.card.is_character for word in fold(each.card.name).split()[:1]}
    here -= set(fold(card.name).split())
    kept: list[str] = []
    folded: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s+(?=[A-Z])", card.text) if idle_lines else [card.text]:
        words = f" {fold(sentence)} "
        about_absent = any(f" {name} " in words for name in absent) and not any(f" {name} " in words for name in here)
        (folded if about_absent else kept).append(sentence)
    return Reading(lines, idle_lines, " ".join(kept), " ".join(folded))


def _words_given(effect: fx.Effect) -> tuple[str, ...]:
    return (*getattr(effect, "skills", ()), *getattr(effect, "categories", ()))


def _needs_of(part: fx.Effect | Play) -> list[Condition]:
    if isinstance(part, Play):
        return [part.when, part.requires, part.costs, part.target.only if part.target else ""]
    return [part.only, part.when, part.against, part.who.only if isinstance(part.who, Select) else ""]


def _cannot_hold(condition: Condition, is_missing: Callable[[Trait], bool]) -> bool:
    def fails(term: Term) -> bool:
        return not term.negated and any(map(is_missing, term.traits))

    alternatives = parse(condition) if condition else ()
    return bool(alternatives) and all(any(map(fails, terms)) for terms in alternatives)

"""Carries a member's changes to a card's effects over to our newer effects for that card.

An edit holds the member's whole list and the list of ours that it was based on. Both are as JSON has them.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

Part = dict[str, Any]  # An effect, a play, or an option of a choice.
_INSIDE = ("effects", "options")


@cache
def first_facts() -> dict[str, Part]:
    """Gives the marks and effects that version 1 shipped, since its edits do not say what they were based on."""
    found: dict[str, Part] = json.loads(Path(__file__).with_name("first_facts.json").read_bytes())
    return found


def merged(base: list[Part], theirs: list[Part], ours: list[Part]) -> list[Part]:
    """Gives our list, with each part that the member changed, removed or added as they have it."""
    if theirs == base or ours == base:
        return ours if theirs == base else theirs
    their_place, our_place = _paired(base, theirs, _LIKENESSES), _paired(base, ours, (*_LIKENESSES, _anything))
    result: list[Part | None] = list(ours)
    slots: dict[int, int] = {}  # Where each of their parts stands in our list.
    for was, now in our_place.items():
        if was in their_place:
            result[now] = _merged_part(base[was], theirs[their_place[was]], ours[now])
            slots[their_place[was]] = now
        else:
            result[now] = None
    kept_as_it_was = {place for was, place in their_place.items() if theirs[place] == base[was]}
    own = [place for place in range(len(theirs)) if place not in slots and place not in kept_as_it_was]
    new = [place for place in range(len(ours)) if place not in our_place.values()]
    # What both have added is most likely the same line of the card's text, and must not count twice.
    for one, other in _paired([theirs[n] for n in own], [ours[n] for n in new], _LIKENESSES).items():
        result[new[other]], slots[own[one]] = theirs[own[one]], new[other]
    ranked = [((place, 0), part) for place, part in enumerate(result) if part is not None]
    for place in (place for place in own if place not in slots):
        before = min((slot for later, slot in slots.items() if later > place), default=len(ours))
        ranked.append(((before, place - len(theirs)), theirs[place]))
    return [part for _, part in sorted(ranked, key=lambda each: each[0])]


def _merged_part(base: Part, theirs: Part, ours: Part) -> Part:
    if theirs == base:
        return ours
    if not base.get("kind") == theirs.get("kind") == ours.get("kind"):
        return theirs
    part = _own_keys(ours if _own_keys(theirs) == _own_keys(base) else theirs)
    inside = {key: merged(base.get(key, []), theirs.get(key, []), ours.get(key, [])) for key in _INSIDE}
    return part | {key: parts for key, parts in inside.items() if parts}


def _own_keys(part: Part) -> Part:
    return {key: value for key, value in part.items() if key not in _INSIDE}


def _paired(old: list[Part], new: list[Part], likenesses: tuple[Callable[[Part], object], ...]) -> dict[int, int]:
    """Says which new part each old one has become, going by the closest likeness first."""
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        for was, part in enumerate(old):
            free = (
                now for now, other in enumerate(new) if now not in pairs.values() and likeness(other) == likeness(part)
            )
            if was not in pairs and (now := next(free, None)) is not None:
                pairs[was] = now
    return pairs


def _anything(part: Part) -> object:
    return part.get("half")


def _purpose(part: Part) -> object:
    return [part.get(key) for key in ("kind", "half", "name", "who", "only", "against", "when", "event", "of")]


def _sort(part: Part) -> object:
    return part.get("kind"), part.get("half")


_LIKENESSES = (dict, _own_keys, _purpose, _sort)

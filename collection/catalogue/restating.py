"""Carries an edit of a card's stat cell into the effects that use its number.

Only Characters, Disasters and Locations have stats of their own. On any other card it is an effect that counts.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from collection.catalogue import editing, effects
from collection.catalogue.entries import Entry
from collection.catalogue.errors import CatalogueError
from collection.holdings import ledger
from collection.members import Member
from rules.cards.effects import KINDS
from rules.screen.plain_words import describe_effect

_STAT_EFFECT: Any = KINDS["stat"]
_NUMBER = re.compile(r"(?=(?P<times>.*x)?)x?(?P<number>[+-]?[0-9]{1,3})x?")  # +2, 2, x2 or 2x.


@dataclass(frozen=True)
class Offer:
    """One effect in words, as it is and as it would be. `key` tells it from the card's others."""

    key: str
    before: str
    after: str
    is_conditional: bool = False
    """Such an effect may be an extra from the card's text that merely has the same number."""


def offers(entry: Entry, were: Mapping[str, str]) -> list[Offer]:
    """What could follow the card's cells, given what some of its stat cells were before."""
    return [offer for offer, _, _ in _restated(entry, effects.behaviour_of(entry.definition), were)]


def accept(member: Member, card_id: str, were: Mapping[str, str], keys: list[str], version: str) -> None:
    with ledger.locked(member.pk):
        entry = editing.entry_of(member, card_id)
        if version != effects.version_of(entry.definition):
            raise CatalogueError(effects.STALE)
        facts = effects.behaviour_of(entry.definition)
        chosen = [(part, new) for offer, part, new in _restated(entry, facts, were) if offer.key in keys]
        for part, new in chosen:
            part.update(new)
        if chosen:
            editing.change_card(member, card_id, {}, facts)


def _restated(
    entry: Entry, facts: dict[str, Any], were: Mapping[str, str]
) -> Iterator[tuple[Offer, dict[str, Any], dict[str, Any]]]:
    """Each offer, with the part of `facts` that it would change and the new values."""
    if entry.definition.type.family in ("character", "disaster", "location"):
        return
    edits = [
        (stat, old, new)
        for stat, cell in were.items()
        if (old := _NUMBER.fullmatch(cell)) and (new := _NUMBER.fullmatch(entry.cells[stat])) and old[0] != new[0]
    ]
    for key, effect in enumerate(_stat_effects(facts)):
        ways = {way: dict(effect.get(way, {})) for way in ("set", "at_least", "add", "times")}
        for stat, old, new in edits:
            for way in ["times"] if old["times"] else ["add", "set", "at_least"]:
                if ways[way].get(stat) == int(old["number"]):
                    del ways[way][stat]
                    ways["times" if new["times"] else "add" if old["times"] else way][stat] = int(new["number"])
                    break
        try:
            before, after = (msgspec.convert(one, _STAT_EFFECT) for one in (effect, effect | ways))
        except msgspec.ValidationError:
            continue  # No effect can hold the new number.
        if before != after:
            is_conditional = any(effect.get(name) for name in ("only", "against", "when", "unless", "ask"))
            yield Offer(str(key), describe_effect(before), describe_effect(after), is_conditional), effect, ways
    for stat, old, new in edits:
        needed, was = int(new["number"]), int(old["number"])
        if stat == "energy" and facts["energy"] == was and new[0].isdecimal() and needed:
            yield Offer("energy", f"Needs Energy {was}", f"Needs Energy {needed}"), facts, {"energy": needed}


def _stat_effects(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and value.get("kind") == "stat":
        yield value
    else:
        for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from _stat_effects(part)

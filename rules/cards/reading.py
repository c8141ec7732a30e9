"""From a card list's row, and what is known beyond it, to a playable Card."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from rules.cards.card import Automation, Card, CardType, Gender, SpentBy
from rules.cards.conditions import Words
from rules.cards.effects import Change, Half, Lasting, Reaction
from rules.cards.pinning import pinned
from rules.cards.plays import Play
from rules.cards.selectors import Count
from rules.cards.skills import read_categories, read_skills
from rules.cards.stats import STATS, Stat, Stats, Value

_OWN = re.compile(r"(-?\d{1,4})\*?(?:\(.*\))?(?:\s*/\s*(-?\d{1,4})\*?)?")
_BONUS = re.compile(r"[+-]\d{1,3}")
_SEE_TEXT = re.compile(r"x\d{1,2}|\d{1,2}x|[+-]?\d{0,3}\*\d{0,3}")
_NOT_COPIED = {"cells", "skills", "categories", "ruling", "erratum"}
HALVES: tuple[Half, ...] = ("physical", "charm")


class Printed(Value, frozen=True):
    """One row of a card list, each cell as it is written there."""

    id: str
    name: str
    type: str
    attack: str = ""
    defense: str = ""
    movement: str = ""
    charm: str = ""
    energy: str = ""
    skills: str = ""
    requirements: str = ""
    uses: str = ""
    categories: str = ""
    text: str = ""


class Facts(Value, frozen=True):
    """What a reader knows about a card beyond its row. None leaves the matter to the layer below."""

    automation: Automation | None = None
    series: tuple[Words, ...] | None = None
    gender: Gender | None = None
    other_names: tuple[Words, ...] | None = None
    type: CardType | None = None
    cells: dict[Stat, Annotated[str, Meta(max_length=20)]] | None = None  # Corrected stat cells.
    skills: tuple[Words, ...] | None = None  # In place of the row's.
    categories: tuple[Words, ...] | None = None  # In place of the row's.
    requires: Words | None = None  # In place of the row's; "" removes it.
    storm_only: bool | None = None
    energy: Count | None = None
    uses: Count | None = None
    spent_by: SpentBy | None = None
    turns: Count | None = None
    stays: bool | None = None
    stacks: Count | None = None
    works_in_stock: bool | None = None
    replaces: Words | None = None
    effects: tuple[Lasting, ...] | None = None
    plays: tuple[Play, ...] | None = None
    befalls: tuple[Play, ...] | None = None
    needs_draw_pile: bool | None = None
    note: Annotated[str, Meta(max_length=1000)] | None = None
    ruling: Annotated[str, Meta(max_length=1000)] | None = None  # Ours, where the rules give none.
    erratum: Annotated[str, Meta(max_length=1000)] | None = None  # The publisher's correction, in our words.

    def stated(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def cell_is_understood(cell: str) -> bool:
    """Whether a stat cell is empty, a number or two, a bonus, a multiplier or a star."""
    cell = cell.strip()
    return not cell or any(shape.fullmatch(cell) for shape in (_OWN, _BONUS, _SEE_TEXT))


def read_card(printed: Printed, *layers: Facts | None) -> Card:
    """Joins a row with facts about it; a later layer wins. Raises ValueError for an unknown type.

    Until some layer says how far the card is computed, it gets only what its cells safely give.
    """
    facts = Facts()
    for layer in filter(None, layers):
        facts = replace(facts, **layer.stated())
    kind = facts.type or CardType.named(printed.type)
    cells = {stat: getattr(printed, stat).strip() for stat in STATS} | (facts.cells or {})
    uses = re.match(r"[1-9]\d?\b", printed.uses.strip())
    card = Card(
        id=printed.id,
        name=printed.name,
        type=kind,
        forms=_forms(kind, cells),
        skills=read_skills(printed.skills.split(",") if facts.skills is None else facts.skills),
        categories=read_categories(printed.categories.split(",") if facts.categories is None else facts.categories),
        text=printed.text,
        requires=printed.requirements.strip()[:300],
        uses=int(uses[0]) if uses else None,
    )
    if facts.automation is None:
        card = _from_cells(card, cells)
    stated = facts.stated()
    card = replace(card, **{name: pinned(stated[name], parsing=False) for name in stated.keys() - _NOT_COPIED})
    if facts.spent_by is None and (card.plays or all(isinstance(each, Reaction) for each in card.effects)):
        card = replace(card, spent_by="play")
    return _with_halves(card) if kind is CardType.COMBAT else card


def _forms(kind: CardType, cells: dict[Stat, str]) -> tuple[Stats, ...]:
    """A card's own stats. On the other types a number means many things, so it is left to the effects."""
    if kind.family not in ("character", "disaster", "location"):
        return (Stats(),)
    found = {stat: own for stat, cell in cells.items() if (own := _OWN.fullmatch(cell))}
    first = Stats(**{stat: int(own[1]) for stat, own in found.items()})
    if not any(own[2] for own in found.values()):
        return (first,)
    return first, Stats(**{stat: int(own[2] or own[1]) for stat, own in found.items()})


def _from_cells(card: Card, cells: dict[Stat, str]) -> Card:
    """Plain +N and -N cells apply, unless the text hints that they are aimed at somebody else."""
    bonuses = {stat: int(cell) for stat, cell in cells.items() if _BONUS.fullmatch(cell)}
    aimed_away = re.search(r"opponent|disaster", card.text, re.I)
    computed = card.type.family in ("character", "location") or card.fights
    left_over = bool(card.text.strip()) or any(cell and not _OWN.fullmatch(cell) for cell in cells.values())
    if card.fits_hand and not card.is_character:
        if card.type.family == "power" and (needed := re.fullmatch(r"[1-9]\d?", cells["energy"])):
            card = replace(card, energy=int(needed[0]))
        computed = bool(bonuses) and not aimed_away
        left_over = bool(card.text.strip()) or any(cell and stat not in bonuses for stat, cell in cells.items())
        if computed:
            change = Change(add=bonuses, who="party" if card.type is CardType.GLOBAL_EFFECT else "self")
            if card.type in (CardType.FLASH, CardType.COMBAT):
                half: Half | None = "physical" if card.type is CardType.COMBAT else None
                card = replace(card, plays=(Play(effects=(change,), half=half),))
            else:
                card = replace(card, effects=(change,))
    if not left_over and card.type is not CardType.COMBAT:
        return replace(card, automation="full")
    return replace(card, automation="partial" if computed else "reminder")


def _with_halves(card: Card) -> Card:
    """A Combat card always offers both halves, named from its own name, even where one is only a reminder."""
    names = dict(zip(HALVES, map(str.strip, card.name.split(" / ", 1)), strict=False))
    plays: list[Play] = []
    for half in HALVES:
        known = [play for play in card.plays if (play.half or "physical") == half] or [Play()]
        plays += [replace(play, half=half, name=play.name or names.get(half, "")) for play in known]
    return replace(card, plays=tuple(plays))

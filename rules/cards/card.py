"""A Card is a printed design: everything that the rules need to play it (C1)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from rules.cards import effects as fx
from rules.cards.conditions import PASSING, Condition, Trait, looks_elsewhere, parse, questions
from rules.cards.kinds import ATTACHABLE, CardType, Family
from rules.cards.pinning import conditions_in, measures_in, pinned
from rules.cards.plays import Play
from rules.cards.selectors import Count, Quantity
from rules.cards.stats import Amount, Stats, Value

__all__ = ["ATTACHABLE", "Automation", "Card", "CardType", "Family", "Gender", "SpentBy"]

Gender = Literal["female", "male"]
Automation = Literal["full", "partial", "reminder"]
SpentBy = Literal["attack", "exchange", "move", "gate", "play"]

_OWN_SIDE = ("self", "card", "party", "others", "opponent", "vehicles")


class Card(Value, frozen=True, dict=True):
    id: str
    name: str
    type: CardType
    forms: Annotated[tuple[Stats, ...], Meta(min_length=1, max_length=2)] = (Stats(),)  # Its own stats, not bonuses.
    skills: dict[str, Amount] = {}
    categories: tuple[str, ...] = ()
    gender: Gender | None = None
    series: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()
    text: str = ""
    requires: Condition = ""  # A Location's requirement, or what the card asks of its user (D4).
    storm_only: bool = False  # A Location that no skill opens.
    energy: Count | None = None
    uses: Count | None = None
    spent_by: SpentBy = "attack"
    turns: Count | None = None
    stays: bool = False  # A Disaster that does not fight, yet blocks its pile (V5).
    stacks: Count | None = None  # How many copies count at once.
    works_in_stock: bool = False
    replaces: Condition = ""  # The Character of which this one is another form.
    effects: tuple[fx.Lasting, ...] = ()
    plays: tuple[Play, ...] = ()
    befalls: tuple[Play, ...] = ()
    automation: Automation = "reminder"
    needs_draw_pile: bool = False
    note: str = ""

    @cached_property
    def is_character(self) -> bool:
        return self.type is CardType.CHARACTER

    @cached_property
    def is_item(self) -> bool:
        return self.type is CardType.ITEM

    @cached_property
    def is_location(self) -> bool:
        return self.type.family == "location"

    @cached_property
    def is_disaster(self) -> bool:
        return self.type.family == "disaster"

    @cached_property
    def fits_hand(self) -> bool:
        """Whether a player can hold it (U2)."""
        return self.type.family not in ("location", "disaster")

    @cached_property
    def fights(self) -> bool:
        """Whether this is a Disaster to be fought, rather than one that befalls its finder (V5)."""
        return self.is_disaster and (self.forms[0].attack is not None or self.forms[0].defense is not None)

    @cached_property
    def realms(self) -> frozenset[fx.Realm]:
        """Its Planetary and Dimensional symbols (M3)."""
        return frozenset(realm for realm in fx.REALMS if realm in self.categories)

    @cached_property
    def is_vehicle(self) -> bool:
        return any(isinstance(effect, fx.Vehicle) for effect in self.effects)

    @cached_property
    def shelters(self) -> bool:
        """Whether it is a Haven, or a Location that can become one."""
        becomes = any(isinstance(effect, fx.CountsAs) and "Haven" in effect.categories for effect in self.effects)
        return self.type is CardType.HAVEN or (self.is_location and becomes)

    @cached_property
    def reactions(self) -> "tuple[tuple[int, fx.Trigger | fx.Replacement], ...]":
        """Its triggers and replacements, each with its number among its effects."""
        return tuple((n, each) for n, each in enumerate(self.effects) if isinstance(each, fx.Trigger | fx.Replacement))

    @cached_property
    def awaiting(self) -> "dict[str, list[tuple[int, fx.Trigger | fx.Replacement]]]":
        """The same, by the moment or harm that they wait for."""
        events = dict.fromkeys(effect.awaits for _, effect in self.reactions)
        return {event: [each for each in self.reactions if each[1].awaits == event] for event in events}

    @cached_property
    def plain_effects(self) -> tuple[tuple[int, fx.Lasting], ...]:
        return tuple((n, e) for n, e in enumerate(self.effects) if not (e.conditional or isinstance(e, fx.Reaction)))

    @cached_property
    def conditional_effects(self) -> tuple[tuple[int, fx.Lasting], ...]:
        return tuple((n, e) for n, e in enumerate(self.effects) if e.conditional and not isinstance(e, fx.Reaction))

    @cached_property
    def watches(self) -> frozenset[str]:
        """The states and measures, of those that change from blow to blow, on which its lasting effects depend."""
        effects = tuple(effect for _, effect in self.conditional_effects)
        conditions = (self.requires if self.fits_hand else "", *conditions_in(effects))
        terms = (term for condition in conditions for terms in parse(condition) for term in terms)
        measured = PASSING.intersection(word.lower() for word in measures_in(effects))
        return measured.union(*(term.watches for term in terms), ["charmed"] * self._asks_helpers)

    @cached_property
    def keeps_to_party(self) -> bool:
        """Whether its lasting effects neither reach nor look at anything but its own player's cards."""
        effects = [effect for _, effect in (*self.plain_effects, *self.conditional_effects)]
        conditions = [self.requires if self.fits_hand else ""]
        for effect in effects:
            if effect.who not in _OWN_SIDE or effect.ask or getattr(effect, "like", None) or getattr(effect, "per", ""):
                return False
            conditions += effect.only, effect.when, effect.unless, effect.itself
        return not (self._asks_helpers or any(map(looks_elsewhere, conditions)))

    @property
    def _asks_helpers(self) -> bool:
        return self.type is CardType.GLOBAL_EFFECT and bool(self.requires or self.energy)

    @cached_property
    def reacts_to(self) -> frozenset[str]:
        """The moments and harms that any reaction on it waits for."""
        return frozenset(effect.awaits for effect in self.all_effects() if isinstance(effect, fx.Reaction))

    @cached_property
    def points(self) -> int:
        """What it adds to the score of a player who holds it (E1)."""
        worth = [effect.points for effect in self.effects if isinstance(effect, fx.Points)]
        return worth[0] if worth else int(self.is_character or self.is_item)

    @cached_property
    def pinned(self) -> "Card":
        """The card as a game stores it, with every condition parsed."""
        return pinned(self)

    @cached_property
    def questions(self) -> tuple[str, ...]:
        """All that it asks the table: its tick boxes, and the terms that cannot be computed."""
        asked = [question for condition in conditions_in(self) for question in questions(condition)]
        return tuple(dict.fromkeys(asked + [effect.ask for effect in self.all_effects() if effect.ask]))

    @cached_property
    def counts_turns(self) -> bool:
        """Whether anything on it depends on how long it has been in play."""
        terms = (term for condition in conditions_in(self) for terms in parse(condition) for term in terms)
        amounts = (getattr(effect, "per", "") for effect in self.all_effects())
        if self.fights or any(play.every for play in self.plays):
            return True  # Other cards ask how long a fighter has been there.
        return any(_is_turn(trait) for term in terms for trait in term.traits) or any(
            isinstance(per, Quantity) and per.measure == "turn" for per in amounts
        )

    def all_effects(self) -> Iterator[fx.Effect]:
        yield from fx.nested(self.effects)
        for play in (*self.plays, *self.befalls):
            yield from fx.nested(play.effects)


def _is_turn(trait: Trait) -> bool:
    return (trait.sort, trait.word) == ("threshold", "turn")

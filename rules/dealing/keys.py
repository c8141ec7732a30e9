"""Which cards open which Locations, as sums that are quick to check thousands of times.

The count errs low, so that a board it passes is open at the table too. Storming, wild skills, second forms, one-off
plays and questions to the table never count. Plain keys are the Characters' printed skills, genders and names, and
printed Planetary and Dimensional symbols. With `gear`, categories, stats and unconditional gifts of skills count too.
"""

from collections.abc import Iterable, Iterator, Sequence

from rules.cards.card import ATTACHABLE, Card
from rules.cards.conditions import Term, parse
from rules.cards.effects import Access, BaseEffect, Skill
from rules.cards.profiles import Profile
from rules.cards.prospects import bars_digging, is_held_at

# How much of something is needed, and how much each card gives of it, by card id.
Need = tuple[int, dict[str, int]]
Way = tuple[Need, ...]


class Keys:
    def __init__(self, cards: Iterable[Card], *, gear: bool) -> None:
        self._gear = gear
        self._profiles = [self._profile(card) for card in cards if card.is_character or _always_works(card)]
        self._givers: dict[object, dict[str, int]] = {}
        self._ways: dict[str, tuple[Way, ...]] = {}
        self._openers: dict[str, frozenset[str]] = {}

    def _profile(self, card: Card) -> Profile:
        profile = Profile(card)
        for effect in card.effects if self._gear else ():
            gift = isinstance(effect, Access) or (isinstance(effect, Skill) and effect.mode == "add")
            if gift and _unconditional(effect):
                profile.learn([effect])
        return profile

    def ways(self, location: Card) -> tuple[Way, ...]:
        """Each way in that these cards could give. A way with no needs is an open door."""
        if location.id not in self._ways:
            access = [(1, self._access(realm)) for realm in sorted(location.realms)]
            alternatives = () if location.storm_only or bars_digging(location) else parse(location.requires) or ((),)
            ways = (self._unheld((*access, *map(self._need, terms)), location) for terms in alternatives)
            self._ways[location.id] = tuple(way for way in ways if all(givers for _, givers in way))
        return self._ways[location.id]

    def _unheld(self, way: Way, location: Card) -> Way:
        """Leaves out the Characters whom the Location itself keeps from helping."""
        held = {profile.card.id for profile in self._profiles if location.effects and is_held_at(location, profile)}
        if not held:
            return way
        return tuple((count, {card: givers[card] for card in givers if card not in held}) for count, givers in way)

    def openers(self, location: Card) -> frozenset[str]:
        """The cards that each open a Location without help."""
        if location.id not in self._openers:
            self._openers[location.id] = frozenset(
                card
                for way in filter(None, self.ways(location))
                for card in way[0][1]
                if all(givers.get(card, 0) >= count for count, givers in way)
            )
        return self._openers[location.id]

    def _access(self, realm: str) -> dict[str, int]:
        if realm not in self._givers:
            self._givers[realm] = {profile.card.id: 1 for profile in self._profiles if realm in profile.access}
        return self._givers[realm]

    def _need(self, term: Term) -> Need:
        if term.negated or term.question or term.scope:
            return 1, {}
        trait = term.lone
        summed = trait and trait.sort == "threshold" and (trait.scope or trait.word) in ("total", "energy")
        if trait and summed:
            if not self._gear or trait.sign not in (">", ">="):
                return 1, {}
            stats = ((p.card.id, p.measure(trait.word) or 0) for p in self._profiles if p.card.is_character)
            return trait.number + (trait.sign == ">"), {card: amount for card, amount in stats if amount}
        if term.traits not in self._givers:
            amounts = ((profile.card.id, self._gives(profile, term)) for profile in self._profiles)
            self._givers[term.traits] = {card: amount for card, amount in amounts if amount}
        return term.count, self._givers[term.traits]

    def _gives(self, profile: Profile, term: Term) -> int:
        character, trait = profile.card.is_character, term.lone
        if trait and trait.sort in ("skill", "element"):
            if character:
                return profile.level(trait) if self._gear or trait.sort == "skill" else 0
            return max(profile.level(trait), 0) if self._gear else 0  # Nobody has to put on gear that harms a skill.
        sorts = {each.sort for each in term.traits}
        if not self._gear and not (character and sorts <= {"gender", "word", "whole_name"}):
            return 0
        return int((character or sorts.isdisjoint(("skill", "gender"))) and all(map(profile.has, term.traits)))

    def ring(self, location: Card, held: Sequence[str], loose: Sequence[str] = ()) -> list[str] | None:
        """The fewest `loose` cards, near enough, that open a Location along with those `held`. None if none do."""
        best: list[str] | None = None
        for way in self.ways(location):
            found = _complete(way, held, loose)
            if found is not None and (best is None or len(found) < len(best)):
                best = found
                if not best:
                    break
        return best

    def rings(self, location: Card, held: Sequence[str], loose: Sequence[str]) -> Iterator[list[str]]:
        """Sets of loose cards that each open a Location, and share no card. The empty set, if any, comes alone."""
        rest = list(loose)
        while (found := self.ring(location, held, rest)) is not None:
            yield found
            if not found:
                return
            for card in found:
                rest.remove(card)


def shortfall(need: Need, held: Iterable[str], loose: Iterable[str] = ()) -> int:
    """What the held cards lack. A negative skill counts against them even while it is loose."""
    count, givers = need
    lacking = count - sum(givers[card] for card in held if card in givers)
    return lacking - sum(givers[card] for card in loose if card in givers and givers[card] < 0)


def _complete(way: Way, held: Sequence[str], loose: Sequence[str]) -> list[str] | None:
    taken: list[int] = []
    for need in way:
        givers = need[1]
        lacking = shortfall(need, held, loose) - sum(max(givers.get(loose[place], 0), 0) for place in taken)
        for place, card in enumerate(loose if lacking > 0 else ()):
            if card in givers and givers[card] > 0 and place not in taken:
                taken.append(place)
                if (lacking := lacking - givers[card]) <= 0:
                    break
        if lacking > 0:
            return None
    return [loose[place] for place in taken]


def _always_works(card: Card) -> bool:
    return card.type in ATTACHABLE and not (card.requires or card.energy or card.turns or card.uses)


def _unconditional(effect: BaseEffect) -> bool:
    return effect.who == "self" and not (effect.conditional or effect.against or effect.form == 2)

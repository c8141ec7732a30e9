"""A Profile is a card as it stands now, for conditions to look at."""

from collections.abc import Sequence

from rules.cards import effects as fx
from rules.cards.card import Card, CardType
from rules.cards.conditions import COMPARISONS, Condition, Term, Trait, parse
from rules.cards.skills import ANY_SKILL, ELEMENTS, counted
from rules.cards.stats import STATS, Stat
from rules.words import fold


class Profile:
    """It starts as the printed card. A Sheet is one that knows its piece on the table."""

    __slots__ = ("access", "card", "categories", "form", "passes_as", "skills", "stats", "wilds")

    def __init__(self, card: Card, form: int = 1) -> None:
        self.card, self.form = card, form
        self.stats: dict[Stat, int] = card.forms[form - 1].known()
        self.skills: dict[str, int] = dict(card.skills)
        # Each stands in for one skill of its set; an empty set, for any skill.
        self.wilds: list[frozenset[str]] = [frozenset()] * self.skills.pop(ANY_SKILL, 0)
        self.categories: set[str] = set(card.categories)
        self.access: set[str] = set(card.realms)
        self.passes_as: frozenset[str] = frozenset()  # Categories that count for requirements alone.
        if card.is_vehicle and not card.is_character:
            self.categories.add("Vehicle")
        elif card.type in (CardType.GLOBAL_EFFECT, CardType.FLASH):
            self.categories.discard("Vehicle")  # On these it says what the card is about; nobody can ride it.

    def learn(self, effects: Sequence[fx.Effect]) -> None:
        """Takes on the skills, categories and access that these effects give. Their order makes no difference."""
        given: list[tuple[int, str, int]] = []
        for effect in effects:
            if isinstance(effect, fx.Access) and not effect.denied:
                self.access.add(effect.to)
            elif isinstance(effect, fx.CountsAs) and effect.requirements_only:
                self.passes_as |= set(effect.categories)
            elif isinstance(effect, fx.CountsAs):
                self.categories.update(effect.categories)
            elif isinstance(effect, fx.Skill):
                given += self._sort_out(effect)
        for stage, skill, count in sorted(given):
            had = self.skills.get(skill, 0)
            if stage == _DOUBLED:
                self.skills = {name: level * 2 if level > 0 else level for name, level in self.skills.items()}
            elif stage == _IF_NEW:
                self.skills[skill] = max(had, count)
            else:
                # A card can take a skill away, but cannot make its bearer a burden to the others.
                self.skills[skill] = 0 if stage == _REMOVED else max(had + count, min(had, 0))

    def _sort_out(self, effect: fx.Skill) -> list[tuple[int, str, int]]:
        skills = dict(map(counted, effect.skills))
        self.wilds += [frozenset()] * skills.pop(ANY_SKILL, 0)
        if effect.mode == "one_of":
            self.wilds += [frozenset(skills)] if skills else []
            return []
        if effect.mode == "double":
            return [(_DOUBLED, "", 0)]
        stage = {"if_new": _IF_NEW, "remove": _REMOVED}.get(effect.mode)
        return [(stage or (_ADDED if count > 0 else _LESSENED), skill, count) for skill, count in skills.items()]

    def measure(self, word: str) -> int | None:
        """Gives a stat, or a number that only a piece on the table has."""
        if word == "might":
            return self.stats.get("attack", 0) + self.stats.get("defense", 0)
        if word == "movement" and self.card.is_vehicle and word not in self.stats:
            return max(effect.movement for effect in self.card.effects if isinstance(effect, fx.Vehicle))
        return self.stats.get(word) if word in STATS else self.form if word == "form" else None

    def is_in_state(self, word: str) -> bool:
        return word == "armed" and "Weapon" in self.categories

    def carried(self) -> Sequence["Profile"]:
        return ()

    def level(self, trait: Trait) -> int:
        """How much of a skill it has."""
        if trait.sort == "skill":
            return self.skills.get(trait.word, 0)
        if trait.sort == "element":
            return sum(self.skills.get(element, 0) for element in ELEMENTS)
        if trait.sort == "word":
            return sum(count for skill, count in self.skills.items() if fold(skill) == trait.word)
        return 0

    def has(self, trait: Trait) -> bool:
        return self._has(trait) != trait.negated

    def passes_for(self, trait: Trait) -> bool:
        """As `has`, for a requirement."""
        if self.has(trait):
            return True
        return bool(self.passes_as) and not trait.negated and fold(trait.word) in map(fold, self.passes_as)

    def fits(self, term: Term) -> bool:
        """Whether it is one of the cards that a requirement's term counts."""
        return all(map(self.passes_for, term.traits))

    def matches(self, condition: Condition) -> bool:
        """Whether this one card fits a condition. An empty condition fits every card."""
        alternatives = parse(condition) if condition else ()
        return not alternatives or any(
            all(
                (all(map(self.has, term.traits)) and (term.count == 1 or self.level(term.traits[0]) >= term.count))
                != term.negated
                for term in alternative
            )
            for alternative in alternatives
        )

    def _has(self, trait: Trait) -> bool:
        card, word = self.card, trait.word
        match trait.sort:
            case "skill":
                # Only Characters have skills; on other cards the same word is a category ("Police", "Medical").
                spellings = (word, "Medical") if word == "Medic" else (word,)
                return self.level(trait) > 0 or (not card.is_character and not self.categories.isdisjoint(spellings))
            case "word":
                return self._named(word) or self.level(trait) > 0 or word in map(fold, self.categories)
            case "category":
                return self._in_category(word)
            case "type":
                return self._of_type(word)
            case "threshold":
                base = trait.scope == "base"
                value = getattr(card.forms[self.form - 1], word, None) if base else self.measure(word)
                return value is not None and COMPARISONS[trait.sign](value, trait.number)
            case "gender":
                given = self.categories & {"Female", "Male"}
                return word.capitalize() in given if given else card.gender == word
            case "element":
                return self.level(trait) > 0
            case "whole_name":
                return word in map(fold, (card.name, *card.other_names))
            case "state":
                return self.is_in_state(word)
            case "carrying":
                return any(all(map(gear.has, trait.inner)) for gear in self.carried())
            case "needing":
                return self._needs(trait.inner)
        return False

    def _needs(self, traits: tuple[Trait, ...]) -> bool:
        """ "needing Energy" is a card with an Energy minimum."""
        card = self.card
        if any(trait.word == "energy" for trait in traits):
            return bool(card.energy) or any(play.energy for play in card.plays)
        asked = (card.requires, *(play.requires for play in card.plays))
        return any(set(traits) <= set(term.traits) for each in asked for terms in parse(each) for term in terms)

    def _named(self, word: str) -> bool:
        """Part of a name is enough for a person, place or monster, but Priss' Hardsuit is not Priss."""
        names = map(fold, (self.card.name, *self.card.other_names))
        if self.card.is_character or not self.card.fits_hand:
            return any(f" {word} " in f" {name} " for name in names)
        return word in names

    def _in_category(self, word: str) -> bool:
        has = self.categories
        match word:
            case "flying vehicle":
                return {"Flying", "Vehicle"} <= has
            case "planetary vehicle":
                return {"Planetary", "Vehicle"} <= has
            case "non flying vehicle":
                return "Vehicle" in has and has.isdisjoint(("Flying", "Planetary"))
        return word in has or word in self.access

    def _of_type(self, word: str) -> bool:
        card = self.card
        match word:
            case "disaster" | "location" | "power":
                return card.type.family == word
            case "combat disaster":
                return card.fights
            case "non combat disaster":
                return card.is_disaster and not card.fights
            case "two form":
                return len(card.forms) == 2
            case "haven":
                return card.type is CardType.HAVEN or (card.is_location and "Haven" in self.categories)
        return card.type is CardType.named(word)


# The order in which changes to a skill are made.
_IF_NEW, _ADDED, _DOUBLED, _LESSENED, _REMOVED = range(1, 6)

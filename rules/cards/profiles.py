"""A Profile is a card as it stands now, for conditions to look at."""

from msgspec import Struct

from rules.cards.card import Card, CardType
from rules.cards.conditions import COMPARISONS, Trait, parse
from rules.cards.effects import Access, CountsAs, Lasting, Realm, Skill, Vehicle
from rules.cards.stats import Stat
from rules.words import ANY_SKILL, ELEMENTS, fold, read_categories, read_skills


class Profile(Struct):
    card: Card
    form: int
    stats: dict[Stat, int]
    skills: dict[str, int]
    categories: set[str]
    wilds: list[frozenset[str]]  # Each stands in for one skill of its set; an empty set, for any skill.
    access: set[Realm]
    passes_as: frozenset[str] = frozenset()  # Categories that count for requirements alone.

    @classmethod
    def printed(cls, card: Card, form: int = 1) -> "Profile":
        skills = dict(card.skills)
        wilds = [frozenset[str]()] * skills.pop(ANY_SKILL, 0)
        categories = set(card.categories)
        if not card.is_character and any(isinstance(effect, Vehicle) for effect in card.effects):
            categories.add("Vehicle")
        elif card.type in (CardType.GLOBAL_EFFECT, CardType.FLASH):
            categories.discard("Vehicle")  # On these it says what the card is about; nobody can ride it.
        return cls(card, form, card.forms[form - 1].known(), skills, categories, wilds, set(card.realms))

    def learn(self, effect: Lasting) -> None:
        """Takes on the skills, categories or access that an effect gives."""
        if isinstance(effect, Access):
            self.access.add(effect.to)
        elif isinstance(effect, CountsAs) and effect.requirements_only:
            self.passes_as |= set(read_categories(effect.categories))
        elif isinstance(effect, CountsAs):
            self.categories.update(read_categories(effect.categories))
        elif isinstance(effect, Skill):
            skills = read_skills(effect.skills)
            self.wilds += [frozenset()] * skills.pop(ANY_SKILL, 0)
            if effect.mode == "one_of":
                self.wilds += [frozenset(skills)] if skills else []
                return
            for skill, count in skills.items():
                had = self.skills.get(skill, 0)
                # A card can take a skill away, but cannot make its bearer a burden to the others.
                added = max(had + count, min(had, 0))
                self.skills[skill] = {"add": added, "if_new": max(had, count), "remove": 0}[effect.mode]

    def level(self, trait: Trait) -> int:
        """How much of a skill it has."""
        if trait.sort == "element":
            return sum(self.skills.get(element, 0) for element in ELEMENTS)
        if trait.sort == "word":
            return sum(count for skill, count in self.skills.items() if fold(skill) == trait.word)
        return self.skills.get(trait.word, 0) if trait.sort == "skill" else 0

    def has(self, trait: Trait) -> bool:
        return self._has(trait) != trait.negated

    def passes_for(self, trait: Trait) -> bool:
        """As `has`, for a requirement."""
        return self.has(trait) or (not trait.negated and fold(trait.word) in map(fold, self.passes_as))

    def matches(self, condition: str) -> bool:
        """Whether this one card fits a condition. An empty condition fits every card."""
        alternatives = parse(condition)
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
            case "element":
                return self.level(trait) > 0
            case "gender":
                return card.gender == word or word.capitalize() in self.categories
            case "category":
                return self._in_category(word)
            case "type":
                return self._of_type(word)
            case "threshold":
                stats = card.forms[self.form - 1].known() if trait.scope == "base" else self.stats
                return trait.stat in stats and COMPARISONS[trait.sign](stats[trait.stat], trait.number)
            case "whole_name":
                return word in map(fold, (card.name, *card.other_names))
            case "word":
                return self.level(trait) > 0 or word in map(fold, self.categories) or self._named(word)
        return False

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
        return word in has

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
        return card.type is CardType.named(word)

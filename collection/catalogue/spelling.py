"""Catches a mistyped skill, category or name in the conditions that a member writes."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from collection.catalogue.joining import Entry
from rules.cards import effects as fx
from rules.cards.conditions import STATES, TYPE_WORDS, Trait, doubts, parse
from rules.cards.pinning import conditions_in
from rules.cards.profiles import Profile
from rules.cards.skills import CATEGORIES, SKILLS, counted
from rules.words import fold


class Speller:
    """Knows the words of one member's cards."""

    def __init__(self, catalogue: Mapping[str, Entry]) -> None:
        self.cards = [entry.definition for entry in catalogue.values()]

    def faults(self, part: object, before: object = None) -> Iterator[str]:
        """Gives a message for each doubtful term on a card or a part of one, unless it was there `before`."""
        allowed = {term for condition in conditions_in(before) for term in doubts(condition, self._knows)}
        for condition in conditions_in(part):
            yield from self.faults_in(str(condition), allowed)

    def faults_in(self, condition: str, allowed: Iterable[str] = (), *, near_only: bool = False) -> Iterator[str]:
        for term in doubts(condition, self._knows):
            if term not in allowed:
                word = self._odd_word(term)
                start = f"No skill, category or card is called “{word}”."
                if meant := self._nearest(word):
                    yield f"{start} Did you mean “{meant}”?"
                elif not near_only:
                    yield f"{start} To put it to the table as a question, write “ask {term}”."

    def _knows(self, trait: Trait) -> bool:
        given = trait.sort == "word" and trait.word in self._given
        return given or any(Profile(card).has(trait) for card in self.cards)

    def _odd_word(self, term: str) -> str:
        """Picks the part at fault out of a term such as "Tool with not Polcie x2"."""
        for part in counted(term)[0].split(" with "):
            for start in ("not ", "carrying ", "needing ", "named "):
                part = part.removeprefix(start)
            if parse(part) and doubts(part, self._knows):
                return part
        return term

    def _nearest(self, word: str) -> str | None:
        names = [card.name for card in self.cards]
        people = [part for card in self.cards if card.is_character for part in card.name.split()]
        fixed = (*map(str.title, TYPE_WORDS), *STATES, "Female", "Male", *CATEGORIES, *SKILLS)
        words = {fold(each): each for each in (*people, *names, *self._given.values(), *fixed)}
        return next((words[near] for near in difflib.get_close_matches(fold(word), words, 1, 0.72)), None)

    @cached_property
    def skills(self) -> list[str]:
        """Every skill that one of the cards prints."""
        return sorted({skill for card in self.cards for skill in card.skills})

    @cached_property
    def _given(self) -> dict[str, str]:
        """Home-made skills and categories, whether a card prints them or an effect gives them."""
        words = [word for card in self.cards for word in (*card.skills, *card.categories)]
        for effect in (effect for card in self.cards for effect in card.all_effects()):
            if isinstance(effect, fx.Skill):
                words += [counted(skill)[0] for skill in effect.skills]
            elif isinstance(effect, fx.CountsAs | fx.Become):
                words += effect.categories
        return {fold(word): word for word in words}

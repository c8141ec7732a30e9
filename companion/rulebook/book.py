"""The reference as values, read from rulebook.toml."""

import re
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rules.cards.stats import Value
from rules.state.game import PRESETS
from rules.words import fold

MAX_QUERY = 100
RULE_ID = re.compile(r"\b[CUTDMVXE][1-9]\b")


class Option(Value, frozen=True):
    name: str  # As in a game file.
    title: str
    text: str


class Rule(Value, frozen=True):
    id: str
    title: str
    text: str
    rulings: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def texts(self) -> list[str]:
        options = (text for option in self.options for text in (option.title, option.text))
        return [self.id, self.title, self.text, *self.rulings, *options]


class Chapter(Value, frozen=True):
    letter: str
    title: str
    icon: str
    rules: tuple[Rule, ...]


class Step(Value, frozen=True):
    title: str
    icon: str
    rule: str
    text: str


class Preset(Value, frozen=True):
    title: str
    text: str
    options: tuple[Option, ...]


class Book(Value, frozen=True):
    credit: str
    aim: str
    rulings: str
    options: str
    overruling: str
    first_turn: tuple[Step, ...]
    stats: dict[str, str]
    types: dict[str, str]
    presets: dict[str, str]
    glossary: dict[str, str]
    chapters: tuple[Chapter, ...]

    def matching(self, query: str) -> "Book":
        """Gives the book with only the rules and glossary entries in which each word of the query starts a word."""
        wanted = fold(query).split()

        def matches(*texts: str) -> bool:
            words = f" {fold(' '.join(texts))}"
            return all(f" {word}" in words for word in wanted)

        chapters = [
            replace(each, rules=tuple(rule for rule in each.rules if matches(*rule.texts))) for each in self.chapters
        ]
        glossary = {word: meaning for word, meaning in self.glossary.items() if matches(word, meaning)}
        return replace(self, chapters=tuple(each for each in chapters if each.rules), glossary=glossary)

    @property
    def rules(self) -> dict[str, Rule]:
        return {rule.id: rule for chapter in self.chapters for rule in chapter.rules}

    @property
    def every_option(self) -> list[tuple[Rule, Option]]:
        return [(rule, option) for rule in self.rules.values() for option in rule.options]

    @property
    def ways_to_play(self) -> list[Preset]:
        """Which options a preset turns on is the engine's to say."""
        options = [option for _, option in self.every_option]
        return [
            Preset(title, self.presets[title], tuple(each for each in options if getattr(chosen, each.name)))
            for title, chosen in PRESETS.items()
        ]


@cache
def book() -> Book:
    return msgspec.toml.decode(Path(__file__).with_name("rulebook.toml").read_bytes(), type=Book)

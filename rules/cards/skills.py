"""The skills and categories that the cards use, each under one spelling."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.cards.stats import clamp
from rules.words import fold

ANY_SKILL = "Any Skill"
ELEMENTS = ("Air Element", "Fire Element", "Water Element", "Earth Element")
_SKILL_LIST = """Acrobatics, Archaeology, Blind Luck, Bureaucracy, Celebrity, Chi, Climbing, Comedian, Communications,
Computer, Cooking, Driving, ESP, Flying, Genius, Hunter, Investigation, Magic, Marksman, Martial Arts, Mech, Medic,
Military, Music, Peeping, Phase, Pierce Illusions, Pilot, Police, Priest, Pure Heart, Royalty, Savoir-Faire, Seduction,
Shape Change, Speed, Splitting, Streetwise, Strength, Student, Survival, Swordsman, Teacher, Tech, Weapons"""
_CATEGORY_LIST = """Air, Alien, Android, Animal, Artifact, Battlesuit, Boomer, Bugrom, Clothing, Cute, Cyborg,
Dark Tribe, Demon, Devil, Dimensional, Disguise, Dream, Earth, Fear, Fire, Food, Freeza, Gift, Godling, Half-Saiyan,
Hardsuit, Holding, Horde, Hot Tub, Hungry, Illusion, Insect, Knight Saber, Knowledge, Legal, Lingerie, Mecha, Missile,
Money, Move, Museum, Namek, Ogre, Planetary, Robot, Ruler, Saiyan, School, Science, Shadow Nation, Spell, Spirit,
Swamp, Transformation, Tree, Undead, Unique, Vapor, Vehicle, View, Water, Weapon"""
SKILLS = (*ELEMENTS, *map(str.strip, _SKILL_LIST.split(",")))
CATEGORIES = ("Medical", *map(str.strip, _CATEGORY_LIST.split(",")))
_COUNTED = re.compile(r"(?P<name>.*?\S)\s*(?:(?<![a-z])[x×]\s*(?P<times>\d{1,2})|\s(?P<signed>[+-]\d{1,2}))", re.I)


_SKILLS = {fold(skill): skill for skill in (*SKILLS, ANY_SKILL)} | {
    "ki": "Chi",
    "medical": "Medic",
    "streewise": "Streetwise",
    "ability to pierce illusions": "Pierce Illusions",
}
_CATEGORIES = {fold(category): category for category in CATEGORIES} | {"viewing": "View"}
# The list joins some categories into one phrase.
_JOINED = {
    "flying vehicle": ("Flying", "Vehicle"),
    "planetary vehicle": ("Planetary", "Vehicle"),
    "non flying vehicle": ("Vehicle",),
    "hand held weapon": ("Weapon",),
}


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words that conditions may use, by their folded spellings."""

    skills: Mapping[str, str]
    categories: Mapping[str, str]
    knows_the_table: bool = True  # It has words for the state of a card, and for cards outside the party.


LEXICON = Lexicon(_SKILLS, _CATEGORIES)


def known_skill(word: str) -> str | None:
    return _SKILLS.get(fold(word))


def known_category(word: str) -> str | None:
    return _CATEGORIES.get(fold(word))


def counted(words: str) -> tuple[str, int]:
    """Splits "Chi x2" or "Cooking -1" into its name and its count."""
    words = words.strip(" *")
    if found := _COUNTED.fullmatch(words):
        return found["name"], int(found["times"] or found["signed"])
    return words, 1


def read_skills(entries: Iterable[str], lexicon: Lexicon = LEXICON) -> dict[str, int]:
    skills: dict[str, int] = {}
    for name, count in map(counted, entries):
        if name:
            skill = lexicon.skills.get(fold(name), name)
            skills[skill] = clamp(skills.get(skill, 0) + count)
    return skills


def read_categories(entries: Iterable[str], lexicon: Lexicon = LEXICON) -> tuple[str, ...]:
    found: list[str] = []
    for entry in filter(fold, entries):
        found += _JOINED.get(fold(entry)) or [lexicon.categories.get(fold(entry), entry.strip())]
    return tuple(dict.fromkeys(found))


def skill_words(skill: str, count: int) -> str:
    return skill if count == 1 else f"{skill} x{count}" if count > 0 else f"{skill} {count}"

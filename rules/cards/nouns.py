"""Names the cards that match a condition: "Tool with Music with not Food" is a Music Tool other than Food."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rules.cards.conditions import Condition, Trait, parse
from rules.cards.skills import counted
from rules.cards.stats import STATS
from rules.words import listed

# One can say "a Robot", but only "a Holding card".
_THING_LIST = """Alien, Android, Animal, Artifact, Battlesuit, Boomer, Bugrom, Cyborg, Demon, Devil, Disguise, Gift,
Godling, Half-Saiyan, Hardsuit, Hot Tub, Insect, Knight Saber, Mecha, Missile, Museum, Namek, Ogre, Robot, Ruler,
Saiyan, Spirit, Swamp, Tree, Vehicle, Weapon, Flying Vehicle, Non-flying Vehicle, Planetary Vehicle"""
_THINGS = frozenset(map(str.strip, _THING_LIST.lower().split(",")))
_TYPES = {"combat": "Combat card", "power": "Power card", "equipment": "Tool", "flash effect": "Flash"}
_STATES = {"bonked": "Bonked", "down": "fallen", "away": "absent"}
_AMOUNTS = {
    "damage": "{} damage",
    "wounds": "{} times their Defense in damage",
    "left": "{} Defense left",
    "counters": "{} counters",
    "uses": "{} uses left",
    "might": "{} Attack and Defense together",
}


@dataclass(frozen=True)
class Noun:
    head: str
    before: str = ""  # Adjectives.
    having: str = ""  # What follows "with".
    after: str = ""
    is_name: bool = False
    follows: bool = False  # It shares the article and the adjectives of the noun before it.

    def words(self, *, many: bool = False) -> str:
        head = self.head if self.is_name or not many else _many(self.head)
        after = self.after.replace("that needs", "that need").replace("that is", "that are") if many else ""
        return " ".join(filter(None, (self.before, head, self.having and f"with {self.having}", after or self.after)))


def _many(head: str) -> str:
    return head if head.endswith(("Bugrom", "Mecha")) else head + ("es" if head.endswith("sh") else "s")


def a(words: str) -> str:
    if words.startswith("other "):
        return f"an{words}"
    return f"{'an' if words[:1].lower() in 'aeio8' or words[:3].lower() == 'und' else 'a'} {words}"


def thing_or_sort(category: str) -> str:
    """Gives "a Robot", but "Undead"."""
    return a(category) if category.lower() in _THINGS or category == "Haven" else category


def one(condition: Condition, kind: str = "Character", start: str = "") -> str:
    """Gives "Priss or a Robot". `start` takes the place of "a", as in "a chosen" or "every"."""
    nouns = nouns_of(str(condition), kind)
    if start not in ("", "a") and not all(noun.is_name for noun in nouns):
        words = f"{start} {_either(nouns, [noun.words() for noun in nouns])}"
        return a(words[2:]) if words.startswith("a ") else words
    return _either(nouns, [noun.words() if noun.is_name or noun.follows else a(noun.words()) for noun in nouns])


def many(condition: Condition, kind: str = "Character", start: str = "", joiner: str = "") -> str:
    """Gives "Items and Tools", after a `start` such as "all your"."""
    nouns = nouns_of(str(condition), kind)
    joiner = joiner or ("or" if start[:1].isdigit() or "one of" in start else "and")
    start = "" if all(noun.is_name for noun in nouns) else start
    return f"{start} {listed((noun.words(many=True) for noun in nouns), joiner)}".strip()


def _either(nouns: tuple[Noun, ...], phrases: list[str]) -> str:
    return ", or ".join(phrases) if any(noun.after for noun in nouns[:-1]) else listed(phrases, "or")


@lru_cache(maxsize=4096)
def nouns_of(condition: str, kind: str) -> tuple[Noun, ...]:
    """Gives a noun for each alternative, and one for those that differ only in a word. `kind` is the plainest."""
    nouns: list[list[Noun]] = []
    for alternative in condition.split(" or ") if condition.strip() else ():
        noun = _noun([part for term in alternative.split(" & ") for part in term.split(" with ")], kind)
        like = next((group for group in nouns if all(_differs_in(each, noun) for each in group)), None)
        if like and _differs_in(like[0], noun) == _differs_in(like[0], like[-1] if like[1:] else noun):
            like.append(noun)
        else:
            nouns.append([noun])
    joined = [_as_one(group) for group in nouns] or [Noun(kind)]
    joined.sort(key=lambda noun: bool(noun.having or noun.after))  # What follows a noun must not run into the next.
    if len({(noun.having, noun.after) for noun in joined}) == 1:  # What they all end in is said once.
        joined[:-1] = [replace(noun, having="", after="") for noun in joined[:-1]]
    if joined[0].before and len({noun.before for noun in joined}) == 1:
        joined[1:] = [replace(noun, before="", follows=True) for noun in joined[1:]]
    return tuple(joined)


def _differs_in(first: Noun, second: Noun) -> str:
    keys = [key for key in ("head", "before", "having", "after") if getattr(first, key) != getattr(second, key)]
    both = len(keys) == 1 and getattr(first, keys[0]) and getattr(second, keys[0])
    return keys[0] if both and keys[0] in ("before", "having") else ""


def _as_one(group: list[Noun]) -> Noun:
    before, having = (listed(dict.fromkeys(getattr(noun, key) for noun in group), "or") for key in ("before", "having"))
    return replace(group[0], before=before, having=having)


def trait_of(part: str) -> tuple[Trait, str]:
    """Gives one trait of a term, with its words as they were written."""
    words = part.strip().removeprefix("not ")
    terms = parse(words)
    trait = terms[0][0].traits[0] if terms else Trait("question", words)
    words = words.removeprefix("named ").removeprefix("category ").removeprefix("ask ")
    return Trait(trait.sort, trait.word, part.strip().startswith("not "), trait.sign, trait.number, trait.scope), words


def _noun(parts: list[str], kind: str) -> Noun:
    traits = [trait_of(part) for part in parts]
    wanted = [(trait, words) for trait, words in traits if not trait.negated]
    types = [_TYPES.get(t.word, words) for t, words in wanted if t.sort == "type" and t.word != "two form"]
    names = [words for trait, words in wanted if trait.sort in ("word", "whole_name")]
    things = [words for trait, words in wanted if trait.sort == "category" and words.lower() in _THINGS]
    head = names[0] if names else _one_type(types) if types else things[0] if things else kind
    is_person = bool(names) or head.endswith(("Character", "Disaster", "opponent")) or (bool(things) and kind != "card")
    before: list[str] = []
    having, after = [], []
    for trait, words in wanted:
        if trait.sort in ("skill", "element") and (is_person or counted(words)[1] > 1):
            having.append(skill(words))
        elif trait.sort == "threshold" and trait.word in ("turn", "exchange", "form"):
            after.append(f"in {time(trait, 'their' if head == 'Character' or names else 'its')}")
        elif trait.sort == "threshold":
            having.append(measure(trait))
        elif trait.sort in ("carrying", "needing", "question"):
            after.append(_doing(trait, words))
        elif trait.sort in ("gender", "state") or trait.word == "two form":
            before.insert(0, _STATES.get(words, words.lower()))
        elif trait.sort != "type" and words != head:
            before.append(words)
    after += _lacking([(trait, words) for trait, words in traits if trait.negated], is_person=is_person)
    return Noun(head, " ".join(before), listed(having), " ".join(after), bool(names) and not before)


def _one_type(types: list[str]) -> str:
    """Makes a Minor Combat Disaster of a Minor Disaster that is a Combat Disaster."""
    sorts = sorted({word for each in types for word in each.split()[:-1]}, key=lambda word: word[0] != "M")
    return " ".join([*sorts, types[-1].split()[-1]])


def _lacking(traits: list[tuple[Trait, str]], *, is_person: bool) -> list[str]:
    without, other, rest = [], [], []
    for trait, words in traits:
        if trait.sort == "threshold" or (trait.sort in ("skill", "element") and is_person):
            without.append(measure(trait) if trait.sort == "threshold" else skill(words))
        elif trait.sort in ("carrying", "needing", "question"):
            rest.append(f"not {words}" if trait.sort != "carrying" else f"not {_doing(trait, words)}")
        elif trait.sort in ("gender", "state"):
            rest.append(f"not {_STATES.get(words, words.lower())}")
        else:
            other.append(one(words, "one" if is_person else "card"))
    return [
        *[f"without {listed(without, 'or')}"] * bool(without),
        *[f"other than {listed(other, 'or')}"] * bool(other),
        *[f"that is {listed(rest)}"] * bool(rest),
    ]


def _doing(trait: Trait, words: str) -> str:
    rest = words.partition(" ")[2]
    if trait.sort == "question":
        return f"(the table decides: “{words}”)"
    return f"carrying {one(rest, 'card')}" if trait.sort == "carrying" else f"that needs {rest}"


def skill(words: str) -> str:
    if words.lower().startswith("strength ") and words.endswith("+"):
        return f"Strength and Attack {words[9:-1]} or more"
    return words.replace("Any Element", "any Element")


def measure(trait: Trait) -> str:
    """Gives a threshold as something that a card has: "Attack 4 or more", "fewer than 2 counters"."""
    number, sign = trait.number, trait.sign
    if trait.word in STATS:
        amount = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "every": "a multiple of {}"}
        scope = {"base": "printed ", "total": "total "}.get(trait.scope, "")
        if (sign, number) == (">=", 0):
            return a(f"{scope}{trait.word.capitalize()} stat")
        return f"{scope}{trait.word.capitalize()} {amount.get(sign, '{}').format(number)}"
    if trait.word in ("turn", "exchange", "form"):
        return f"reached {time(trait, 'its')}"
    if (sign, number) in ((">", 0), (">=", 1), ("=", 0), ("<", 1)):
        return _AMOUNTS[trait.word].format("any" if ">" in sign else "no")
    amount = {">=": "{} or more", "<=": "at most {}", ">": "more than {}", "<": "under {}", "every": "a multiple of {}"}
    return (
        _AMOUNTS[trait.word].format(amount.get(sign, "exactly {}").format(number)).replace(" 1 counters", " 1 counter")
    )


def time(trait: Trait, whose: str) -> str:
    """Gives a threshold on turns, exchanges or forms: "its third turn or later"."""
    if trait.sign == "every":
        return f"every {ordinal(trait.number)} {trait.word}"
    nth = f"{whose} {ordinal(trait.number + {'>': 1, '<': -1}.get(trait.sign, 0))} {trait.word}"
    return nth + {"=": "", ">": " or later", ">=": " or later"}.get(trait.sign, " or earlier")


def ordinal(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 in (11, 12, 13) else number % 10, "th")
    return words[number - 1] if 1 <= number <= 10 else f"{number}{ending}"

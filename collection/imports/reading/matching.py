"""Which card a row means. A name must be exact but for case and punctuation: a typo gets suggestions, never a guess."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple, Protocol

from .outcomes import MAX_LINE, Status, shown
from .values import NUMBER_WORDS
from .words import fold, vocabulary

RARITIES = vocabulary(
    {
        "common": "common, c, com",
        "uncommon": "uncommon, u, uc, unc",
        "rare": "rare, r",
        "ultrarare": "ultra rare, ultra, ur, mythic",
        "promotional": "promotional, promo, p, pr",
    }
)
SERIES_INITIALS = {"dragonballz": ["dbz", "dragonball"], "ranma12": ["ranma"], "tenchimuyo": ["tenchi"]}


class Known(Protocol):
    """What the matcher needs to know of a card; the catalogue's entries have it."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def names(self) -> Sequence[str]: ...
    @property
    def set_name(self) -> str: ...
    @property
    def rarity(self) -> str: ...
    @property
    def type(self) -> str: ...
    @property
    def series(self) -> Sequence[str]: ...
    @property
    def source(self) -> str: ...


class Clues(NamedTuple):
    name: str = ""
    id: str = ""
    set: str = ""
    rarity: str = ""
    type: str = ""
    number: str = ""


class Match(NamedTuple):
    status: Status
    cards: tuple[str, ...] = ()
    message: str = ""


class Matcher:
    def __init__(self, cards: Iterable[Known]) -> None:
        self.cards = {card.id: card for card in cards}
        self._by_id = {fold(card.id): card for card in self.cards.values()}
        self._set_words = {card.id: _set_words(card) for card in self.cards.values()}
        self._sets = set().union(*self._set_words.values())
        self._types = {fold(card.type) for card in self.cards.values()}
        self._with_commas = {fold(name) for card in self.cards.values() for name in _spellings(card) if "," in name}
        self._by_name = _index(self.cards.values())
        self.match = lru_cache(maxsize=20_000)(self._match)

    def named(self, text: str) -> list[Known]:
        """The cards with this name or id."""
        if found := self._by_name.get(fold(text)):
            return found
        card = self.with_id(text)
        return [card] if card else []

    def with_id(self, text: str) -> Known | None:
        """The card with this id, which may be written as a picture's file name or with the colour of its back."""
        stem = re.sub(r"\.(jpe?g|png)$", "", text.partition(",")[0].strip(), flags=re.I)
        if "," in text and fold(text.partition(",")[2]) not in ("purple", "green", "red"):
            return None
        return self.cards.get(stem) or self._by_id.get(fold(stem))

    def is_mentioned_in(self, text: str) -> bool:
        """Whether the start of this text holds any card's name or id. It spares other lines a closer look."""
        folded = fold(text[:MAX_LINE])
        return any(key in folded for key in self._by_name) or any(key in folded for key in self._by_id)

    def is_name_with_comma(self, text: str) -> bool:
        return fold(text) in self._with_commas

    def kind_of_clue(self, text: str) -> str:
        """Which of `Clues` a word could be, or ""."""
        word = fold(text)
        if word in RARITIES:
            return "rarity"
        if self.with_id(text):
            return "id"
        if re.fullmatch(r"#\s*\d{1,4}", text):
            return "number"
        return "set" if word in self._sets and not word.isdigit() else "type" if word and word in self._types else ""

    def _match(self, clues: Clues) -> Match:
        if not clues.name and not self.with_id(clues.id):
            clues = clues._replace(name=clues.id, id="")  # A column may mix ids and names.
        named = self.named(clues.name)
        if card := self.with_id(clues.id):
            if named and card not in named and not _is_called(card, clues.name):
                return self.doubt([card, *named], f"The id and the name “{shown(clues.name)}” are of different cards")
            unknown_name = clues.name and not named
            return Match(Status.MATCHED, (card.id,), f"Matched by its id to {card.name}." if unknown_name else "")
        if not named:
            return Match(Status.UNMATCHED, (), f"No card is called “{shown(clues.name)}”.")
        fitting = self._narrowed(named, clues)
        if len(fitting) > 1:
            return self.doubt(fitting, f"“{shown(clues.name)}” could be more than one card", "Add its rarity or id.")
        return self._checked(fitting[0], clues)

    def _narrowed(self, cards: list[Known], clues: Clues) -> list[Known]:
        """Those that fit every clue that tells them apart. Clues that contradict each other settle nothing."""
        rarity, number = _rarity(clues.rarity), digits_of(clues.number or clues.id)
        fits = [
            [card for card in cards if fold(clues.set) in self._set_words[card.id]],
            [card for card in cards if rarity and rarity == _rarity(card.rarity)],
            [card for card in cards if clues.type and fold(clues.type) == fold(card.type)],
            [card for card in cards if number and number == digits_of(card.id)],
        ]
        fitting = [card for card in cards if all(card in fit for fit in fits if fit)] or cards
        return [card for card in fitting if card.source != "demo"] or fitting

    def _checked(self, card: Known, clues: Clues) -> Match:
        """A name that only one card has is enough, but say so if the row's set or rarity is another."""
        in_set, rarity = fold(clues.set), fold(clues.rarity)
        if in_set in self._sets and in_set not in self._set_words[card.id]:
            there = (other for other in self.cards.values() if in_set in self._set_words[other.id])
            if alike := [other for other in there if other.type == card.type and fold(clues.name) in fold(other.name)]:
                return self.doubt([card, *alike[:4]], f"{card.name} is not in {shown(clues.set)}")
            return Match(Status.MATCHED, (card.id,), f"{card.name} is in {card.set_name}, not {shown(clues.set)}.")
        if rarity in RARITIES and card.rarity and RARITIES[rarity] != _rarity(card.rarity):
            return Match(Status.MATCHED, (card.id,), f"{card.name} is {card.rarity}, not {shown(clues.rarity)}.")
        return Match(Status.MATCHED, (card.id,))

    def doubt(self, cards: Sequence[Known], why: str, advice: str = "") -> Match:
        choices = " or ".join(describe(card) for card in cards[:8])
        return Match(Status.AMBIGUOUS, tuple(card.id for card in cards), f"{why}: {choices}. {advice}".strip())

    def suggest(self, name: str, limit: int = 3) -> list[Known]:
        """Cards whose names are close to this one, or hold it, best first."""
        from rapidfuzz import fuzz, process

        found: dict[str, Known] = {}
        if len(key := fold(name)) > 1:
            close = process.extract(key, list(self._by_name), scorer=fuzz.ratio, score_cutoff=72, limit=limit)
            longer = sorted((other for other in self._by_name if len(key) > 2 and key in other), key=len)
            shorter = sorted((other for other in self._by_name if len(other) > 3 and other in key), key=len)
            for other in [*(hit[0] for hit in close), *longer[:limit], *shorter[::-1]]:
                found.update((card.id, card) for card in self._by_name[other])
        return list(found.values())[:limit]


def describe(card: Known) -> str:
    return f"{card.name} ({', '.join(filter(None, [card.id, card.set_name, card.rarity]))})"


def _spellings(card: Known) -> list[str]:
    return [card.name, *card.names]


def _is_called(card: Known, name: str) -> bool:
    return fold(name) in map(fold, _spellings(card))


def _index(cards: Iterable[Known]) -> dict[str, list[Known]]:
    """Cards by folded name. A card's own name outranks another's half or other spelling."""
    own, other, without_the = (defaultdict[str, list[Known]](list) for _ in range(3))
    for card in cards:
        own[fold(card.name)].append(card)
        spellings = set(_spellings(card))
        halves = {half for name in spellings if " / " in name for half in name.split(" / ", 1)}
        if halves:
            halves |= {name for name in spellings if " / " not in name}
            spellings |= halves | {joint.join(pair) for pair in permutations(halves, 2) for joint in (" ", " & ")}
        for key in {fold(name) for name in spellings}:
            other[key].append(card)
        for key in {fold(name[4:]) for name in spellings if name.lower().startswith("the ")}:
            without_the[key].append(card)
    index = {**without_the, **other}
    for key, owners in own.items():
        if any(card.source != "demo" for card in owners):
            index[key] = owners
    index.pop("", None)
    return index


def _set_words(card: Known) -> set[str]:
    """The ways to name a card's set: "Set Two", "Set 2", "S2", "2", or a series."""
    name = fold(card.set_name)
    short = name.removeprefix("set").removesuffix("set")
    words = {name, short, *map(fold, card.series)}
    if short in NUMBER_WORDS:
        number = NUMBER_WORDS.index(short)
        words |= {f"{start}{number}" for start in ("", "0", "set", "set0", "s", "am", "series")}
    words |= {initials for word in list(words) for initials in SERIES_INITIALS.get(word, [])}
    return (words | {f"animayhem{word}" for word in words}) - {"", "animayhem"}


def _rarity(text: str) -> str:
    return RARITIES.get(fold(text), fold(text))


def digits_of(text: str) -> str:
    found = re.fullmatch(r"(?:card)?0*(\d+)", fold(text.removesuffix(".0")))
    return found[1] if found else ""

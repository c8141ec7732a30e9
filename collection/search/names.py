"""Finds cards by any of their names, forgiving case, accents, punctuation and small typos."""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

Mask = NDArray[np.bool_]
"""One flag for each card of an index."""

_DROPPED = re.compile(r"['’‘`\u0300-\u036f]")
_WORDS = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Lower-case words with single spaces between them, and no accents or punctuation."""
    return " ".join(_WORDS.findall(_DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold())))


def squash(text: str) -> str:
    """Folded, and with no spaces: "A-ko", "a ko" and "Ako" become one."""
    return fold(text).replace(" ", "")


def containing(texts: Sequence[str], part: str) -> Mask:
    return np.fromiter(map(operator.contains, texts, repeat(part)), np.bool_, len(texts))


def mask_of(positions: Iterable[int], size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[np.fromiter(positions, np.intp)] = True
    return mask


class Names:
    """Every name of every card, in the forms that make matching cheap."""

    def __init__(self, names_by_card: Sequence[Sequence[str]]) -> None:
        self._size = len(names_by_card)
        self._written = ["\n".join(names).casefold() for names in names_by_card]
        self._as_written = {name.casefold() for names in names_by_card for name in names}
        self._whole: dict[str, list[int]] = defaultdict(list)
        self._words: dict[str, list[int]] = defaultdict(list)
        self._spaced: list[str] = []
        tails: list[tuple[str, int, bool]] = []
        for position, names in enumerate(names_by_card):
            folded = list(dict.fromkeys(map(fold, names)))
            self._spaced.append("\n".join(folded))
            for words in map(str.split, folded):
                self._whole["".join(words)].append(position)
                for word in {*words, "".join(words)}:
                    self._words[word].append(position)
                tails += [("".join(words[index:]), position, index == 0) for index in range(len(words))]
        # A tail is a squashed name from one of its words on. Sorted, those that begin alike lie together.
        tails.sort()
        self._tails = np.array([tail for tail, _, _ in tails], dtype=object)
        self._tail_cards = np.array([position for _, position, _ in tails], dtype=np.intp)
        self._tail_is_whole = np.array([whole for _, _, whole in tails], dtype=np.bool_)
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in self._words:
            self._by_length[len(word)].append(word)
        self._beginnings: dict[int, list[str]] = {}

    def has(self, text: str) -> bool:
        """Whether this is some card's name as it is written, punctuation included."""
        return text.strip().casefold() in self._as_written

    def exactly(self, text: str) -> Mask:
        return mask_of(self._whole.get(squash(text), ()), self._size)

    def starting(self, text: str, *, first_word: bool = False) -> Mask:
        """Cards with a word that starts with `text`, which may run on into the next words."""
        return self._starting(squash(text), first_word)

    def matching(self, text: str) -> Mask:
        if not (folded := fold(text)):
            return containing(self._written, text.casefold())
        return containing(self._spaced, folded) | self.starting(folded)

    def matching_all(self, texts: Sequence[str], *, typos: bool) -> Mask:
        """Cards that match every text. Typos are assumed only as far as is needed to find something."""
        texts = [text for text in texts if fold(text)] or texts
        masks = [self.matching(text) for text in texts]
        found: Mask = np.logical_and.reduce(masks)
        if found.any() or not typos:
            return found
        near = [self._near(squash(text)) for text in texts]
        found = np.logical_and.reduce([mask if mask.any() else guess for mask, guess in zip(masks, near, strict=True)])
        if not found.any():
            found = np.logical_and.reduce([mask | guess for mask, guess in zip(masks, near, strict=True)])
        if not found.any() and len(texts) > 1:  # A stray space, or a slip in a word too short to guess at alone.
            joined = squash("".join(texts))
            found = self._starting(joined) | self._near(joined, most=1)
        return found

    def _starting(self, squashed: str, first_word: bool = False) -> Mask:
        low, high = self._tails.searchsorted(np.array([squashed, squashed + "\U0010ffff"], dtype=object))
        cards = self._tail_cards[low:high]
        mask = np.zeros(self._size, np.bool_)
        mask[cards[self._tail_is_whole[low:high]] if first_word else cards] = True
        return mask

    def _near(self, word: str, most: int = 2) -> Mask:
        """Cards with a word one slip away (two from eight letters on), or else a word that begins so."""
        size = len(word)
        slips = min(most, size // 4)
        if not slips or word.isdigit():
            return mask_of((), self._size)
        lengths = range(size - slips, size + slips + 1)
        words = _within(word, list(chain.from_iterable(self._by_length.get(n, ()) for n in lengths)), slips)
        mask = mask_of(chain.from_iterable(self._words[near] for near in words), self._size)
        if not words and size > 4:
            for beginning in _within(word, self._begun(size) + self._begun(size + 1), 1):
                mask |= self._starting(beginning)
        return mask

    def _begun(self, length: int) -> list[str]:
        if length not in self._beginnings:
            self._beginnings[length] = list({word[:length] for word in self._words if len(word) > length})
        return self._beginnings[length]


def _within(word: str, choices: list[str], slips: int) -> list[str]:
    """Those within so many slips, where a different number is never a slip: "3 Dragon Balls" is not "4 …"."""
    numbers = re.findall(r"\d+", word)
    found = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [choice for choice, _, _ in found if not numbers or re.findall(r"\d+", choice) in ([], numbers)]

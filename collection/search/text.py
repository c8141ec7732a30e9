"""Plain-text matching over thousands of cards at once."""

import operator
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, repeat

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

Mask = NDArray[np.bool_]
"""One flag for each card of an index."""

_DROPPED = re.compile(r"['’‘`\u0300-\u036f]")
_NUMBERS = re.compile(r"^\d+|\d+$")  # A digit inside a word is more likely a slip than a number.
_WORDS = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Lower-case words with single spaces between them, and no accents, apostrophes or other punctuation."""
    return " ".join(_WORDS.findall(_DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold())))


def squash(text: str) -> str:
    """Folded, and with no spaces: "A-ko", "a ko" and "Ako" become one."""
    return fold(text).replace(" ", "")


def fold_rules(text: str) -> str:
    """Folded like a name, but a number keeps its sign: "+1" is not "-1"."""
    signed = re.split(r"((?<![^\W_])[+-](?=\d))", text)
    pieces = [
        piece if odd % 2 else f"{words} " for odd, piece in enumerate(signed) if (words := fold(piece)) or odd % 2
    ]
    return "".join(pieces).strip()


def mask_of(positions: Iterable[int], size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[np.fromiter(positions, np.intp)] = True
    return mask


class Haystack:
    """A text for each card."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts, self._joined = texts, "\0".join(texts)
        self._ends = list(accumulate(len(text) + 1 for text in texts))

    def containing(self, part: str) -> Mask:
        """One pass over all the text finds a rare word fastest. A common one is cheaper to ask of each card."""
        size = len(self._texts)
        found: list[int] = []
        at = self._joined.find(part)
        while at >= 0 and len(found) < size // 32:
            found.append(bisect_right(self._ends, at))
            at = self._joined.find(part, self._ends[found[-1]])
        if at < 0:
            return mask_of(found, size)
        return np.fromiter(map(operator.contains, self._texts, repeat(part)), np.bool_, size)


class Vocabulary:
    """Words in which to look for one that was mistyped."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = np.array(list(words), dtype=object)
        self._lengths = np.array([len(word) for word in self._words], np.int16)
        self._letters = np.array([_letters(word) for word in self._words], np.uint32)

    def near(self, word: str, slips: int) -> list[str]:
        """Those within so many slips, where a different number is never a slip: "3 Dragon Balls" is not "4 …"."""
        # A slip changes the length by one at most, and brings in or takes away one letter. Few words pass that.
        letters = np.uint32(_letters(word))
        possible = (
            (np.abs(self._lengths - len(word)) <= slips)
            & (np.bitwise_count(self._letters & ~letters) <= slips)
            & (np.bitwise_count(~self._letters & letters) <= slips)
        )
        found = process.extract(
            word, self._words[possible].tolist(), scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        numbers = _NUMBERS.findall(word)
        return [choice for choice, _, _ in found if not numbers or _NUMBERS.findall(choice) == numbers]


def _letters(word: str) -> int:
    return sum({1 << ord(letter) % 32 for letter in word})

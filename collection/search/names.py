"""Finds cards by any of their names, forgiving case, accents, punctuation and small typos."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from collection.search.text import Haystack, Mask, Vocabulary, fold, mask_of, squash

_BEGINNINGS = range(5, 25)


class Names:
    """Every name of every card, in the forms that make matching cheap."""

    def __init__(self, names_by_card: Sequence[Sequence[str]]) -> None:
        self._size = len(names_by_card)
        self._written = Haystack(["\n".join(names).casefold() for names in names_by_card])
        self._as_written = {name.casefold() for names in names_by_card for name in names}
        self._whole: dict[str, list[int]] = defaultdict(list)
        self._words: dict[str, list[int]] = defaultdict(list)
        spaced = []
        tails: list[tuple[str, int, bool]] = []
        for position, names in enumerate(names_by_card):
            folded = list(dict.fromkeys(map(fold, names)))
            spaced.append("\n".join(folded))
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
        self._spaced = Haystack(spaced)
        self._beginnings: dict[int, Vocabulary] = {}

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
            return self._written.containing(text.casefold())
        return self._spaced.containing(folded) | self.starting(folded)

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
        slips = min(most, len(word) // 4)
        if not slips or word.isdigit():
            return mask_of((), self._size)
        words = self._vocabulary.near(word, slips)
        mask = mask_of(chain.from_iterable(self._words[near] for near in words), self._size)
        if not words and len(word) in _BEGINNINGS:
            for beginning in self._begun(len(word)).near(word, 1):
                mask |= self._starting(beginning)
        return mask

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._words)

    def _begun(self, length: int) -> Vocabulary:
        """The beginnings that a half-typed word of this length could be meant for."""
        if length not in self._beginnings:
            cut = {word[:end] for word in self._words for end in (length, length + 1) if len(word) > end}
            self._beginnings[length] = Vocabulary(cut)
        return self._beginnings[length]

"""The way in: from a picture to the cards in it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from collection.recognition import quads
from collection.recognition.fans import peel
from collection.recognition.index import Index
from collection.recognition.judge import Judge, Verdict
from collection.recognition.outlines import find_outlines
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Pixels, Quad
from collection.recognition.search import Search
from collection.recognition.strips import Strip
from collection.recognition.traces import find_trace

BACK = ""
CANDIDATES = 3
HELD_WIDTH = 0.2  # of a frame's short side. A smaller card lies somewhere in the background.


@dataclass(frozen=True, eq=False)
class Found:
    corners: Quad
    card: str | None = None  # None for a card that is seen but not known
    sure: bool = False
    candidates: tuple[str, ...] = ()


class Recogniser:
    def __init__(self, index: Index, cards: Mapping[str, str]) -> None:
        """`cards` gives the card id, or BACK, for each key of the index that may be matched."""
        self._index = index
        self._cards = [cards.get(key, BACK) for key in index.keys.tolist()]
        self._usable = np.array([key in cards for key in index.keys.tolist()], bool)

    def find(self, rgb: Pixels) -> list[Found]:
        """Every face-up card in a picture."""
        search = self._search(rgb)
        strips = []
        if self._usable.any():
            search.run()
            strips = peel(search)
        taken = [verdict.corners for verdict in search.found] + [strip.corners for strip in strips]
        strangers = find_outlines(search.photo, taken)
        if self._usable.any():
            strangers = [corners for corners in strangers if not search.try_outline(corners)]
        search.allow_for_overlaps()
        found = [self._read(verdict) for verdict in search.found if self._cards[verdict.picture] != BACK]
        found += [self._read_strip(strip) for strip in strips if self._cards[strip.ranking[0]] != BACK]
        return found + [self._stranger(search, corners) for corners in strangers]

    def find_held(self, rgb: Pixels, among: Collection[str] = ()) -> list[Found]:
        """The cards that are close to a camera, nearest first. Those `among` are expected, and need less proof."""
        search, expected = self._search(rgb), self._pictures_of(among)
        if not self._usable.any():
            return []
        search.glance(expected)
        strangers: list[Quad] = []
        if not any(verdict.is_named for verdict in search.found):
            outlines = find_outlines(search.photo, [verdict.corners for verdict in search.found])
            strangers = [corners for corners in outlines if not search.try_outline(corners)]
        search.allow_for_overlaps()
        found = [self._read(verdict, among) for verdict in search.found if self._cards[verdict.picture] != BACK]
        found += [self._stranger(search, corners) for corners in strangers]
        close = [one for one in found if quads.width(one.corners) >= HELD_WIDTH * min(search.photo.size)]
        return sorted(close, key=lambda one: -quads.area(one.corners))

    def trace(self, rgb: Pixels, card: str) -> list[Found]:
        """Any sign that a card is still in view, though it be blurred, half hidden or half outside the picture."""
        corners = find_trace(Photo(rgb), self._index, self._pictures_of([card]))
        return [] if corners is None else [Found(corners, card)]

    def name(self, rgb: Pixels, corners: Quad) -> Found:
        """The card in an outline that somebody drew. If it is known, its corners are corrected too."""
        search = self._search(rgb)
        if self._usable.any():
            search.run_within(corners)
        inside = [verdict for verdict in search.found if quads.likeness(verdict.corners, corners) > 0.5]
        if not inside:
            return self._stranger(search, corners)
        found = self._read(max(inside, key=lambda verdict: verdict.strength))
        return found if found.card else Found(corners, candidates=found.candidates)

    def _search(self, rgb: Pixels) -> Search:
        return Search(Photo(rgb), Judge(self._index, self._usable))

    def _pictures_of(self, cards: Collection[str]) -> Floats:
        return np.asarray(self._usable & np.isin(self._cards, list(cards)))

    def _stranger(self, search: Search, corners: Quad) -> Found:
        return Found(corners, candidates=self._candidates(search.judge.closest(search.photo, corners)))

    def _candidates(self, pictures: Iterable[int]) -> tuple[str, ...]:
        cards = dict.fromkeys(self._cards[picture] for picture in pictures)
        return tuple(card for card in cards if card != BACK)[:CANDIDATES]

    def _read_strip(self, strip: Strip) -> Found:
        card = self._cards[strip.ranking[0]] if strip.is_named else None
        return Found(strip.corners, card, strip.is_sure, self._candidates(strip.ranking))

    def _read(self, verdict: Verdict, among: Collection[str] = ()) -> Found:
        card = self._cards[verdict.picture]
        candidates = self._candidates(verdict.ranking)
        if not verdict.is_named or card == BACK:
            return Found(verdict.corners, candidates=candidates)
        alike = {card, *(self._cards[twin] for twin in verdict.twins)}
        if len(expected := alike.intersection(among)) == 1:
            return Found(verdict.corners, expected.pop(), verdict.is_likely, candidates)
        return Found(verdict.corners, card, verdict.is_sure and len(alike) == 1, candidates)

"""The covered cards of a fanned hand, of which only a strip shows.

The hand is peeled from the top. Each card that is found tells which part of the next is hidden, and that one is then
aligned and judged by the rest alone.
"""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from collection.recognition import quads
from collection.recognition.faces import FACE
from collection.recognition.quads import Floats, Quad
from collection.recognition.search import Search
from collection.recognition.strips import Strip, StripJudge, showing
from collection.recognition.votes import Guess, Votes, guesses

SHOWING = (0.15, 0.6)  # the share of a card that makes a strip
SAME_SIZE = 1.3
OPEN = 0.55  # A card that fits as well as this, all over, lies under no other.
MAX_GUESSES = 60
GUESSES_A_CARD = 10
GUESSES_PAST_A_GAP = 3
MAX_CARDS = 30


def peel(search: Search) -> list[Strip]:
    """The cards under those that the search is sure of. Doubtful readings of the same cards are taken from it."""
    lying_open = [verdict for verdict in search.found if verdict.is_sure or verdict.whole >= OPEN]
    # The top card may be one that is not known.
    lying_open = lying_open or sorted(search.found, key=lambda verdict: verdict.whole)[-1:]
    covers = [verdict.corners for verdict in lying_open]
    judge, strips = StripJudge(search.photo, search.judge), list[Strip]()
    while covers and len(strips) < MAX_CARDS:
        nearby = _guesses_beside(search, covers)
        strip = _next_strip(judge, nearby, covers)
        found = [strip] if strip else []
        if strip is None or not strip.is_named:
            found = _past_a_gap(judge, nearby, covers, strip) or found
        if not found:
            break
        strips += found
        covers += [one.corners for one in found]
    if not any(strip.is_named for strip in strips):
        return []
    search.found = [one for one in search.found if one in lying_open or not _is_among(one.corners, strips)]
    return strips


def _is_among(corners: Quad, strips: Sequence[Strip]) -> bool:
    return any(quads.likeness(corners, strip.corners) > 0.6 for strip in strips)


def _next_strip(judge: StripJudge, nearby: list[Guess], covers: list[Quad]) -> Strip | None:
    best = None
    for guess in islice((guess for guess in nearby if _is_a_strip(guess.corners, covers)), GUESSES_A_CARD):
        strip = judge.examine(guess.corners, guess.picture, covers)
        if strip and strip.is_card and _is_a_strip(strip.corners, covers):
            if strip.is_sure:
                return strip
            if best is None or strip.strength > best.strength:
                best = strip
    return best


def _past_a_gap(judge: StripJudge, nearby: list[Guess], covers: list[Quad], doubtful: Strip | None) -> list[Strip]:
    """A card that is unknown or lost in glare, and the sure one under it. The first lies halfway to the second."""
    for guess in [guess for guess in nearby if not guess.is_weak][:GUESSES_PAST_A_GAP]:
        missed = (guess.corners + max(covers, key=partial(quads.shared_area, guess.corners))) / 2
        if quads.is_card_shaped(missed) and _is_a_strip(missed, covers):
            strip = judge.examine(guess.corners, guess.picture, [*covers, missed])
            if strip and strip.is_sure:
                is_it = doubtful and quads.likeness(doubtful.corners, missed) > 0.75
                return [doubtful if doubtful and is_it else judge.weigh(missed, guess.picture, covers), strip]
    return []


def _guesses_beside(search: Search, covers: list[Quad]) -> list[Guess]:
    votes = Votes(*map(np.concatenate, zip(*search.votes, strict=True)))
    # A card that is mostly hidden has its middle under a cover, or just beside one.
    votes = votes.only(~_inside(votes.in_photo, covers, 1) & _inside(votes.centres, covers, 1.6))
    first = list(islice(guesses(votes, lambda _: False), MAX_GUESSES))
    # Two copies side by side lie so close that their votes made one guess. The other is in the votes that it left.
    left = np.isin(votes.picture, [guess.picture for guess in first[:GUESSES_A_CARD]])
    on_card = np.column_stack([votes.on_card.real, votes.on_card.imag])
    for guess in first:
        places = quads.project(on_card, quads.view_of(guess.corners, FACE))
        is_explained = np.abs(places @ (1, 1j) - votes.in_photo) < 0.08 * quads.width(guess.corners)
        left &= ~(is_explained & (votes.picture == guess.picture))
    second = islice(guesses(votes.only(left), lambda _: False), GUESSES_A_CARD)
    return sorted([*first[:GUESSES_A_CARD], *second, *first[GUESSES_A_CARD:]], key=lambda guess: guess.is_weak)


def _is_a_strip(corners: Quad, covers: Sequence[Quad]) -> bool:
    cover = max(covers, key=partial(quads.shared_area, corners))
    is_as_large = 1 / SAME_SIZE < quads.width(corners) / quads.width(cover) < SAME_SIZE
    return is_as_large and SHOWING[0] < showing(corners, covers).mean() < SHOWING[1]


def _inside(points: Floats, places: Sequence[Quad], enlarged: float) -> Floats:
    inside = np.zeros(len(points), bool)
    for place in places:
        ring = place[:, 0] + 1j * place[:, 1]
        ring = ring.mean() + enlarged * (ring - ring.mean())
        inside |= (((points[:, None] - ring) * np.conj(np.roll(ring, -1) - ring)).imag >= 0).all(axis=1)
    return inside

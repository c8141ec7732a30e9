"""Searching a photo for the cards that the index resembles: a quick look at all of it, then close looks at the rest."""

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.features import Features, find_features
from collection.recognition.judge import Judge, Verdict
from collection.recognition.photo import Photo
from collection.recognition.quads import Floats, Pixels, Quad
from collection.recognition.room import room_for_cards
from collection.recognition.votes import Votes, cast_votes, guesses

# The photo's long side, in pixels, at each look:
FIRST_LOOK = 520
BLIND_LOOK = 950  # when the first look found nothing to tell the cards' size by
CLOSEST_LOOK = 1500
GOOD_WIDTH = 105  # of a card, for its keypoints to be those of the index
PIXELS_PER_KEYPOINT = 80
PATIENCE = 30  # fruitless guesses in a row
HASTY_PATIENCE = 8
TRIES_PER_PLACE = 4
SAME_PLACE = 0.55
MAX_HIDDEN = 0.65


class Search:
    def __init__(self, photo: Photo, judge: Judge) -> None:
        self.photo, self.judge = photo, judge
        self.found: list[Verdict] = []
        self.votes: list[Votes] = []
        self._tried: list[Quad] = []

    def run(self) -> None:
        longest = max(self.photo.size)
        scale = FIRST_LOOK / longest
        self._follow(_keypoints(self.photo.grey(scale)).enlarged(1 / scale))
        while True:
            width = self.card_width()
            closer = min(GOOD_WIDTH / width, CLOSEST_LOOK / longest) if width else BLIND_LOOK / longest
            if min(closer, 2) < 1.25 * scale:
                return
            scale = min(closer, 2)
            settled = [verdict.corners for verdict in self.found if verdict.is_sure]
            self._look_closer(scale, room_for_cards(self.photo, settled, width))

    def glance(self, expected: Floats) -> None:
        """The first look alone, for the `expected` pictures before all others. Whatever is found is judged by all."""
        scale = FIRST_LOOK / max(self.photo.size)
        features = _keypoints(self.photo.grey(scale)).enlarged(1 / scale)
        if expected.any():
            self._follow(features, expected, HASTY_PATIENCE)
        if not any(verdict.is_sure for verdict in self.found):
            self._follow(features, patience=HASTY_PATIENCE)

    def run_within(self, outline: Quad) -> None:
        """Look only at a place where somebody says there is a card."""
        self.try_outline(outline)
        if not any(verdict.is_sure for verdict in self.found):
            scale = min(GOOD_WIDTH / max(quads.width(outline), 1), 2)
            room = np.zeros_like(self.photo.grey(scale))
            cv2.fillConvexPoly(room, np.rint(quads.rescaled(outline, scale)).astype(np.int32), (1,))
            self._look_closer(scale, room)

    def allow_for_overlaps(self) -> None:
        """Weigh each doubtful card again without the parts that others may hide, as in a hand that is fanned out."""
        for number, verdict in enumerate(self.found):
            others = [other.corners for other in self.found if other is not verdict]
            covers: list[Quad] = []
            for other in others:
                if verdict.is_sure or not 0.1 < quads.overlap(verdict.corners, other) < MAX_HIDDEN:
                    continue
                # Of two cards, only the lower one fits better without the part that they share.
                again = self.judge.weigh(self.photo, verdict.corners, verdict.picture, [*covers, other])
                if again.picture == verdict.picture and again.strength > verdict.strength + 0.1:
                    self.found[number] = verdict = again
                    covers.append(other)

    def try_outline(self, outline: Quad) -> bool:
        return self.consider(*self.judge.first_impression(self.photo, outline))

    def card_width(self) -> float | None:
        return float(np.median([quads.width(verdict.corners) for verdict in self.found])) if self.found else None

    def consider(self, corners: Quad, picture: int) -> bool:
        """Examine a place, and keep it if it is a card that fits better than any found there. True if that is news."""
        verdict = self.judge.examine(self.photo, corners, picture)
        if verdict is None or not verdict.is_card or self.photo.shown(verdict.corners) < 0.6:
            return False
        rivals = [other for other in self.found if _compete(verdict, other)]
        if any(other.strength >= verdict.strength for other in rivals):
            return False
        self.found = [other for other in self.found if other not in rivals] + [verdict]
        return not rivals or (verdict.is_named and not any(other.is_named for other in rivals))

    def _look_closer(self, scale: float, room: Pixels) -> None:
        if not room.any():
            return
        grey = self.photo.grey(scale)
        room = cv2.resize(room, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
        parts = []
        for contour in cv2.findContours(room, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            where = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, (1,), -1, offset=(-x, -y))
            box = np.s_[y : y + height, x : x + width]
            parts.append(_keypoints(grey[box], cv2.bitwise_and(where, room[box])))
            parts[-1].points[:, :2] += (x, y)
        self._follow(Features(*map(np.concatenate, zip(*parts, strict=True))).enlarged(1 / scale))

    def _follow(self, features: Features, pictures: Floats | None = None, patience: int = PATIENCE) -> None:
        misses = 0
        votes = cast_votes(self.judge.index, self.judge.usable if pictures is None else pictures, features)
        self.votes.append(votes)
        for guess in guesses(votes, self._is_taken):
            if (
                guess.is_weak
                and sum(quads.likeness(guess.corners, old) > 0.75 for old in self._tried) >= TRIES_PER_PLACE
            ):
                continue
            self._tried.append(guess.corners)
            misses = 0 if self.consider(guess.corners, guess.picture) else misses + 1
            if misses > patience:
                return

    def _is_taken(self, centre: complex) -> bool:
        point = (centre.real, centre.imag)
        return any(one.is_sure and cv2.pointPolygonTest(one.corners, point, False) > 0 for one in self.found)


def _keypoints(grey: Pixels, where: Pixels | None = None) -> Features:
    pixels = grey.size if where is None else cv2.countNonZero(where)
    return find_features(grey, pixels // PIXELS_PER_KEYPOINT + 200, where)


def _compete(one: Verdict, other: Verdict) -> bool:
    """Whether these are two readings of one card. Two different named cards may lie one upon the other."""
    if one.is_named and other.is_named and one.picture not in other.ranking[:3]:
        return quads.overlap(one.corners, other.corners) > 0.8
    return quads.overlap(one.corners, other.corners) > SAME_PLACE

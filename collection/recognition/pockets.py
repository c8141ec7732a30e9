"""Cards in rows and columns, as in a binder or on a scanner, found by the straight seams between them."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from collection.recognition import quads
from collection.recognition.photo import Photo
from collection.recognition.printing import is_printed
from collection.recognition.quads import Floats, Quad

SIZE = (60, 84)  # of one card while its seams are sought
SLACK = 6
STEPS = ((1.07, 0), (-1.07, 0), (0, 1.06), (0, -1.06))  # to the next pocket, in cards
CLEAR_SEAM = 0.8  # the share of its length that shows


def pockets_of(photo: Photo, page: Quad) -> list[Quad]:
    """The cards of a nine-pocket page, which has the shape of one card. Empty if it shows no such seams."""
    size = (3 * SIZE[0], 3 * SIZE[1])
    for seams, length in zip(_seams(photo, page, size), SIZE, strict=True):
        if min(seams[third - SLACK : third + SLACK].max() for third in (length, 2 * length)) < CLEAR_SEAM - 0.15:
            return []
    view = quads.view_of(page, size)
    cells = [quads.project(quads.rectangle(SIZE) + np.multiply(SIZE, cell), view) for cell in np.ndindex(3, 3)]
    cards = [cell for cell in cells if is_printed(photo, cell)]
    return cards if len(cards) >= 4 else []


def neighbours(photo: Photo, card: Quad, taken: Sequence[Quad]) -> Iterator[Quad]:
    """The cards that lie square beside this one, where none is known yet."""
    view = quads.view_of(card, SIZE)
    for step in STEPS:
        guess = quads.project(quads.rectangle(SIZE) + np.multiply(SIZE, step), view)
        is_free = quads.is_card_shaped(guess) and all(quads.overlap(guess, other) < 0.2 for other in taken)
        if is_free and photo.shown(guess) > 0.9:
            snapped = _snap(photo, guess)
            if snapped is not None and is_printed(photo, snapped):
                yield snapped


def _snap(photo: Photo, guess: Quad) -> Quad | None:
    """Slide a guess until all four of its sides lie on seams."""
    margin = SLACK + 2
    size = (SIZE[0] + 2 * margin, SIZE[1] + 2 * margin)
    around = quads.project(quads.rectangle(size) - margin, quads.view_of(guess, SIZE))
    shift = []
    for seams, length in zip(_seams(photo, around, size, margin), SIZE, strict=True):
        starts = np.arange(margin - SLACK, margin + SLACK + 1)
        both = np.minimum(seams[starts], seams[starts + length])
        if both.max() < CLEAR_SEAM:
            return None
        shift.append(np.median(starts[both >= both.max() - 0.03]))
    return quads.project(quads.rectangle(SIZE) + shift, quads.view_of(around, size))


def _seams(photo: Photo, quad: Quad, size: tuple[int, int], margin: int = 1) -> Iterator[Floats]:
    """For each column of the straightened quad, the share of it that lies along an edge; then the same for rows."""
    logs = np.log(photo.face(quad, size, in_colour=True).astype(np.float32) + 30)
    for values in (logs, logs.transpose(1, 0, 2)):
        steps = np.abs(np.diff(values, axis=1, prepend=values[:, :1])).max(axis=2)
        edges = cv2.dilate(np.ascontiguousarray(steps > 0.1, np.uint8), np.ones((1, 3), np.uint8))
        yield edges[margin:-margin].mean(axis=0)

"""Everything that recognition knows about the cards, as a few arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collection.recognition.faces import FACE, GLANCE_LENGTH, glance, shrunk
from collection.recognition.features import DESCRIPTOR_LENGTH, find_features
from collection.recognition.quads import Floats, Pixels
from collection.recognition.vocabulary import Vocabulary, learn_vocabulary

FEATURES_PER_CARD = 350
KEYPOINT_FACE = (115, 161)
Progress = Callable[[int, int], None]


class Reference(NamedTuple):
    """A picture of a card. Its key changes whenever the picture does; `read` gives it in grey, or None."""

    key: str
    read: Callable[[], Pixels | None]


@dataclass(frozen=True)
class Index:
    # A row for each picture:
    keys: Floats
    faces: Pixels
    glances: Floats
    # A row for each keypoint, sorted by cell:
    pictures: Floats
    points: Floats
    codes: Floats
    cells: Floats
    # The vocabulary:
    mean: Floats
    axes: Floats
    centres: Floats

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.mean, self.axes, self.centres)


def build_index(references: Sequence[Reference], old: Index | None = None, progress: Progress | None = None) -> Index:
    """An index of exactly these pictures. Those in `old` are not read again, unless most are new."""
    wanted = {reference.key: reference for reference in references}
    kept = np.isin(old.keys, list(wanted)) if old else np.zeros(0, bool)
    # A vocabulary learnt from a few cards would sort many cards badly.
    if old is None or 2 * kept.sum() <= len(wanted):
        return _index_of(list(wanted.values()), None, progress)
    held = set(old.keys.tolist())
    new = _index_of([reference for key, reference in wanted.items() if key not in held], old.vocabulary, progress)
    staying = kept[old.pictures]
    cells = np.concatenate([old.cells[staying], new.cells])
    order = np.argsort(cells, kind="stable")
    renumbered = (np.cumsum(kept) - 1)[old.pictures[staying]]
    return Index(
        np.concatenate([old.keys[kept], new.keys]),
        np.concatenate([old.faces[kept], new.faces]),
        np.concatenate([old.glances[kept], new.glances]),
        np.concatenate([renumbered, new.pictures + kept.sum()]).astype(np.int32)[order],
        np.concatenate([old.points[staying], new.points])[order],
        np.concatenate([old.codes[staying], new.codes])[order],
        cells[order],
        *old.vocabulary,
    )


def _index_of(references: Sequence[Reference], vocabulary: Vocabulary | None, progress: Progress | None) -> Index:
    faces = np.zeros((len(references), FACE[1], FACE[0]), np.uint8)
    glances = np.zeros((len(references), GLANCE_LENGTH), np.float32)
    points, descriptors = [np.zeros((0, 4), np.float32)], [np.zeros((0, DESCRIPTOR_LENGTH), np.uint8)]
    for number, reference in enumerate(references):
        # An unreadable picture stays in as a blank, which matches nothing and is not tried again.
        if (grey := reference.read()) is not None:
            faces[number] = shrunk(grey, FACE)
        glances[number] = glance(faces[number])
        features = find_features(shrunk(faces[number], KEYPOINT_FACE), FEATURES_PER_CARD)
        points.append(features.enlarged(FACE[0] / KEYPOINT_FACE[0]).points)
        descriptors.append(features.descriptors)
        if progress:
            progress(number + 1, len(references))
    vocabulary = vocabulary or learn_vocabulary(np.concatenate(descriptors))
    codes = np.concatenate([vocabulary.encode(part) for part in descriptors])
    cells = vocabulary.cells(codes).astype(np.int32)
    order = np.argsort(cells, kind="stable")
    return Index(
        np.array([reference.key for reference in references], str),
        faces,
        glances,
        np.repeat(np.arange(len(references), dtype=np.int32), [len(part) for part in points[1:]])[order],
        np.concatenate(points)[order],
        codes[order],
        cells[order],
        *vocabulary,
    )

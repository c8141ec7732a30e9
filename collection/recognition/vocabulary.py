"""Nearest neighbours among keypoint descriptors, by sorting them into cells of similar ones.

Unlike a tree, the cells are plain arrays: they load from disk at once, and take more cards without being rebuilt.
"""

from typing import NamedTuple

import numpy as np

from collection.recognition.features import DESCRIPTOR_LENGTH
from collection.recognition.quads import Floats

CODE_LENGTH = 48
CELL_SIZE = 400
CELLS_SEARCHED = 3
FAR = np.float32(1e9)


class Vocabulary(NamedTuple):
    mean: Floats
    axes: Floats  # the principal components that shorten a descriptor to a code
    centres: Floats

    def encode(self, descriptors: Floats) -> Floats:
        codes = (descriptors.astype(np.float32) - self.mean) @ self.axes
        return np.clip(np.rint(codes / 2), -127, 127).astype(np.int8)

    def cells(self, codes: Floats) -> Floats:
        return np.concatenate([_distances(part, self.centres).argmin(axis=1) for part in _parts(codes)])


def learn_vocabulary(descriptors: Floats) -> Vocabulary:
    """Principal components, then k-means, on a sample."""
    if len(descriptors) < 2:
        descriptors = np.eye(DESCRIPTOR_LENGTH, dtype=np.uint8)
    rng = np.random.default_rng(0)
    count = len(descriptors) // CELL_SIZE + 1
    sample = descriptors[rng.permutation(len(descriptors))[: max(60 * count, 5000)]].astype(np.float32)
    axes = np.linalg.eigh(np.cov(sample.T))[1][:, -CODE_LENGTH:].astype(np.float32)
    vocabulary = Vocabulary(sample.mean(axis=0), axes, np.zeros((count, CODE_LENGTH), np.float32))
    codes = vocabulary.encode(sample).astype(np.float32)
    vocabulary.centres[:] = codes[:count]
    for _ in range(8):
        cells = vocabulary.cells(codes)
        members = np.bincount(cells, minlength=count)
        sums = np.column_stack([np.bincount(cells, column, count) for column in codes.T])
        vocabulary.centres[members > 0] = sums[members > 0] / members[members > 0, None]
    return vocabulary


def nearest(
    vocabulary: Vocabulary, codes: Floats, starts: Floats, usable: Floats, descriptors: Floats, count: int
) -> tuple[Floats, Floats]:
    """For each descriptor, the rows of its `count` nearest usable codes and their squared distances, nearest first.

    `codes` is sorted by cell, and `starts` gives each cell's first row. A neighbour that is lacking is FAR away.
    """
    queries = vocabulary.encode(descriptors).astype(np.float32)
    searched = min(CELLS_SEARCHED, len(vocabulary.centres))
    cells = _smallest(_distances(queries, vocabulary.centres), searched)[0].ravel()
    rows = np.zeros((len(cells), count), np.intp)
    distances = np.full((len(cells), count), FAR)
    order = np.argsort(cells)
    bounds = np.searchsorted(cells[order], np.arange(len(starts)))
    for cell in np.flatnonzero((np.diff(bounds) > 0) & (np.diff(starts) > 0)):
        asking, inside = order[bounds[cell] : bounds[cell + 1]], slice(starts[cell], starts[cell + 1])
        apart = _distances(queries[asking // searched], codes[inside].astype(np.float32))
        apart[:, ~usable[inside]] = FAR
        columns, distances[asking] = _smallest(apart, count)
        rows[asking] = columns + starts[cell]
    best, distances = _smallest(distances.reshape(len(queries), searched * count), count)
    rows = np.take_along_axis(rows.reshape(len(queries), searched * count), best, axis=1)
    return rows, distances + (queries**2).sum(axis=1, keepdims=True)


def _distances(queries: Floats, others: Floats) -> Floats:
    """Squared distances, less each query's own squared length, which does not change their order."""
    apart: Floats = (-2 * queries.astype(np.float32)) @ others.T
    apart += np.einsum("ij,ij->i", others, others)
    return apart


def _smallest(values: Floats, count: int) -> tuple[Floats, Floats]:
    """Each row's smallest values and their columns, spoiling `values`. For so few, this beats a partition."""
    rows = np.arange(len(values))
    columns, smallest = np.empty((len(values), count), np.intp), np.empty((len(values), count), np.float32)
    for rank in range(count):
        columns[:, rank] = column = values.argmin(axis=1)
        smallest[:, rank] = values[rows, column]
        values[rows, column] = FAR
    return columns, smallest


def _parts(rows: Floats) -> list[Floats]:
    return np.array_split(rows, len(rows) // 4096 + 1)

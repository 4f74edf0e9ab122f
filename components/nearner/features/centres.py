"""The nearest of a clustering's centres, which is the dearest thing to learn of a new word.

A product of matrices would do, but for so few dimensions BLAS is slower, and it starts threads.
"""

from __future__ import annotations

import numpy as np

from nearner.crf.compiling import inner_kernel
from nearner.crf.simd import IMPOSSIBLE, LANES, aligned_zeros, lane_max, load, maximum, store

#: How many centres, and how many words, are compared at once.
_CENTRES, _WORDS = 2 * LANES, 4


@inner_kernel
def _closeness(vectors: np.ndarray, first: int, table: np.ndarray, out: np.ndarray) -> None:
    """out[w, c] = vectors[first + w] . centre[c] - |centre[c]|^2 / 2"""
    last, size = len(vectors) - 1, vectors.shape[1]
    a, b = vectors[first], vectors[min(first + 1, last)]
    c, d = vectors[min(first + 2, last)], vectors[min(first + 3, last)]
    for block in range(out.shape[1] // _CENTRES):
        top = block * (size + 1)
        a0 = b0 = c0 = d0 = load(table, top + size, 0)
        a1 = b1 = c1 = d1 = load(table, top + size, LANES)
        for k in range(size):
            low, high = load(table, top + k, 0), load(table, top + k, LANES)
            a0, a1, b0, b1 = a0 + a[k] * low, a1 + a[k] * high, b0 + b[k] * low, b1 + b[k] * high
            c0, c1, d0, d1 = c0 + c[k] * low, c1 + c[k] * high, d0 + d[k] * low, d1 + d[k] * high
        for word, low, high in ((0, a0, a1), (1, b0, b1), (2, c0, c1), (3, d0, d1)):
            store(out, word, block * _CENTRES, low)
            store(out, word, block * _CENTRES + LANES, high)


@inner_kernel
def _nearest(vectors: np.ndarray, table: np.ndarray, room: np.ndarray, out: np.ndarray) -> None:
    for word in range(len(vectors)):
        row = word % _WORDS
        if row == 0:
            _closeness(vectors, word, table, room)
        highest = load(room, row, 0)
        for centre in range(LANES, room.shape[1], LANES):
            highest = maximum(highest, load(room, row, centre))
        best, centre = lane_max(highest), 0
        while lane_max(load(room, row, centre)) < best:
            centre += LANES
        while room[row, centre] < best:
            centre += 1
        out[word] = centre


class Centres:
    def __init__(self, centres: np.ndarray) -> None:
        """From (clusters, D). Each block of the table has D rows, and one of -|centre|^2 / 2."""
        count, size = centres.shape
        rows = np.zeros((-(-count // _CENTRES) * _CENTRES, size + 1), np.float32)
        rows[:count, :size] = centres
        rows[:, size] = np.square(rows).sum(axis=1) / -2
        rows[count:, size] = IMPOSSIBLE
        blocks = rows.reshape(-1, _CENTRES, size + 1).transpose(0, 2, 1).reshape(-1, _CENTRES)
        self._table, self._width = aligned_zeros(len(blocks), _CENTRES), len(rows)
        self._table[:] = blocks

    def nearest(self, vectors: np.ndarray) -> np.ndarray:
        """(words,) int32 from (words, D) float32. Of centres equally near, it is the first."""
        found = np.empty(len(vectors), np.int32)
        _nearest(vectors, self._table, aligned_zeros(_WORDS, self._width), found)
        return found

"""The search for words that spell a term's wording, in any order and with others between them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numba import njit

from nearner.crf.compiling import inner_kernel, kernel
from nearner.crf.keys import first_place
from nearner.phenotypes.grammar import CLASSES
from nearner.phenotypes.index import TermIndex

#: The most words from a term's first to its last, and the most of them that are not its own.
_WINDOW, _SKIPPED = 22, 12
#: The most nouns and adjectives in a row that it may skip.
_RUN = 3
_BEFORE, _AFTER = 3, 3
_SHAPE = _BEFORE + _WINDOW + _AFTER + 2
_EDGE, _VERB, _BAR = ord(CLASSES["edge"]), ord(CLASSES["verb"]), ord("|")
_IS_CONTENT = np.isin(np.arange(128), list(b"nasfqij"))
_CAPITAL = ord("a") - ord("A")
#: The search from one word gives up after so many steps, which no ordinary text needs.
_STEPS = 400
#: The most words of a phrase that may stand for others. A lone word may not.
_MOST_STAND_INS = 2

# The columns of a candidate: its first word; the word after its last; a bit for each word that
# it uses; how many of those stand for another; and the first row of its key among the wordings.
_START, _END, _USED, _STAND_INS, _ROW = range(5)
# A candidate in the making has instead how many words it has skipped.
_SKIPS = _ROW


class _Readings(NamedTuple):
    #: (words + 1,) where each word's readings start in the other arrays.
    firsts: np.ndarray
    keys: np.ndarray
    words: np.ndarray
    #: Whether it is that of another word, which this one may stand for.
    stands_in: np.ndarray


@inner_kernel
def _write_shape(
    shape: np.ndarray, classes: np.ndarray, row: np.ndarray, low: int, high: int
) -> None:
    length = 0
    for word in range(row[_START] - _BEFORE, row[_END] + _AFTER):
        if word == row[_START] or word == row[_END]:
            shape[length] = _BAR
            length += 1
        shape[length] = classes[word] if low <= word < high else _EDGE
        if row[_START] <= word < row[_END] and row[_USED] >> (word - row[_START]) & 1:
            shape[length] -= _CAPITAL
        length += 1


@njit(inline="always")
def _has(bits: np.ndarray, key: np.uint64) -> bool:
    place = key & np.uint64(8 * len(bits) - 1)
    return bits[place >> np.uint64(3)] >> (place & np.uint64(7)) & 1 != 0


@kernel
def _telling(readings: np.ndarray, types: np.ndarray, parts: np.ndarray) -> _Readings:
    """Of the words' readings, just those that are in some wording."""
    is_telling = np.zeros(readings.shape, np.bool_)
    for kind, reading in np.ndindex(readings.shape):
        is_telling[kind, reading] = readings[kind, reading] and _has(parts, readings[kind, reading])
    room, count = len(types) * readings.shape[1] + 1, 0
    found = _Readings(
        np.empty(len(types) + 1, np.int32),
        np.empty(room, np.uint64),
        np.empty(room, np.int32),
        np.empty(room, np.bool_),
    )
    for word, kind in enumerate(types):
        found.firsts[word] = count
        for reading in range(readings.shape[1]):
            found.keys[count], found.words[count] = readings[kind, reading], word
            found.stands_in[count] = reading > 0
            count += is_telling[kind, reading]
    found.firsts[-1] = count
    return found


@kernel
def _limits(classes: np.ndarray) -> np.ndarray:
    """For each place, where a skip from it must end: after a verb, or a long run of nouns."""
    limits, run = np.full(len(classes) + 1, len(classes), np.int32), 0
    for word in range(len(classes) - 1, -1, -1):
        run = run + 1 if _IS_CONTENT[classes[word]] else 0
        if classes[word] == _VERB:
            limits[word] = word + 1
        else:
            limits[word] = word + _RUN + 1 if run > _RUN else limits[word + 1]
    return limits


@njit(inline="always")
def _spell(
    start: int,
    high: int,
    readings: _Readings,
    limits: np.ndarray,
    parts: np.ndarray,
    sums: np.ndarray,
    states: np.ndarray,
) -> int:
    """Breadth first, fill `states` with the ways to go on from one word, and count them."""
    states[0, _END], number, count = start, 0, 1
    while number < count:
        first, used, skips = states[number, _END], states[number, _USED], states[number, _SKIPS]
        end = min(high, start + _WINDOW, limits[first], first + 1 + (_SKIPPED - skips) * (used > 0))
        for reading in range(readings.firsts[first], readings.firsts[end]):
            key, word = sums[number] + readings.keys[reading], readings.words[reading]
            if count < _STEPS and _has(parts, key):
                sums[count], states[count, _START], states[count, _END] = key, start, word + 1
                states[count, _USED] = used | 1 << (word - start)
                states[count, _STAND_INS] = states[number, _STAND_INS] + readings.stands_in[reading]
                states[count, _SKIPS] = skips + word - first
                count += 1
        number += 1
    return count


@inner_kernel
def _search(
    readings: _Readings,
    classes: np.ndarray,
    limits: np.ndarray,
    sentences: np.ndarray,
    tables: tuple[np.ndarray, ...],
    stack: tuple[np.ndarray, ...],
    found: np.ndarray,
    shapes: np.ndarray,
) -> int:
    """Returns the number of candidates, even if there is no room for all."""
    (keys, wholes, parts), (sums, states), total = tables, stack, 0
    for sentence in range(len(sentences) - 1):
        low, high = sentences[sentence], sentences[sentence + 1]
        for start in range(low, high):
            for number in range(1, _spell(start, high, readings, limits, parts, sums, states)):
                most = _MOST_STAND_INS if states[number, _USED] > 1 else 0
                row = first_place(keys, sums[number]) if _has(wholes, sums[number]) else -1
                if row < 0 or states[number, _STAND_INS] > most:
                    continue
                if total < len(found):
                    for column in range(_ROW):
                        found[total, column] = states[number, column]
                    found[total, _ROW] = row
                    _write_shape(shapes[total], classes, found[total], low, high)
                total += 1
    return total


def candidates(
    readings: np.ndarray,
    types: np.ndarray,
    classes: np.ndarray,
    sentences: np.ndarray,
    index: TermIndex,
) -> tuple[np.ndarray, list[bytes]]:
    """A row for each candidate, in the order of their starts, and each one's shape.

    `readings` (types, n) has the keys of each word type's readings, then zeros. `types` has each
    word's row there, `classes` its letter, and `sentences` where each starts.
    """
    words = _telling(readings, types, index.parts), classes, _limits(classes), sentences
    tables = index.keys, index.wholes, index.parts
    stack = np.zeros(_STEPS, np.uint64), np.zeros((_STEPS, 5), np.int64)
    room = len(classes) // 8
    while True:
        found, shapes = np.empty((room, 5), np.int64), np.zeros((room, _SHAPE), np.uint8)
        count = _search(*words, tables, stack, found, shapes)
        if count <= room:
            return found[:count], shapes[:count].view(f"S{_SHAPE}").ravel().tolist()
        room = count

"""The search for words that spell a term's wording, in any order and with others between them."""

from __future__ import annotations

import numpy as np
from numba import njit

from nearner.crf.compiling import inner_kernel
from nearner.crf.keys import first_place
from nearner.phenotypes.grammar import CLASSES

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
def _is_part(parts: np.ndarray, key: np.uint64) -> bool:
    place = key & np.uint64(8 * len(parts) - 1)
    return parts[place >> np.uint64(3)] >> (place & np.uint64(7)) & 1 != 0


@njit(inline="always")
def _extend(
    readings: np.ndarray,
    classes: np.ndarray,
    parts: np.ndarray,
    sums: np.ndarray,
    states: np.ndarray,
    number: int,
    count: int,
    high: int,
) -> int:
    """Add to the `count` states each that has one more word than state `number`."""
    start, first, used = states[number, _START], states[number, _END], states[number, _USED]
    reach, run = _SKIPPED - states[number, _SKIPS] if used else 0, 0
    for word in range(first, min(high, start + _WINDOW, first + reach + 1)):
        for reading in range(readings.shape[1]):
            if not readings[word, reading] or count == _STEPS:
                break
            key = sums[number] + readings[word, reading]
            if _is_part(parts, key):
                sums[count], states[count, _START], states[count, _END] = key, start, word + 1
                states[count, _USED] = used | 1 << (word - start)
                states[count, _STAND_INS] = states[number, _STAND_INS] + (reading > 0)
                states[count, _SKIPS] = states[number, _SKIPS] + word - first
                count += 1
        run = run + 1 if _IS_CONTENT[classes[word]] else 0
        if classes[word] == _VERB or run > _RUN:
            break
    return count


@inner_kernel
def _search(
    readings: np.ndarray,
    classes: np.ndarray,
    sentences: np.ndarray,
    keys: np.ndarray,
    parts: np.ndarray,
    sums: np.ndarray,
    states: np.ndarray,
    found: np.ndarray,
    shapes: np.ndarray,
) -> int:
    """Breadth first from each word. Returns the number of candidates, even if there is no room."""
    total = 0
    for sentence in range(len(sentences) - 1):
        low, high = sentences[sentence], sentences[sentence + 1]
        for start in range(low, high):
            states[0, _START] = states[0, _END] = start
            number, count = 0, 1
            while number < count:
                count = _extend(readings, classes, parts, sums, states, number, count, high)
                number += 1
            for number in range(1, count):
                row, stand_ins = first_place(keys, sums[number]), states[number, _STAND_INS]
                if row < 0 or stand_ins > (_MOST_STAND_INS if states[number, _USED] > 1 else 0):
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
    classes: np.ndarray,
    sentences: np.ndarray,
    keys: np.ndarray,
    parts: np.ndarray,
) -> tuple[np.ndarray, list[bytes]]:
    """A row for each candidate, in the order of their starts, and each one's shape.

    `readings` (words, n) has the keys of each word's readings, then zeros. `classes` has each
    word's letter, and `sentences` where each starts. `keys` and `parts` are a `TermIndex`'s.
    """
    stack = np.zeros(_STEPS, np.uint64), np.zeros((_STEPS, 5), np.int64)
    room = len(classes) // 8
    while True:
        found, shapes = np.empty((room, 5), np.int64), np.zeros((room, _SHAPE), np.uint8)
        count = _search(readings, classes, sentences, keys, parts, *stack, found, shapes)
        if count <= room:
            return found[:count], shapes[:count].view(f"S{_SHAPE}").ravel().tolist()
        room = count

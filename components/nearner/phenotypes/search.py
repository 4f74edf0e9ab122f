"""The search for words that spell a term's wording, in any order and with others between them."""

from __future__ import annotations

import numpy as np

from nearner.crf.compiling import inner_kernel
from nearner.phenotypes.grammar import CLASSES

#: The most words from a term's first to its last, and the most of them that are not its own.
WINDOW, _SKIPPED = 22, 12
_BEFORE, _AFTER = 3, 3
_SHAPE = _BEFORE + WINDOW + _AFTER + 2
_EDGE, _VERB, _BAR = ord(CLASSES["edge"]), ord(CLASSES["verb"]), ord("|")
_CAPITAL = ord("a") - ord("A")
#: The search from one word gives up after so many steps, which no ordinary text needs.
_STEPS = 400

# The columns of a candidate: its first word; the word after its last; a bit for each word that
# it uses; how many of those stand for another; and the first row of its key among the wordings.
START, END, USED, STAND_INS, ROW = range(5)


@inner_kernel
def _write_shape(
    shape: np.ndarray, classes: np.ndarray, row: np.ndarray, low: int, high: int
) -> None:
    length = 0
    for word in range(row[START] - _BEFORE, row[END] + _AFTER):
        if word == row[START] or word == row[END]:
            shape[length] = _BAR
            length += 1
        shape[length] = classes[word] if low <= word < high else _EDGE
        if row[START] <= word < row[END] and row[USED] >> (word - row[START]) & 1:
            shape[length] -= _CAPITAL
        length += 1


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
    """Depth first from each word. Returns the number of candidates, even if there is no room."""
    mask, count = np.uint64(8 * len(parts) - 1), 0
    for sentence in range(len(sentences) - 1):
        low, high = sentences[sentence], sentences[sentence + 1]
        for start in range(low, high):
            sums[0], states[0, 0], states[0, 1], states[0, 2], states[0, 3] = 0, start, 0, 0, 0
            depth, steps = 1, 0
            while depth and steps < _STEPS:
                depth -= 1
                so_far, first, used = sums[depth], states[depth, 0], states[depth, 1]
                stand_ins, skipped = states[depth, 2], states[depth, 3]
                last = min(
                    high, start + WINDOW, first + _SKIPPED - skipped + 1 if used else first + 1
                )
                for word in range(first, last):
                    for reading in range(readings.shape[1]):
                        if not readings[word, reading]:
                            break
                        key = so_far + readings[word, reading]
                        bit = key & mask
                        if (
                            steps == _STEPS
                            or not parts[bit >> np.uint64(3)] >> (bit & np.uint64(7)) & 1
                        ):
                            continue
                        now_used, now_stand_ins = (
                            used | 1 << (word - start),
                            stand_ins + (reading > 0),
                        )
                        sums[depth], states[depth, 0], states[depth, 1] = key, word + 1, now_used
                        states[depth, 2], states[depth, 3] = now_stand_ins, skipped + word - first
                        depth, steps = depth + 1, steps + 1
                        row = np.searchsorted(keys, key)
                        if row < len(keys) and keys[row] == key:
                            if count < len(found):
                                new = found[count]
                                new[START], new[END], new[USED] = start, word + 1, now_used
                                new[STAND_INS], new[ROW] = now_stand_ins, row
                                _write_shape(shapes[count], classes, new, low, high)
                            count += 1
                    if classes[word] == _VERB:
                        break
    return count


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
    stack = np.empty(_STEPS + 1, np.uint64), np.empty((_STEPS + 1, 4), np.int64)
    room = len(classes) // 2
    while True:
        found, shapes = np.empty((room, 5), np.int64), np.zeros((room, _SHAPE), np.uint8)
        count = _search(readings, classes, sentences, keys, parts, *stack, found, shapes)
        if count <= room:
            return found[:count], shapes[:count].view(f"S{_SHAPE}").ravel().tolist()
        room = count

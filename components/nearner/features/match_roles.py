"""Kernels that say of each word how it stands in the gazetteer matches over it.

`matches` has the rows of `Lexicon.find`. A word's role in a match is B, I, L or U, as 0 to 3.
"""

from __future__ import annotations

import numpy as np
from numba import njit

from nearner.crf.compiling import kernel
from nearner.lexicon.index import CATEGORY, END, GAZETTEER, KIND, START
from nearner.lexicon.term import NAME


@njit(inline="always")
def _role(word: int, start: int, end: int) -> int:
    is_last = word == end - 1
    return 3 * is_last if word == start else 1 + is_last


@kernel
def all_roles(matches: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
    """Set values[word, 4 column + role] to 1. `columns` has each gazetteer's, or -1."""
    for n in range(len(matches)):
        start, end, column = matches[n, START], matches[n, END], columns[matches[n, GAZETTEER]]
        for word in range(start, end if column >= 0 else start):
            values[word, 4 * column + _role(word, start, end)] = 1


@kernel
def longest_roles(
    matches: np.ndarray, is_chosen: np.ndarray, name_bonus: int, words: int
) -> tuple[np.ndarray, np.ndarray]:
    """(words,) the length of the longest match in the chosen gazetteers; and (words, gazetteers)
    the highest 1 + role in a match so long, plus `name_bonus` if it is a concept's own name."""
    lengths, roles = np.zeros(words, np.int64), np.zeros((words, len(is_chosen)), np.uint8)
    for is_measured in (False, True):
        for n in range(len(matches)):
            start, end, gazetteer = matches[n, START], matches[n, END], matches[n, GAZETTEER]
            for word in range(start, end if is_chosen[gazetteer] else start):
                if not is_measured:
                    lengths[word] = max(lengths[word], end - start)
                elif lengths[word] == end - start:
                    role = 1 + _role(word, start, end) + name_bonus * (matches[n, KIND] == NAME)
                    roles[word, gazetteer] = max(roles[word, gazetteer], role)
    return lengths, roles


@kernel
def longest_in_outline(lengths: np.ndarray, roles: np.ndarray, names: np.ndarray) -> np.ndarray:
    """(words, 2) from `longest_roles`: the highest role with the sum of its gazetteers' `names`,
    and with the length."""
    values = np.zeros((len(lengths), 2), np.uint64)
    for word in np.flatnonzero(lengths):
        role, total = 0, np.uint64(0)
        for gazetteer in range(len(names)):
            role = max(role, roles[word, gazetteer])
            total += names[gazetteer] * np.uint64(roles[word, gazetteer] > 0)
        values[word, 0] = total + np.uint64(role)
        values[word, 1] = 8 * role + min(lengths[word], 4)
    return values


@kernel
def categories(
    matches: np.ndarray, gazetteer: int, full: np.ndarray, outline: np.ndarray, words: int
) -> np.ndarray:
    """(words, 2) `full` of the category of the gazetteer's longest match, and `outline` + role.

    Of matches equally long, that with the higher `full` counts, and then the later.
    """
    values, best = np.zeros((words, 2), np.uint64), np.zeros((words, 2), np.int32)
    for n in range(len(matches)):
        start, end, category = matches[n, START], matches[n, END], matches[n, CATEGORY]
        for word in range(start, end if matches[n, GAZETTEER] == gazetteer else start):
            standing = (np.int32(end - start), full[category], start)
            if standing > (best[word, 0], values[word, 0], best[word, 1]):
                best[word, 0], values[word, 0], best[word, 1] = standing
                values[word, 1] = outline[category] + np.uint64(_role(word, start, end))
    return values

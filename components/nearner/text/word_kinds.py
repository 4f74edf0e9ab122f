"""Regular expressions over whole words: each word stands in them as one letter for its kind."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np

from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache

#: A longer word is of no kind.
_LONGEST = 60


class WordKinds:
    def __init__(self, kinds: Mapping[str, str]) -> None:
        """`kinds` has the pattern of each ASCII letter's words. A word is of the first that fits.

        No pattern, here or in `find`, may capture more than it is said to.
        """
        # An empty group after each pattern tells which it was, and is quicker than one around it.
        self._pattern = re.compile("|".join(f"(?:{pattern})()" for pattern in kinds.values()))
        self._letters = [0, *map(ord, kinds)]
        #: (words,) uint8: the letter of each of a batch's words, or 0.
        self.codes = WordCache(self._codes, cache_name("kinds", repr(kinds).encode()))

    def _codes(self, words: list[str]) -> np.ndarray:
        return np.array([*map(self._code, words)], np.uint8)

    def _code(self, word: str) -> int:
        match = self._pattern.fullmatch(word) if len(word) <= _LONGEST else None
        return self._letters[match.lastindex or 0] if match else 0

    def find(self, pattern: re.Pattern[str], batch: Batch, needed: str) -> np.ndarray:
        """(n, 3) each match's first word, its end, and which of the pattern's groups it is, from 0.

        Each match must have one of the letters `needed`. None runs over a word of no kind, or from
        one Doc into the next.
        """
        codes = self.codes(batch)
        # For speed, the pattern is shown only the runs of words that may match, one to a line.
        places = np.flatnonzero(codes)
        opens = (np.diff(places, prepend=-2) > 1) | (np.diff(batch.doc_of[places], prepend=-1) > 0)
        is_needed, runs = np.zeros(128), np.cumsum(opens)
        is_needed[list(needed.encode())] = 1
        shown = np.bincount(runs, is_needed[codes[places]])[runs] > 0
        places, opens = places[shown], opens[shown]
        columns = np.arange(len(places)) + np.cumsum(opens)
        line = np.full(len(places) + opens.sum(), ord("\n"), np.uint8)
        words = np.zeros(len(line), int)
        line[columns], words[columns] = codes[places], places
        matches = pattern.finditer(line.tobytes().decode())
        found = np.array([(*m.span(m.lastindex or 0), m.lastindex) for m in matches], int)
        starts, ends, groups = found.reshape(-1, 3).T
        return np.column_stack([words[starts], words[ends - 1] + 1, groups - 1])

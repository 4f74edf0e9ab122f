"""A sentence as the rules see it, and what they answer."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

#: No scope is longer than this many words, which keeps the time linear in a text without stops.
REACH = 80
#: It follows a sentence's words, so that a rule may look a few places beyond either end.
PADDING = [""] * 6

#: The words from a start to an end.
Stretch = tuple[int, int]
#: A flag, and the words in which a mention must start to get it.
Scope = tuple[str, int, int]


class Cue(NamedTuple):
    kind: str
    start: int
    end: int


@dataclass(slots=True)
class Sentence:
    #: In lower case, with PADDING.
    words: list[str]
    #: As they were written.
    written: np.ndarray
    #: Where each mention starts, in order, and where it ends.
    starts: list[int]
    ends: list[int]
    #: The number of its first mention among those of the batch.
    first: int
    #: Whether the document has presented siblings as its patients.
    siblings_are_patients: bool = False

    def is_symbol(self, word: int) -> bool:
        """Whether this word is in capitals and those after it are not, as "NO" the gas is."""
        after = [text for text in self.written[word + 1 : word + 8].tolist() if text.isalpha()]
        return self.written[word].isupper() and not (after and after[0].isupper())

    def starting_in(self, start: int, end: int) -> range:
        """The numbers of the mentions that start in these words."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def around(self, word: int) -> list[int]:
        """The numbers of the mentions that hold this word."""
        return [n for n in self.starting_in(word - REACH, word + 1) if self.ends[n] > word]

    def ending_at(self, end: int) -> list[Stretch]:
        return [(self.starts[n], end) for n in self.around(end - 1) if self.ends[n] == end]


def scopes(flag: str, stretches: list[Stretch]) -> list[Scope]:
    return [(flag, start, end) for start, end in stretches]

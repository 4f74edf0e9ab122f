"""Slips of typing in long words, which clinical notes are full of: "hyptonia", "palperbal"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

#: Among shorter words, too many that are real differ by one letter.
_SHORTEST = 8
_VOWELS = frozenset("aeiouy")


def _is_slip(written: str, word: str) -> bool:
    """A letter left out or added, two swapped, or one vowel for another; but not at either end."""
    at = next(i for i, (a, b) in enumerate(zip(written + " ", word + " ", strict=False)) if a != b)
    if at < 2 or written[-1] != word[-1]:
        return False
    mine, its = written[at:], word[at:]
    is_vowel = mine[:1] in _VOWELS and its[:1] in _VOWELS and mine[1:] == its[1:]
    return is_vowel or mine in (its[1:], its[1::-1] + its[2:]) or mine[1:] == its


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        self._by_ends: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        for word in words:
            if len(word) >= _SHORTEST:
                self._by_ends[word[:2], word[-1], len(word)].append(word)

    def meant(self, written: str) -> str:
        """The one known word that it is a slip for, or else itself."""
        if len(written) < _SHORTEST:
            return written
        found = [
            word
            for length in range(len(written) - 1, len(written) + 2)
            for word in self._by_ends.get((written[:2], written[-1], length), ())
            if word != written and _is_slip(written, word)
        ]
        return found[0] if len(found) == 1 else written

"""Slips of typing in long words, which clinical notes are full of: "hyptonia", "palperbal"."""

from __future__ import annotations

from collections.abc import Iterable

#: Among shorter words, too many that are real differ by one letter.
_SHORTEST = 8
_VOWELS = frozenset("aeiouy")


def _is_slip(written: str, word: str) -> bool:
    """A letter left out or added, two swapped, or one vowel for another; but not at either end."""
    at = 0
    while written[at : at + 1] == word[at : at + 1]:
        at += 1
    if at < 2 or written[-1] != word[-1]:
        return False
    mine, its = written[at:], word[at:]
    is_vowel = mine[:1] in _VOWELS and its[:1] in _VOWELS and mine[1:] == its[1:]
    return is_vowel or mine in (its[1:], its[1::-1] + its[2:]) or mine[1:] == its


def _ends(word: str) -> tuple[str, str]:
    """A slip leaves at least one of these as it was."""
    return f"{word[:4]} {word[-1]}", f"{word[:2]} {word[-3:]}"


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        self._by_ends: dict[str, tuple[str, ...]] = {}
        for word in words:
            for ends in _ends(word) if len(word) >= _SHORTEST else ():
                self._by_ends[ends] = (*self._by_ends.get(ends, ()), word)

    def meant(self, written: str) -> str:
        """The one known word that it is a slip for, or else itself."""
        if len(written) < _SHORTEST:
            return written
        found = {
            word
            for ends in _ends(written)
            for word in self._by_ends.get(ends, ())
            if -1 <= len(word) - len(written) <= 1 and word != written and _is_slip(written, word)
        }
        return found.pop() if len(found) == 1 else written

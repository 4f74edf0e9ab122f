"""Abbreviations and their long forms, after Schwartz and Hearst 2003.

"A simple algorithm for identifying abbreviation definitions in biomedical text", Pacific
Symposium on Biocomputing 8. Here it runs over words, so that spacing plays no part.
"""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Sequence
from itertools import compress, count

BRACKETS = ("(", "[")
_ENDS = frozenset(")];,:")
_LONGEST_SHORT_FORM = 10  # characters

#: Word offsets: the short form's start and end, then the long form's.
Abbreviation = tuple[int, int, int, int]


def _short_form_end(words: Sequence[str], start: int) -> int | None:
    for end in range(start, min(start + 7, len(words))):
        if words[end] in _ENDS:
            short = "".join(words[start:end])
            valid = (
                2 <= len(short) <= _LONGEST_SHORT_FORM
                and short[0].isalnum()
                and any(map(str.isalpha, short))
                and not any(sign in short for sign in "=<>%([")
            )
            return end if valid else None
    return None


def _long_form_start(words: Sequence[str], end: int, short: str) -> int | None:
    """Match the short form's characters from right to left; the first must begin a word."""
    wanted = [character for character in short.lower() if character.isalnum()]
    budget = min(len(wanted) + 5, 2 * len(wanted))
    for start in range(end - 1, max(end - 40, -1), -1):
        word = words[start].lower()
        if word in ".;:([":
            return None
        budget -= word[0].isalnum()
        if budget < 0:
            return None
        place = len(word)
        while len(wanted) > 1 and (found := word.rfind(wanted[-1], 0, place)) >= 0:
            place = found
            wanted.pop()
        if len(wanted) == 1 and place > 0 and word[0] == wanted[0]:
            return start
    return None


def find_definitions(words: Sequence[str], brackets: Iterable[int]) -> list[Abbreviation]:
    """Each "long form (short form)", given the places of the words that are in BRACKETS."""
    found = []
    for bracket in brackets:
        end = _short_form_end(words, bracket + 1)
        if end is None:
            continue
        short = words[bracket + 1 : end]
        start = _long_form_start(words, bracket, "".join(short))
        if start is not None and len("".join(words[start:bracket])) > len("".join(short)):
            found.append((bracket + 1, end, start, bracket))
    return found


def find_occurrences(words: list[str], definitions: Iterable[Abbreviation]) -> list[Abbreviation]:
    """Every use of a defined short form, singular or plural, with its nearest definition before."""
    forms: dict[tuple[str, ...], list[Abbreviation]] = {}
    lengths: dict[str, set[int]] = {}  # Those of the forms that begin with each word.
    for definition in definitions:
        *rest, last = words[definition[0] : definition[1]]
        other = last[:-1] if last.endswith("s") and last[:-1].isupper() else last + "s"
        for form in [(*rest, last), (*rest, other)]:
            forms.setdefault(form, []).append(definition)
            lengths.setdefault(form[0], set()).add(len(form))
    found: list[Abbreviation] = []
    for start in compress(count(), map(lengths.__contains__, words)) if forms else ():
        if found and start < found[-1][1]:
            continue
        for length in sorted(lengths[words[start]], reverse=True):
            form = tuple(words[start : start + length])
            if defined := forms.get(form):
                nearest = defined[max(bisect.bisect_left(defined, (start + 1,)) - 1, 0)]
                found.append((start, start + len(form), *nearest[2:]))
                break
    return found


def find_first_matches(words: list[str], brackets: Iterable[int]) -> list[Abbreviation]:
    """The detector "nearner". Saved pipelines' weights depend on it, so its results must stay."""
    return find_occurrences(words, find_definitions(words, brackets))

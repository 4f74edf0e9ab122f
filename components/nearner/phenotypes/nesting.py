"""Which of the matches that share words are findings, and which are mere pieces of a longer one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from nearner.phenotypes.grammar import Phrase

Ancestors = Callable[[int], Collection[int]]


class Match(NamedTuple):
    start: int
    end: int
    #: A bit for each of its own words, from `start`.
    used: int
    term: int
    cost: int
    #: Whether it is one of the term's names, word for word.
    is_literal: bool
    phrase: Phrase

    def is_part_of(self, other: Match) -> bool:
        """Whether `other` has all its words, and more."""
        if self.start < other.start or self.end > other.end:
            return False
        used = self.used << (self.start - other.start)
        return used != other.used and used & other.used == used


def _overlapping(matches: Sequence[Match]) -> Iterator[list[Match]]:
    group: list[Match] = []
    end = 0
    for match in matches:
        if group and match.start >= end:
            yield group
            group = []
        group.append(match)
        end = max(end, match.end)
    if group:
        yield group


def _stands(match: Match, others: Sequence[Match], ancestors: Ancestors) -> bool:
    """A nested term must be true of the longer one: "pulmonary hypertension" is no hypertension."""
    for other in others:
        if match.is_part_of(other):
            if other.term == match.term:
                if other.is_literal or not match.is_literal:
                    return False
            elif not match.is_literal or match.term not in ancestors(other.term):
                return False
        elif other.term == match.term and other.is_part_of(match):
            if other.is_literal and not match.is_literal:
                return False
    return True


def _is_shared(match: Match, others: Sequence[Match]) -> bool:
    """In "pulmonary edema and hypertension", the last word is a finding without the first."""
    if any(other.start > match.start and other.is_part_of(match) for other in others):
        return False
    return any(other.start == match.start and other.end < match.end for other in others)


def without_fragments(matches: Sequence[Match], ancestors: Ancestors) -> Iterator[Match]:
    """`matches` are in the order of their starts. The same words name only one term."""
    for group in _overlapping(matches):
        if len(group) == 1 and not group[0].phrase.is_later:
            yield group[0]
            continue
        best: dict[tuple[int, int], Match] = {}
        for match in sorted(group, key=lambda one: (one.start, -one.end, one.cost, one.term)):
            best.setdefault((match.start, match.used), match)
        group = [m for m in best.values() if not m.phrase.is_later or _is_shared(m, group)]
        yield from (match for match in group if _stands(match, group, ancestors))

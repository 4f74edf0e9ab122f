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

    def uses(self, word: int) -> bool:
        return word >= self.start and bool(self.used >> (word - self.start) & 1)

    def words_from(self, start: int) -> int:
        return self.used << (self.start - start)

    def is_part_of(self, other: Match) -> bool:
        """Whether `other` has all its words, and more."""
        if self.start < other.start or self.end > other.end:
            return False
        used = self.words_from(other.start)
        return used != other.used and used & other.used == used

    @property
    def plainness(self) -> tuple[bool, bool]:
        return self.is_literal, not self.phrase.skips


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


def _are_siblings(match: Match, other: Match) -> bool:
    """Whether they share their start or their end, and `other` has a word that `match` skips."""
    if match.start != other.start and match.end != other.end:
        return False
    return any(other.uses(word) and not match.uses(word) for word in range(match.start, match.end))


def _fits_list(match: Match, others: Sequence[Match]) -> bool:
    """Whether the words of a match that skips part of a list belong together."""
    for other in others:
        if other.phrase.skips:
            continue
        # "Atrophy of the cerebellum and cerebral cortex" is no cerebellar cortical atrophy.
        is_complete = (
            other.end < match.end and match.uses(other.end - 1) and not match.uses(other.end)
        )
        if is_complete and other.end - other.start > 1:
            return False
        # "Pulmonary edema and hypertension" is no pulmonary hypertension.
        is_apart = other.start > match.start and not match.uses(other.start - 1)
        if is_apart and match.phrase.needs_sibling and other.is_part_of(match):
            if any(one.start == match.start and _are_siblings(match, one) for one in others):
                return False
    return not match.phrase.needs_sibling or any(_are_siblings(match, other) for other in others)


def _gives_way(match: Match, other: Match, ancestors: Ancestors) -> bool:
    if other.term == match.term:  # The plainer stays, or else the longer.
        if other.is_part_of(match):
            return other.plainness > match.plainness
        return match.is_part_of(other) and other.plainness >= match.plainness
    if match.is_part_of(other):
        # A nested term must be true of the longer one: "portal hypertension" is no hypertension.
        is_true = match.is_literal and match.term in ancestors(other.term)
        return not (is_true or other.phrase.is_list or other.phrase.skips > match.phrase.skips)
    # "Large kidney cysts" are no large kidneys.
    return (
        match.phrase.is_open and other.start == match.end - 1 < other.end - 1 and other.is_literal
    )


def without_fragments(matches: Sequence[Match], ancestors: Ancestors) -> Iterator[Match]:
    """`matches` are in the order of their starts. The same words name only one term."""
    for group in _overlapping(matches):
        if len(group) == 1 and not group[0].phrase.needs_sibling:
            yield group[0]
            continue
        best: dict[tuple[int, int], Match] = {}
        for match in sorted(group, key=lambda one: (one.start, -one.end, one.cost, one.term)):
            best.setdefault((match.start, match.used), match)
        group = list(best.values())
        group = [one for one in group if not one.phrase.skips or _fits_list(one, group)]
        for match in group:
            if not any(_gives_way(match, other, ancestors) for other in group):
                yield match

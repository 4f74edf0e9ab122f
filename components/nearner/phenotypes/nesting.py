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
    #: Whether a word of it only stands for the term's, as "cysts" for "abnormal".
    is_vague: bool
    #: False for words that are known to name no term, as "small intestine".
    is_finding: bool
    phrase: Phrase

    def uses(self, word: int) -> bool:
        return word >= self.start and bool(self.used >> (word - self.start) & 1)

    def is_part_of(self, other: Match) -> bool:
        """Whether `other` has all its words, and more."""
        if self.start < other.start or self.end > other.end:
            return False
        used = self.used << (self.start - other.start)
        return used != other.used and used & other.used == used

    @property
    def standing(self) -> tuple[int, ...]:
        return self.is_literal, not self.phrase.skips, self.used.bit_count(), self.start - self.end


def _with_overlapping(matches: Sequence[Match]) -> Iterator[tuple[Match, list[Match]]]:
    """Each match, and the others whose spans overlap its own."""
    overlapping: list[list[Match]] = [[] for _ in matches]
    for number, match in enumerate(matches):
        later = number + 1
        while later < len(matches) and matches[later].start < match.end:
            overlapping[number].append(matches[later])
            overlapping[later].append(match)
            later += 1
    return zip(matches, overlapping, strict=True)


def _are_siblings(match: Match, other: Match) -> bool:
    """Whether they share their start or their end, and `other` has a word that `match` skips."""
    if match.start != other.start and match.end != other.end:
        return False
    return any(other.uses(word) and not match.uses(word) for word in range(match.start, match.end))


def _breaks_list(match: Match, other: Match, siblings: Sequence[Match]) -> bool:
    """Whether `other`, which skips nothing, shows that the words of `match` belong apart."""
    # It shares its start, as "broad toes" in "broad thumbs and toes", or else its end.
    is_later = any(one.start == match.start and one.end < match.end for one in siblings)
    if not any(map(match.uses, range(other.start, other.end))):
        # "Short stature, seizures and finger anomalies" has no short fingers.
        return not any(other.is_part_of(one) for one in siblings)
    if other.end < match.end and match.uses(other.end - 1) and not match.uses(other.end):
        # "Atrophy of the cerebellum and cerebral cortex" is no cerebellar cortical atrophy.
        return other.end - other.start > 1 or (match.phrase.needs_sibling and not is_later)
    # "Pulmonary edema and hypertension" is no pulmonary hypertension.
    is_apart = other.start > match.start and not match.uses(other.start - 1)
    return is_later and is_apart and other.is_part_of(match)


def _fits_list(match: Match, others: Sequence[Match]) -> bool:
    siblings = [other for other in others if _are_siblings(match, other)]
    if match.phrase.needs_sibling and not siblings:
        return False
    return not any(_breaks_list(match, one, siblings) for one in others if not one.phrase.skips)


def _gives_way(match: Match, other: Match, ancestors: Ancestors) -> bool:
    if not other.is_finding:
        return not other.is_part_of(match) and any(map(match.uses, range(other.start, other.end)))
    if other.term == match.term:  # The plainer stays, then the fuller, then the tighter.
        return other.standing > match.standing
    if match.is_part_of(other):
        # A nested term must be true of the longer one: "portal hypertension" is no hypertension.
        is_head = match.end == other.end and match.end - match.start > 1
        is_true = match.is_literal and (
            is_head or other.is_vague or match.term in ancestors(other.term)
        )
        return not (is_true or other.phrase.is_list or other.phrase.skips > match.phrase.skips)
    # "Large kidney cysts" are no large kidneys.
    return (
        match.phrase.is_open and other.start == match.end - 1 < other.end - 1 and not other.is_vague
    )


def without_fragments(matches: Sequence[Match], ancestors: Ancestors) -> list[Match]:
    """The findings, by their starts and then the longest first. The same words name one term."""
    best: dict[tuple[int, int], Match] = {}
    for match in sorted(matches, key=lambda one: (one.start, -one.end, one.cost, one.term)):
        best.setdefault((match.start, match.used), match)
    phrases = [
        match
        for match, others in _with_overlapping(list(best.values()))
        if not match.phrase.skips or _fits_list(match, others)
    ]
    return [
        match
        for match, others in _with_overlapping(phrases)
        if match.is_finding and not any(_gives_way(match, other, ancestors) for other in others)
    ]

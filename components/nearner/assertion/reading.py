"""Flags for the mentions of a batch. Python runs only on sentences that have a cue."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from nearner.assertion.cues import find_cues
from nearner.assertion.family import presents_siblings
from nearner.assertion.flagging import Origin, flag_mentions
from nearner.assertion.passage import Passage
from nearner.assertion.sections import LONGEST_SECTION, heading_flag, under_heading
from nearner.assertion.sentence import PADDING, Sentence


class Reading:
    """`starts` and `ends` are the mentions' words in the passage, in the order of `starts`."""

    def __init__(
        self,
        passage: Passage,
        starts: np.ndarray,
        ends: np.ndarray,
        origin_of: Callable[[int], Origin],
    ) -> None:
        self._passage, self._origin_of = passage, origin_of
        edges = passage.sentence_starts
        own_start = edges[edges.searchsorted(starts, "right") - 1]
        self._starts, self._ends = (starts - own_start).tolist(), (ends - own_start).tolist()
        self._edges = edges.tolist()
        #: (sentences + 1,) the number of each sentence's first mention.
        self._first = starts.searchsorted(edges).tolist()
        self._doc_of = (passage.doc_starts.searchsorted(edges, "right") - 1).tolist()

    def _sentence(self, number: int) -> Sentence:
        start, end = self._edges[number : number + 2]
        first, last = self._first[number : number + 2]
        words = self._passage.words[start:end].tolist() + PADDING
        written = self._passage.written[start:end]
        return Sentence(words, written, self._starts[first:last], self._ends[first:last], first)

    def _cue_places(self) -> Iterator[tuple[int, list[int]]]:
        """Each sentence that may have cues, and where in it they would start."""
        edges, words = self._passage.sentence_starts, self._passage.cue_words()
        sentences = edges.searchsorted(words, "right") - 1
        places = (words - edges[sentences]).tolist()
        firsts = np.flatnonzero(np.diff(sentences, prepend=-1))
        groups = pairwise([*firsts.tolist(), len(places)])
        for number, (first, last) in zip(sentences[firsts].tolist(), groups, strict=True):
            yield number, places[first:last]

    def flags(self) -> Iterator[tuple[int, str]]:
        """The number of each mention that gets a flag, with the flag. Some may come twice."""
        about_siblings = -1  # The latest Doc that has presented siblings as its patients.
        for number, places in self._cue_places():
            sentence = self._sentence(number)
            if not (cues := find_cues(sentence.words, places)):
                continue
            for cue in cues:
                if cue.kind == "relative" and presents_siblings(sentence.words, cue):
                    about_siblings = self._doc_of[number]
            sentence.siblings_are_patients = about_siblings == self._doc_of[number]
            if sentence.starts:
                yield from flag_mentions(sentence, cues, self._origin_of)
            if heading := heading_flag(sentence.words, cues):
                yield from self._section(heading, number)

    def _section(self, flag: str, heading: int) -> Iterator[tuple[int, str]]:
        is_bare = not self._sentence(heading).starts
        for number in range(heading + 1, min(heading + LONGEST_SECTION, len(self._edges) - 1)):
            line_ends = self._passage.line_ends.get(self._edges[number], 0)
            is_apart = line_ends > 1 and not (is_bare and number == heading + 1)
            if is_apart or self._doc_of[number] != self._doc_of[heading]:
                return
            sentence = self._sentence(number)
            if (stretches := under_heading(flag, sentence.words, line_ends > 0)) is None:
                return
            for start, end in stretches:
                for mention in sentence.starting_in(start, end):
                    yield sentence.first + mention, flag

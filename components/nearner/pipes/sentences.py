"""`nearner_sentences`: marks where sentences start."""

from __future__ import annotations

import numpy as np
from spacy.attrs import DEP, SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from nearner.pipes.base import Component
from nearner.text.batch import Batch
from nearner.text.sentences import STOPS, sentence_starts
from nearner.text.word_cache import WordCache, word_texts

_is_stop = WordCache(lambda words: np.array([word in STOPS for word in words]))


def _line_breaks(doc: Doc, tokens: np.ndarray, short_line: int) -> list[tuple[int, int]]:
    """The end of a line of under `short_line` characters counts as much as a blank line."""
    if len(tokens) == len(doc):
        return []
    breaks, line_start = [], 0
    for word in (np.flatnonzero(np.diff(tokens) > 1) + 1).tolist():
        gap = doc[tokens[word - 1] + 1 : tokens[word]]
        if count := gap.text.count("\n"):
            is_short = gap.start_char - line_start < short_line and doc[gap.start - 1].text != "-"
            breaks.append((word, count + is_short))
            line_start = gap.end_char
    return breaks


class SentencePipe(Component):
    """A Doc that has been parsed keeps its parser's sentences, and a token keeps a given mark."""

    ROLE = "sentences"

    def __init__(self, nlp: Language, name: str, short_line: int) -> None:
        super().__init__(nlp, name)
        self.short_line = short_line

    def annotate(self, batch: Batch) -> None:
        given, relations = batch.token_attributes([SENT_START, DEP]).T.view(np.int64)
        marks = np.full(len(given), -1)
        arrays = map(batch.split, [word_texts(batch), _is_stop(batch), batch.tokens])
        firsts, starts = batch.token_starts.tolist(), list[int]()
        for doc, first, words, is_stop, tokens in zip(batch.docs, firsts, *arrays, strict=False):
            stops = is_stop.nonzero()[0].tolist()
            breaks = _line_breaks(doc, tokens, self.short_line)
            if len(doc):
                found = sentence_starts(words.tolist(), stops, breaks)
                starts += [first, *[first + tokens.item(word) for word in found]]
        marks[starts] = 1
        doc_of = np.repeat(np.arange(len(batch.docs)), np.diff(batch.token_starts))
        is_parsed = np.isin(doc_of, doc_of[relations != 0])
        marks = np.where((given != 0) | is_parsed, given, marks)
        batch.set_token_attributes([SENT_START], marks.view(np.uint64)[:, None])

"""`nearner_spelling`: later components read each word in its plain spelling."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from nearner.pipes.base import Component
from nearner.text.batch_cache import batch_of
from nearner.text.spelling import INVISIBLE
from nearner.text.word_cache import WordCache

_is_invisible = WordCache(lambda words: np.array([not word.strip(INVISIBLE) for word in words]))


def _join_broken_words(doc: Doc, marks: list[int]) -> None:
    """Merge the tokens on both sides of each of the tokens `marks`, if no space parts them."""
    spans: list[list[int]] = []
    for mark in marks:
        if not 0 < mark < len(doc) - 1:
            continue
        before, after = doc[mark - 1], doc[mark + 1]
        if (before.text_with_ws[-1] + doc[mark].whitespace_ + after.text[0]).isalnum():
            if not spans or spans[-1][1] != mark:
                spans.append([mark - 1, mark])
            spans[-1][1] = mark + 2
    with doc.retokenize() as retokenizer:
        for start, end in spans:
            retokenizer.merge(doc[start:end])


class SpellingPipe(Component):
    """The Doc's text stays as it is. A word that soft hyphens had cut up becomes one token."""

    ROLE = "spelling"

    def run(self, docs: Sequence[Doc]) -> None:
        self.note_run(docs)  # From now on, `batch_of` gives their words in plain spelling.
        batch = batch_of(docs, is_changed=True)
        invisible = _is_invisible(batch)
        if invisible.any():
            arrays = map(batch.split, [invisible, batch.tokens])
            for doc, is_mark, tokens in zip(docs, *arrays, strict=True):
                _join_broken_words(doc, tokens[is_mark].tolist())
            batch_of(docs, is_changed=True)

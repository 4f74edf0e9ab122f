"""A batch's entities as arrays, read from the Docs and written back.

Making Span objects, or asking for `span._.confidence`, would cost as much as the decoding.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ENT_KB_ID, ENT_TYPE

from nearner.features.family import covered
from nearner.text.batch import Batch
from nearner.text.span_values import value_name
from nearner.text.spans import Spans

UNSET, INSIDE, OUTSIDE, BEGINS = range(4)  # spaCy's codes for token.ent_iob
_ENTITY: list[Any] = [ENT_IOB, ENT_TYPE, ENT_KB_ID]


def entity_tokens(codes: np.ndarray) -> np.ndarray:
    """(n, 2) the start and end of each entity, from the IOB code of each token."""
    edges = np.append(np.flatnonzero(codes != INSIDE), len(codes))
    return np.column_stack([edges[:-1], edges[1:]])[codes[edges[:-1]] == BEGINS]


class Entities:
    def __init__(self, batch: Batch) -> None:
        self._batch, self._marks = batch, batch.token_attributes(_ENTITY)

    def taken(self) -> np.ndarray:
        """(words,) whether each is in an entity, or barred from all."""
        codes = self._marks[self._batch.positions, 0]
        return (codes == INSIDE) | (codes == BEGINS)

    def label_hashes(self, labels: Sequence[str]) -> np.ndarray:
        return np.array([*map(self._batch.strings.add, labels)], np.uint64)

    def _confidence_keys(self, spans: Spans) -> Iterator[tuple[Any, Any]]:
        """For spans in order: each one's `user_data`, and the key of its confidence there."""
        batch, data = self._batch, [doc.user_data for doc in self._batch.docs]
        starts, ends = batch.characters[spans.starts, 0], batch.characters[spans.ends - 1, 1]
        labels = spans.labels.tolist()
        names = {label: value_name("confidence", batch.strings[label]) for label in set(labels)}
        keys = zip(repeat("._."), map(names.get, labels), starts.tolist(), ends.tolist())
        return zip(map(data.__getitem__, batch.doc_of[spans.starts].tolist()), keys, strict=True)

    def labelled(self) -> Spans:
        """All the entities, with confidences of 0."""
        tokens = entity_tokens(self._marks[:, 0])
        starts, ends = self._batch.word_at[tokens].T
        spans = Spans(starts, ends, self._marks[tokens[:, 0], 1], np.zeros(len(starts)))
        return spans.only((starts < ends) & (spans.labels != 0))

    def predicted(self) -> Spans:
        """The entities that have a confidence. The others are the caller's, and never change."""
        spans = self.labelled()
        spans.confidences[:] = self._confidences[spans.starts]
        return spans.only(~np.isnan(spans.confidences))

    @property
    def _confidences(self) -> np.ndarray:
        """(words,) that of the entity that starts at each, or NaN. The batch keeps it."""
        kept = self._batch.annotations
        if Entities not in kept:
            spans, by_word = self.labelled(), np.full(len(self._batch), np.nan)
            by_word[spans.starts] = [data.get(key) for data, key in self._confidence_keys(spans)]
            kept[Entities] = by_word
        return kept[Entities]

    def _tokens(self, spans: Spans) -> tuple[np.ndarray, np.ndarray]:
        positions = self._batch.positions
        return covered(positions[spans.starts], positions[spans.ends - 1] + 1)

    def remove(self, spans: Spans) -> None:
        """It takes effect with the next spans that are added."""
        self._confidences[spans.starts] = np.nan
        self._marks[self._tokens(spans)[0]] = OUTSIDE, 0, 0
        for data, key in self._confidence_keys(spans):
            data.pop(key, None)

    def _write(self, spans: Spans) -> None:
        marks, (tokens, owners) = self._marks, self._tokens(spans)
        marks[tokens, 0], marks[self._batch.positions[spans.starts], 0] = INSIDE, BEGINS
        marks[tokens, 1] = spans.labels[owners]
        self._batch.set_token_attributes(_ENTITY, marks)

    def add_given(self, spans: Spans, ids: Sequence[str]) -> None:
        """Write spans with ids and no confidence, as a caller would. No other token changes."""
        tokens, owners = self._tokens(spans)
        self._marks[tokens, 2] = self.label_hashes(ids)[owners]
        self._write(spans)

    def add(self, spans: Spans) -> None:
        """Write spans, in order, to words that are not taken. Other tokens become outside."""
        self._confidences[spans.starts] = spans.confidences
        self._marks[self._marks[:, 0] == UNSET, 0] = OUTSIDE
        self._write(spans)
        keys = self._confidence_keys(spans)
        for (data, key), confidence in zip(keys, spans.confidences.tolist(), strict=True):
            data[key] = confidence

    def replace(self, old: Spans, new: Spans) -> None:
        """Put `new` in place of `old`, which are among `predicted()`."""
        gone, come = old.only(~old.among(new)), new.only(~new.among(old))
        if len(gone.starts) or len(come.starts):
            self.remove(gone)
            self.add(come)

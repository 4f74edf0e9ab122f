"""`general`: a few documents learn to correct a general tagger, instead of starting from nothing.

That tagger's probabilities are features. So the new one learns which of its labels are the user's,
whatever they are called, and where the user draws their boundaries.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from nearner.adapt.combining import Augment, InDomain
from nearner.adapt.repeats import annotation_agrees
from nearner.adapt.strategy import Strategy
from nearner.adapt.tagger import Tagger
from nearner.crf.keys import KeyTable
from nearner.features.documents import Document, with_annotation, with_general
from nearner.files import stored
from nearner.text.batch import Batch

#: The value of a feature at a probability of 1, where a word's own features have 1. The larger, the
#: sooner it is trusted. Saved weights depend on it: never change it.
_SCALE = 12.0
#: The least dropout. It spares dense features, so it too makes the model lean on the general one.
_DROPOUT = 0.5


def _means_by_word(values: np.ndarray, batch: Batch) -> np.ndarray:
    """For each word, the mean of `values` (words, n) over its places in its document."""
    kinds = KeyTable().add(batch.words_in_docs)
    sums = np.column_stack([np.bincount(kinds, column) for column in values.T])
    return (sums / np.bincount(kinds)[:, None])[kinds]


@dataclass(frozen=True)
class GeneralTagger:
    """The entity taggers of another pipeline, each with its feature families."""

    taggers: Sequence[tuple[Tagger, Sequence[str]]]
    #: The domain whose conventions they follow.
    domain: str | None
    #: The fingerprints of the documents that they learnt from.
    seen: np.ndarray

    def opinions(self, batch: Batch) -> np.ndarray:
        """(words, n) the probability of each tag but O; and of each label, wherever the document
        has the same word."""
        columns = []
        for tagger, families in self.taggers:
            by_tag, scheme = tagger.marginals(batch, families, self.domain), tagger.model.scheme
            by_label = by_tag @ (scheme.label_of[:, None] == np.arange(len(scheme.labels)))
            columns += [by_tag[:, 1:], _means_by_word(by_label, batch)]
        return np.concatenate(columns, axis=1, dtype=np.float32) * np.float32(_SCALE)

    def spans_of(self, batch: Batch, label: str) -> np.ndarray:
        """(n, 2) the first word and the end of each mention of this label, in order."""
        for tagger, families in self.taggers:
            if label in tagger.labels:
                spans = tagger.predict(batch, families, np.zeros(len(batch), bool))
                own = spans.only(spans.labels == tagger.labels.index(label))
                return np.column_stack([own.starts, own.ends])
        return np.zeros((0, 2), int)

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        taggers, arrays = [], {"seen": self.seen}
        for number, (tagger, families) in enumerate(self.taggers):
            meta, its_arrays = tagger.to_parts()
            taggers.append({"tagger": meta, "families": list(families)})
            arrays.update(stored.prefixed(str(number), its_arrays))
        return {"taggers": taggers, "domain": self.domain}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> GeneralTagger:
        taggers = [
            (Tagger.from_parts(one["tagger"], stored.within(arrays, str(number))), one["families"])
            for number, one in enumerate(meta["taggers"])
        ]
        return cls(taggers, meta["domain"], np.array(arrays["seen"]))


class General(Strategy):
    """The target, with the general tagger's opinions as features. Sources join as in `augment`."""

    needs_general = True

    @cached_property
    def _learner(self) -> Strategy:
        training = self.settings.training
        training = replace(training, dropout=max(training.dropout, _DROPOUT))
        kind = Augment if self.sources else InDomain
        return kind(with_general(self.sources), replace(self.settings, training=training))

    def fit(self, target: Sequence[Document]) -> Tagger:
        tagger = self._learner.fit(with_general(target))
        agrees = annotation_agrees(with_annotation(target))
        return replace(tagger, reads_general=True, repeats_agree=agrees)

"""`nearner_tagger`: a helper CRF whose tags are features for a later one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.strings import hash_string
from spacy.tokens import Doc

from nearner.adapt.gold import GoldEncoder
from nearner.crf.fit import TrainingSet
from nearner.crf.model import Model
from nearner.crf.problem import Training
from nearner.crf.rows import Labelled
from nearner.crf.scheme import Scheme
from nearner.features.documents import labels_of, with_annotation
from nearner.features.extract import columns_of
from nearner.features.memo import ScoreMemo
from nearner.files.errors import NearnerError
from nearner.formats.near_copies import fingerprints
from nearner.formats.record import Record
from nearner.pipes.base import Examples
from nearner.pipes.producers import Producers
from nearner.pipes.sequence_tagger import SequenceTagger
from nearner.pipes.upstream import records_of
from nearner.text.batch import Batch


def tag_hashes(scheme: Scheme) -> np.ndarray:
    """(K,) what each tag is to the feature family "tags:COMPONENT"."""
    names = ["O", *(f"{role}-{label}" for label in scheme.labels for role in scheme.roles)]
    return np.array([hash_string(name) for name in names], np.uint64)


class TaggerPipe(SequenceTagger):
    """Learns the labelled spans of its examples. It changes nothing in the Doc.

    It runs only when a later component asks for its tags, so one that none needs costs nothing.
    """

    ROLE = "tags"
    KIND = "helper tagger"
    LEARNT = Model

    def __init__(
        self,
        nlp: Language,
        name: str,
        features: Sequence[str],
        inputs: Mapping[str, str],
        training: Training,
        scheme: str,
    ) -> None:
        super().__init__(nlp, name, features, inputs, training)
        if scheme not in ("bilou", "bio", "word"):
            raise NearnerError(f"the scheme must be bilou, bio or word, not '{scheme}'")
        self.scheme = scheme
        self._memo: ScoreMemo | None = None

    def initialize(
        self, get_examples: Examples | None = None, *, nlp: Language | None = None
    ) -> None:
        self.join(nlp)
        self.fit(self.nlp, records_of(get_examples))

    def fit(self, nlp: Language, records: Sequence[Record]) -> None:
        self.name_inputs(nlp)
        documents = with_annotation(self.featurise(nlp, records))
        scheme = Scheme(self.scheme, tuple(labels_of(documents)))
        if not scheme.labels:
            raise NearnerError(f"the examples for '{self.name}' hold no labelled spans")
        encoder, numbers = GoldEncoder(scheme), {name: n for n, name in enumerate(scheme.labels)}
        labelled = [Labelled(doc.features, encoder.encode(doc, numbers)) for doc in documents]
        self.learnt = TrainingSet(labelled, scheme, self.training, encoder.tag_sets()).fit()
        self.seen = fingerprints(records)

    def decode_with(self, settings: Mapping[str, Any]) -> None:
        self.learnt = replace(self.learnt, **settings)

    def run(self, docs: Sequence[Doc]) -> None:
        self.require_learnt()

    def tags(self, batch: Batch) -> np.ndarray:
        """(words,) the hash of each one's tag."""
        model: Model = self.require_learnt()
        memo = self._memo
        if memo is None or memo.model is not model:
            memo = self._memo = ScoreMemo(model)
        key = (memo, batch.sentence_starts.tobytes())
        if key not in batch.shared:
            assert isinstance(batch.producers, Producers)
            columns = columns_of(batch.read_by(batch.producers.for_helper(self)), self.features)
            no_domains = np.zeros(len(batch), np.uint64)
            tags = model.tags(*memo.split(columns, no_domains))
            batch.shared[key] = tag_hashes(model.scheme)[tags]
        return batch.shared[key]

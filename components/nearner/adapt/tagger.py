"""What a strategy makes: the object that cross-validation scores and a pipeline runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from spacy.strings import hash_string

from nearner.adapt.repeats import with_repeats_agreeing
from nearner.crf.matrix import Matrix, concatenate
from nearner.crf.model import Model
from nearner.features.documents import Document, Words, general_opinions, in_blocks, with_general
from nearner.features.extract import columns_of, select
from nearner.features.memo import ScoreMemo
from nearner.formats.record import Mention
from nearner.text.batch import Batch
from nearner.text.spans import Spans

#: The fields of a `Tagger` that are saved only if they are true.
_SWITCHES = ("repeats_agree", "reads_general")


def with_source_tags(matrix: Matrix, model: Model) -> Matrix:
    """Add the tags that `model` gives each word and its two neighbours, as features."""
    tags = model.tags(matrix).astype(np.uint64) + np.uint64(1)
    before, after = np.roll(tags, 1), np.roll(tags, -1)
    before[matrix.sentence_starts[:-1]] = after[matrix.sentence_starts[1:] - 1] = 0
    seeds = np.array([hash_string(f"source@{offset}") for offset in (-1, 0, 1)], np.uint64)
    return matrix.with_keys(np.column_stack([before, tags, after]) + seeds)


def domain_key(domain: str | None, known: Sequence[str]) -> int:
    """What a feature's key is mixed with to name the domain's copy of it, or 0 if it has none."""
    return hash_string(f"domain={domain}") if domain in known else 0


def domain_keys_by_word(
    domains: Sequence[str | None], lengths: Any, known: Sequence[str]
) -> np.ndarray:
    """(words,) for `Matrix.with_copies`, from each document's domain and length."""
    return np.repeat(np.array([domain_key(name, known) for name in domains], np.uint64), lengths)


@dataclass(frozen=True)
class Tagger:
    model: Model
    #: A model whose tags are features of the main one.
    stacked_on: Model | None = None
    #: The domains that have their own copy of each feature.
    domains: tuple[str, ...] = ()
    #: Whether a mention is also marked wherever else its document has the same words.
    repeats_agree: bool = False
    #: Whether what the general tagger says follows the dense features.
    reads_general: bool = False

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.model.scheme.labels))

    @cached_property
    def _memo(self) -> ScoreMemo:
        return ScoreMemo(self.model)

    def _completed(self, matrix: Matrix, domain_keys: np.ndarray) -> Matrix:
        """With the features that depend on the tagger."""
        if self.stacked_on is not None:
            matrix = with_source_tags(matrix, self.stacked_on)
        return matrix.with_copies(domain_keys) if self.domains else matrix

    def matrix_of(self, documents: Sequence[Document]) -> Matrix:
        """All that `model` reads of featurised documents, each as one of its own domain."""
        domains, lengths = [d.domain for d in documents], [len(d.features) for d in documents]
        documents = with_general(documents) if self.reads_general else documents
        matrix = concatenate([document.matrix for document in documents])
        return self._completed(matrix, domain_keys_by_word(domains, lengths, self.domains))

    def decode(
        self,
        words: Words,
        matrix: Matrix,
        taken: np.ndarray | None = None,
        scores: np.ndarray | None = None,
    ) -> Spans:
        """The spans' labels are numbers in `labels`. See `Model.predict` for the arguments."""
        _, found, probabilities = self.model.predict(matrix, taken, scores)
        numbers = np.array([self.labels.index(label) for label in self.model.scheme.labels])
        spans = Spans(found[:, 0], found[:, 1], numbers[found[:, 2]], probabilities)
        if not (self.repeats_agree and len(found)):
            return spans
        fixed = np.zeros(len(matrix), bool) if taken is None else taken
        return with_repeats_agreeing(words, spans, fixed)

    def _scored(
        self, batch: Batch, families: Sequence[str], domains: Sequence[str | None]
    ) -> tuple[Matrix, np.ndarray | None]:
        """The features that `model` is still to weigh, and the scores from the others."""
        domain_keys = domain_keys_by_word(domains, np.diff(batch.doc_starts), self.domains)
        columns = columns_of(batch, families)
        if self.reads_general:
            columns.dense.append(general_opinions(batch))
        if self.stacked_on is None:
            matrix, scores = self._memo.split(columns, domain_keys)
        else:  # Both models need the whole matrix.
            matrix, scores = columns.matrix(select(columns.layout), columns.dense), None
        return self._completed(matrix, domain_keys), scores

    def predict(self, batch: Batch, families: Sequence[str], taken: np.ndarray) -> Spans:
        """Tag Docs, each as one of the domain in its `_.domain`."""
        domains = [doc._.domain if self.domains else None for doc in batch.docs]
        matrix, scores = self._scored(batch, families, domains)
        return self.decode(Words.of_batch(batch), matrix, taken, scores)

    def marginals(self, batch: Batch, families: Sequence[str], domain: str | None) -> np.ndarray:
        """(words, K) the probability of each tag, if all the Docs are of this domain."""
        return self.model.marginals(*self._scored(batch, families, [domain] * len(batch.docs)))

    def mentions(self, documents: Sequence[Document]) -> list[list[Mention]]:
        """Tag featurised documents, each as one of its own domain."""
        return [found for block in in_blocks(documents) for found in self._mentions(block)]

    def _mentions(self, documents: Sequence[Document]) -> list[list[Mention]]:
        words = Words.of(documents)
        spans = self.decode(words, self.matrix_of(documents))
        found: list[list[Mention]] = [[] for _ in documents]
        for owner, start, end, label, probability in zip(
            words.doc_of[spans.starts].tolist(),
            words.characters[spans.starts, 0].tolist(),
            words.characters[spans.ends - 1, 1].tolist(),
            spans.labels.tolist(),
            spans.confidences.tolist(),
            strict=True,
        ):
            found[owner].append(Mention(start, end, self.labels[label], confidence=probability))
        return found

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        meta: dict[str, Any] = {"domains": self.domains}
        meta.update({switch: True for switch in _SWITCHES if getattr(self, switch)})
        arrays = {}
        for name, model in [("model", self.model), ("stacked_on", self.stacked_on)]:
            if model is not None:
                meta[name], parts = model.to_parts()
                arrays.update({f"{name}.{key}": array for key, array in parts.items()})
        return meta, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Tagger:
        def model(name: str) -> Model:
            parts = {key.removeprefix(f"{name}."): array for key, array in arrays.items()}
            return Model.from_parts(meta[name], parts)

        stacked_on = model("stacked_on") if "stacked_on" in meta else None
        switches = {switch: switch in meta for switch in _SWITCHES}
        return cls(model("model"), stacked_on, tuple(meta["domains"]), **switches)

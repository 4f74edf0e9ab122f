"""A trained CRF: its weights, its predictions, and its saved form."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nearner.crf.decoding import Decoder, Words, decode, emissions, marginals
from nearner.crf.keys import KeyTable
from nearner.crf.lattice import make_chain, make_work
from nearner.crf.matrix import Matrix
from nearner.crf.scheme import Scheme
from nearner.crf.simd import aligned_zeros

#: Far larger scores would overflow in the forward pass.
_HIGHEST_TRANSITION = 10.0


class Prediction(NamedTuple):
    tags: np.ndarray  #: (words,) the best path
    spans: np.ndarray  #: (n, 3) start, end, label number
    probabilities: np.ndarray  #: (n,) that each span has just these bounds and this label


@dataclass(frozen=True)
class Model:
    scheme: Scheme
    features: KeyTable
    #: (F + 1 + D, P): a row for each feature, one of zeros for unknown ones, the dense ones.
    weights: np.ndarray
    transitions: np.ndarray  #: (K, K)
    # How to decode. These values change nothing; a trained model gets those of its `Training`.
    outside_penalty: float = 0.0
    agreement: float = 0.0
    temperature: float = 1.0
    min_confidence: float = 0.0

    DECODING = ("outside_penalty", "agreement", "temperature", "min_confidence")

    @classmethod
    def of(
        cls,
        scheme: Scheme,
        features: KeyTable,
        weights: np.ndarray,
        transitions: np.ndarray,
        **decoding: float,
    ) -> Model:
        """A model from a trainer's (F + D, K) weights."""
        wide, known = aligned_zeros(len(weights) + 1, len(scheme)), len(features)
        wide[:known, : len(scheme)] = weights[:known]
        wide[known + 1 :, : len(scheme)] = weights[known:]
        transitions = np.where(scheme.transitions < 0, 0, transitions).astype(np.float32)
        return cls(scheme, features, wide, transitions, **decoding)

    @cached_property
    def _decoder(self) -> Decoder:
        scheme = self.scheme
        names = np.array([*scheme.labels, ""])[scheme.label_of]
        roles = np.array(list("O" + scheme.roles * len(scheme.labels)))
        same_label = names[:, None] == names
        tempered = self.transitions / self.temperature
        # Every path loses the same by this, so the probabilities stay as they are.
        tempered -= max(tempered.max() - _HIGHEST_TRANSITION, 0)
        return Decoder(
            self.weights,
            make_chain(self.transitions + scheme.transitions, scheme.limits),
            make_chain(tempered + scheme.transitions, scheme.limits),
            scheme.continues,
            same_label,
            same_label & (roles[:, None] == roles),
            float(self.outside_penalty),
            float(self.agreement),
            float(self.temperature),
        )

    def mention_scores(self, bonuses: Mapping[str, float]) -> np.ndarray:
        """(P,) emission scores by which each mention of a label gains its bonus, however long."""
        by_label = np.array([*(bonuses.get(label, 0) for label in self.scheme.labels), 0])
        scores = np.zeros(self.weights.shape[1], np.float32)
        scores[: len(self.scheme)] = by_label[self.scheme.label_of] * ~self.scheme.continues
        return scores

    def with_added(self, key: int, scores: np.ndarray) -> Model:
        """A copy in which the weights of the feature `key` have gained `scores` (P,)."""
        features, known = KeyTable(self.features.keys), len(self.features)
        row = features.add(np.array([key], np.uint64))[0]
        weights = aligned_zeros(len(self.weights) + len(features) - known, len(self.scheme))
        weights[:known], weights[len(features) :] = self.weights[:known], self.weights[known:]
        weights[row] += scores
        return replace(self, features=features, weights=weights)

    def dense_weights(self, width: int) -> np.ndarray:
        """(D, P), after checking that D is `width`."""
        weights = self.weights[len(self.features) + 1 :]
        if width != len(weights):
            raise ValueError(f"{width} dense features for a model of {len(weights)}")
        return weights

    def _words(self, matrix: Matrix, taken: np.ndarray | None, scores: np.ndarray | None) -> Words:
        if scores is None or matrix.dense.shape[1]:
            self.dense_weights(matrix.dense.shape[1])
        rows = self.features.find(matrix.keys, len(self.features))
        scores = self.weights[:0] if scores is None else scores
        taken = np.zeros(len(matrix), bool) if taken is None else taken
        return Words(
            rows, matrix.starts, matrix.sentence_starts, matrix.dense, matrix.links, taken, scores
        )

    def emissions(self, matrix: Matrix) -> np.ndarray:
        """(words, P) the sums of each word's weights, which can be given back as `scores`."""
        sums, no_limits = (aligned_zeros(rows, len(self.scheme)) for rows in (len(matrix), 3))
        emissions(self._words(matrix, None, None), self._decoder, no_limits, sums)
        return sums

    def marginals(self, matrix: Matrix, scores: np.ndarray | None = None) -> np.ndarray:
        """(words, K) the probability of each tag at each word. Links play no part."""
        found = aligned_zeros(len(matrix), len(self.scheme))
        work = make_work(matrix.sentence_starts, len(self.scheme))
        marginals(self._words(matrix, None, scores), self._decoder, work, found)
        return found[:, : len(self.scheme)]

    def _decode(
        self,
        matrix: Matrix,
        taken: np.ndarray | None,
        scores: np.ndarray | None,
        probabilities: np.ndarray,
    ) -> np.ndarray:
        words = self._words(matrix, taken, scores)
        first_tags, tags = np.zeros((2, len(matrix)), np.int32)
        work = make_work(matrix.sentence_starts, len(self.scheme))
        decode(words, self._decoder, work, first_tags, tags, probabilities)
        return tags

    def tags(self, matrix: Matrix, scores: np.ndarray | None = None) -> np.ndarray:
        """(words,) the best path alone, which costs less than `predict`."""
        return self._decode(matrix, None, scores, np.zeros(0))

    def predict(
        self, matrix: Matrix, taken: np.ndarray | None = None, scores: np.ndarray | None = None
    ) -> Prediction:
        """Words marked in `taken` (words,) stay outside every span. `scores` (words, P) are added
        to the emissions, and may stand for all the dense features."""
        by_word = np.zeros(len(matrix))
        tags = self._decode(matrix, taken, scores, by_word)
        spans = self.scheme.decode(tags)
        probabilities = by_word[spans[:, 0]].clip(0, 1)
        likely = probabilities >= self.min_confidence
        return Prediction(tags, spans[likely], probabilities[likely])

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """JSON and arrays for `nearner.files.stored`. Features of no weight are left out."""
        weights = np.delete(self.weights[:, : len(self.scheme)], len(self.features), axis=0)
        used = np.count_nonzero(weights, axis=1) > 0
        used[len(self.features) :] = True
        keys = self.features.keys[used[: len(self.features)]]
        weights, halved = weights[used], weights[used].astype(np.float16)
        weights = halved if np.array_equal(halved, weights) else weights
        decoding = {name: getattr(self, name) for name in self.DECODING}
        meta = {"scheme": asdict(self.scheme), "decoding": decoding}
        return meta, {"keys": keys, "weights": weights, "transitions": self.transitions}

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Model:
        scheme = Scheme(meta["scheme"]["kind"], tuple(meta["scheme"]["labels"]))
        features = KeyTable(arrays["keys"])
        return cls.of(
            scheme, features, arrays["weights"], arrays["transitions"], **meta["decoding"]
        )

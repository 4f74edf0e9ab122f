"""Sorting mentions into two classes, such as diseases and findings, as term lists would.

A mention that is a term, in any word order, gets that term's class. Any other is judged by logistic
regression on its words, learnt from the terms. Only hashes are kept: those of the words, and those
of the terms that the regression gets wrong.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from spacy.strings import hash_string

from nearner.crf.keys import KeyTable
from nearner.files.errors import NearnerError
from nearner.lexicon.folding import fold
from nearner.text.batch import Batch
from nearner.text.word_cache import word_texts
from nearner.text.words import split_words

_IGNORED = frozenset(["of", "the", "in", "s"])
#: A feature of fewer terms than this is left to those terms' own hashes.
_LEAST_TERMS = 3


@lru_cache(maxsize=50_000)
def _word_keys(word: str) -> tuple[int, int, int]:
    """Its key as any word of a term, as the last, and that of its ending; zeros if ignored."""
    folded = " ".join(text for text, _ in fold(word))
    if folded in _IGNORED or not folded[:1].isalnum():
        return 0, 0, 0
    return hash_string(folded), hash_string(f"last={folded}"), hash_string(f"end={folded[-4:]}")


def _features(keys: np.ndarray, owners: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
    """From `_word_keys` (words, 3) and each word's phrase, in order: each feature's key and
    phrase, and (count,) each phrase's own key."""
    keys, owners = keys[keys[:, 0] != 0], owners[keys[:, 0] != 0]
    last, wholes = np.diff(owners, append=-1) != 0, np.zeros(count, np.uint64)
    np.add.at(wholes, owners, keys[:, 0])
    features = np.concatenate([keys[:, 0], keys[last, 1], keys[last, 2]])
    return features, np.concatenate([owners, owners[last], owners[last]]), wholes


@dataclass(frozen=True)
class TermSorter:
    #: The label to sort, which is also the first class; and the second class.
    labels: tuple[str, str]
    features: KeyTable
    #: (features + 1,) for the second class. The last, for unknown features, is 0.
    weights: np.ndarray
    bias: float
    exceptions: np.ndarray  #: the keys of the terms that the weights get wrong

    @classmethod
    def fit(cls, labels: tuple[str, str], terms: Iterable[tuple[str, str]]) -> TermSorter:
        """From pairs of a term and its label. A term that is given twice keeps its first label."""
        from scipy import sparse  # Tagging has no use for these.
        from sklearn.linear_model import LogisticRegression

        distinct: dict[int, tuple[list[tuple[int, int, int]], bool]] = {}
        for text, label in terms:
            words = [keys for keys in map(_word_keys, split_words(text)) if keys[0]]
            distinct.setdefault(sum(keys[0] for keys in words), (words, label == labels[1]))
        distinct.pop(0, None)
        phrases, is_second = [p for p, _ in distinct.values()], [s for _, s in distinct.values()]
        if len(set(is_second)) < 2:
            raise NearnerError(f"there must be terms of both {labels[0]} and {labels[1]}")
        keys, owners, wholes = _features(
            np.array([keys for phrase in phrases for keys in phrase], np.uint64),
            np.repeat(np.arange(len(phrases)), [*map(len, phrases)]),
            len(phrases),
        )
        found, columns, counts = np.unique(keys, return_inverse=True, return_counts=True)
        kept = counts >= min(_LEAST_TERMS, counts.max())
        table = sparse.csr_matrix((np.ones(len(keys)), (owners, columns)))[:, kept]
        model = LogisticRegression(solver="liblinear", random_state=0).fit(table, is_second)
        # In 64ths, so that they add up exactly, in any order.
        weights, bias = (
            np.rint(64 * values) / 64 for values in (model.coef_[0], model.intercept_[0])
        )
        wrong = (table @ weights + bias > 0) != is_second
        weights = np.append(weights, 0).astype(np.float32)
        return cls(labels, KeyTable(found[kept]), weights, float(bias), wholes[wrong])

    @cached_property
    def _exceptions(self) -> KeyTable:
        return KeyTable(self.exceptions)

    def is_second(self, batch: Batch, words: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """(phrases,) given the places of their words, and which phrase each is in."""
        keys_by_word = map(_word_keys, word_texts(batch)[words].tolist())
        by_word = np.fromiter(chain.from_iterable(keys_by_word), np.uint64)
        count = owners.max(initial=-1) + 1
        keys, owners, wholes = _features(by_word.reshape(-1, 3), owners, count)
        scores = np.bincount(owners, self.weights[self.features.find(keys)], count) + self.bias
        return (scores > 0) != (self._exceptions.find(wholes) >= 0)

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        arrays = {
            "keys": self.features.keys,
            "weights": self.weights,
            "exceptions": self.exceptions,
        }
        return {"labels": self.labels, "bias": self.bias}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> TermSorter:
        labels, features = (meta["labels"][0], meta["labels"][1]), KeyTable(arrays["keys"])
        return cls(labels, features, arrays["weights"], meta["bias"], arrays["exceptions"])

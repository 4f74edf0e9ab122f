"""A vector and clusters for any word: learnt ones for known words, else from its letters."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from spacy.strings import hash_string

from nearner.crf.keys import KeyTable
from nearner.features.centres import Centres
from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache

#: Vectors are whole numbers with about this length, so their products are exact in any order.
LENGTH = 200
#: The length of a vector as a feature. It sets the vector's weight against the other features.
FEATURE_LENGTH = 3.0
_DIGITS = re.compile(r"\d+")


def normal_form(word: str) -> str:
    return word.lower() if word.isalpha() else _DIGITS.sub("0", word.lower())


def letter_groups(form: str, buckets: int) -> list[int]:
    """The bucket of each run of 3 to 5 bytes in a normal form, with its ends marked."""
    marked = f"<{form[:40]}>".encode()
    runs = (marked[at : at + n] for n in (3, 4, 5) for at in range(len(marked) - n + 1))
    return [crc32(run) % buckets for run in runs]


def to_integers(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return np.rint(vectors * (LENGTH / lengths)).clip(-127, 127).astype(np.int8)


class WordClasses:
    """It holds hashes of words and no text. All its tables are int8 with D columns."""

    def __init__(
        self,
        keys: np.ndarray,
        table: np.ndarray,
        groups: np.ndarray,
        centres: np.ndarray,
        sizes: Sequence[int],
    ) -> None:
        """`table` has a row for each key, `groups` for each bucket of `letter_groups`, and
        `centres` for each cluster of each clustering in turn."""
        self._arrays = {"keys": keys, "table": table, "groups": groups, "centres": centres}
        self.sizes = tuple(sizes)
        self._rows = KeyTable(keys)
        self._vectors = WordCache(self.word_vectors)
        sources = map(np.ascontiguousarray, [self.sizes, *self._arrays.values()])
        #: (words, clusterings) the clusters of a batch's words, from 1.
        self.clusters = WordCache(self.word_clusters, cache_name("clusters", *sources))

    def __reduce__(self) -> tuple[Any, ...]:
        return WordClasses.from_parts, self.to_parts()

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        forms, groups = [normal_form(word) for word in words], self._arrays["groups"]
        rows = self._rows.find(np.array([hash_string(form) for form in forms], np.uint64))
        vectors = self._arrays["table"][rows]
        if len(unknown := np.flatnonzero(rows < 0)):
            sums = [groups[letter_groups(forms[i], len(groups))].sum(axis=0) for i in unknown]
            vectors[unknown] = to_integers(np.array(sums))
        return vectors

    @cached_property
    def _clusterings(self) -> list[Centres]:
        return [*map(Centres, np.split(self._arrays["centres"], np.cumsum(self.sizes)[:-1]))]

    def word_clusters(self, words: Sequence[str]) -> np.ndarray:
        vectors = self.word_vectors(words).astype(np.float32)
        return np.column_stack([centres.nearest(vectors) + 1 for centres in self._clusterings])

    def vectors(self, batch: Batch) -> np.ndarray:
        """(words, D) float32."""
        if self not in batch.shared:
            batch.shared[self] = self._vectors(batch) * np.float32(FEATURE_LENGTH / LENGTH)
        return batch.shared[self]

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return {"sizes": self.sizes}, self._arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> WordClasses:
        return cls(sizes=meta["sizes"], **arrays)

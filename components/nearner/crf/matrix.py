"""The features of a run of sentences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nearner.crf.compiling import kernel
from nearner.crf.keys import mix


@dataclass(frozen=True)
class Matrix:
    """Each word has a list of binary features, named by 64-bit keys, and a row of dense ones."""

    keys: np.ndarray  #: (entries,) uint64
    starts: np.ndarray  #: (words + 1,) where each word's keys start
    sentence_starts: np.ndarray  #: (sentences + 1,) where each sentence's words start
    dense: np.ndarray  #: (words, D) float32; D may be 0
    #: (words,) how far off the word is whose label this one should agree with, or 0
    links: np.ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    def with_copies(self, domain_keys: np.ndarray) -> Matrix:
        """Add its domain's copy of each word's keys. `domain_keys` is (words,), with 0 for none."""
        keys, starts = _add_copies(self.keys, self.starts, domain_keys)
        return replace(self, keys=keys, starts=starts)

    def with_keys(self, extra: np.ndarray) -> Matrix:
        """Add a row of `extra` (words, n) to each word's keys."""
        starts = self.starts + np.arange(len(self.starts)) * extra.shape[1]
        return replace(self, keys=_interleave(self.keys, self.starts, extra), starts=starts)

    def without_features(self) -> Matrix:
        """The same words, to be decoded from scores that are summed already."""
        starts = np.zeros_like(self.starts)
        return replace(
            self, keys=self.keys[:0].copy(), starts=starts, dense=self.dense[:, :0].copy()
        )

    def only(self, kept: np.ndarray) -> Matrix:
        """Keep the entries that `kept` (entries,) marks."""
        starts = np.concatenate([[0], np.cumsum(kept)])[self.starts]
        return replace(self, keys=self.keys[kept], starts=starts)


def join_starts(parts: Sequence[np.ndarray]) -> np.ndarray:
    """Join arrays of offsets that each run from 0 to their part's size."""
    return np.concatenate([[0], np.cumsum(np.concatenate([np.diff(part) for part in parts]))])


def concatenate(parts: Sequence[Matrix]) -> Matrix:
    if len(parts) == 1:
        return parts[0]
    return Matrix(
        np.concatenate([part.keys for part in parts]),
        join_starts([part.starts for part in parts]),
        join_starts([part.sentence_starts for part in parts]),
        np.concatenate([part.dense for part in parts]),
        np.concatenate([part.links for part in parts]),
    )


@kernel
def _add_copies(
    keys: np.ndarray, starts: np.ndarray, domain_keys: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    joined, joined_starts = np.empty(2 * len(keys), np.uint64), np.zeros_like(starts)
    # joined = each word's keys, then mix(key, its domain's key) for each of them
    for t, domain_key in enumerate(domain_keys):
        word_keys, out = keys[starts[t] : starts[t + 1]], joined[joined_starts[t] :]
        for k in range(len(word_keys)):
            out[k] = word_keys[k]
            out[len(word_keys) + k] = mix(word_keys[k], domain_key)
        joined_starts[t + 1] = joined_starts[t] + len(word_keys) * (2 if domain_key else 1)
    return joined[: joined_starts[-1]], joined_starts


@kernel
def _interleave(keys: np.ndarray, starts: np.ndarray, extra: np.ndarray) -> np.ndarray:
    joined = np.empty(len(keys) + extra.size, np.uint64)
    # joined = each word's keys, then its row of extra
    for t in range(len(extra)):
        word_keys, out = keys[starts[t] : starts[t + 1]], joined[starts[t] + t * extra.shape[1] :]
        for k in range(len(word_keys)):
            out[k] = word_keys[k]
        for k in range(extra.shape[1]):
            out[len(word_keys) + k] = extra[t, k]
    return joined

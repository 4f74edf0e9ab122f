"""Emission scores (words, P) from the features whose sums are not worth remembering."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from nearner.crf.compiling import inner_kernel
from nearner.crf.keys import mix
from nearner.crf.model import Model
from nearner.crf.simd import LANES, full, load, prefetch, store
from nearner.features.extract import Columns, Selection

#: How many words ahead their weights are fetched from memory.
AHEAD = 8


@inner_kernel
def _weigh(values: np.ndarray, weights: np.ndarray, scores: np.ndarray) -> None:
    """scores += values (words, D) @ weights (D, P), four words at once so that the sums overlap."""
    last = len(values) - 1
    for t in range(0, len(values), 4):
        one, two = values[t], values[min(t + 1, last)]
        three, four = values[min(t + 2, last)], values[min(t + 3, last)]
        for c in range(0, scores.shape[1], LANES):
            first = second = third = fourth = full(scores, 0)
            for d in range(len(weights)):
                row = load(weights, d, c)
                first, second = first + one[d] * row, second + two[d] * row
                third, fourth = third + three[d] * row, fourth + four[d] * row
            for word, total in ((t, first), (t + 1, second), (t + 2, third), (t + 3, fourth)):
                if word <= last:
                    store(scores, word, c, load(scores, word, c) + total)


def add_dense(scores: np.ndarray, model: Model, blocks: Sequence[np.ndarray]) -> None:
    widths = [values.shape[1] for values in blocks]
    weights = np.split(model.dense_weights(sum(widths)), np.cumsum(widths, dtype=int))
    for values, block_weights in zip(blocks, weights, strict=False):
        _weigh(values, block_weights, scores)


@inner_kernel
def _window_keys(
    values: np.ndarray, seed: np.uint64, left: int, right: int, starts: np.ndarray, keys: np.ndarray
) -> None:
    """Set keys (words,) where one template makes a feature, as `extract._spread` would."""
    for sentence in range(len(starts) - 1):
        for t in range(starts[sentence] + max(-left, 0), starts[sentence + 1] - max(right, 0)):
            first, second = values[np.uint64(t + left)], values[np.uint64(t + right)]
            key = mix(seed, first)
            key = key if left == right else mix(key, second)
            keys[np.uint64(t)] = key * np.uint64((first != 0) & (second != 0))


@inner_kernel
def _to_copies(keys: np.ndarray, domain_keys: np.ndarray) -> None:
    for t in range(len(keys)):
        keys[t] = mix(keys[t], domain_keys[t]) * np.uint64((keys[t] != 0) & (domain_keys[t] != 0))


@inner_kernel
def _add_rows(weights: np.ndarray, rows: np.ndarray, scores: np.ndarray) -> None:
    """scores[t] += sum_k weights[rows[k, t]]"""
    for t in range(len(scores)):
        coming = min(t + AHEAD, len(scores) - 1)
        for c in range(0, scores.shape[1], LANES):
            total = load(scores, t, c)
            for k in range(len(rows)):
                prefetch(weights, rows[k, np.uint64(coming)], c)
                total += load(weights, rows[k, t], c)
            store(scores, t, c, total)


def add_windows(
    scores: np.ndarray, model: Model, columns: Columns, chosen: Selection, domain_keys: np.ndarray
) -> None:
    """Add the weights of the chosen templates' features, and of their copies for each domain."""
    (places, seeds), features = chosen.templates, model.features
    values = [column for n in chosen.blocks for column in columns.values([n]).T]
    rows = np.empty((1 + domain_keys.any(), len(seeds), len(scores)), np.int32)
    for k, (column, left, right) in enumerate(places.tolist()):
        keys, own = np.zeros(len(scores), np.uint64), np.ascontiguousarray(values[column])
        _window_keys(own, seeds[k], left, right, columns.sentence_starts, keys)
        rows[0, k] = features.find(keys, len(features))
        if len(rows) > 1:
            _to_copies(keys, domain_keys)
            rows[1, k] = features.find(keys, len(features))
    _add_rows(model.weights, rows.reshape(len(rows) * len(seeds), len(scores)), scores)

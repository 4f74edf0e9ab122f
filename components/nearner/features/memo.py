"""Sums of a trained model's weights, remembered for values that come again and again.

Most features read one word alone, and most words have been seen before. So when tagging, what a
word's values add to its own scores and to its neighbours' is summed once. The scores are those of
the whole feature matrix, up to rounding.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from nearner.crf.compiling import inner_kernel, kernel
from nearner.crf.keys import KeyTable, mix
from nearner.crf.matrix import Matrix
from nearner.crf.model import Model
from nearner.crf.simd import LANES, aligned_zeros, load, prefetch, store
from nearner.features.extract import Columns, Layout, Selection, Templates, select, templates_of
from nearner.features.family import WORD
from nearner.features.weighing import AHEAD, add_dense, add_windows

#: A group's memory starts afresh beyond this many distinct rows of values.
LIMIT = 40_000


@lru_cache(maxsize=64)
def _divide(layout: Layout) -> tuple[Selection, Selection, dict[str, Selection]]:
    """No templates; those whose sums are not remembered; and by group, those with one offset."""
    templates = templates_of(layout)
    by_column = np.array([group for names, _, group in layout for _ in names])
    column, left, right = templates.places.T
    groups = np.where(left == right, by_column[column], "")
    named = {name: select(layout, groups == name) for name in sorted(set(groups) - {""})}
    return select(layout, slice(0)), select(layout, groups == ""), named


@inner_kernel
def _add_hashes(values: np.ndarray, factors: np.ndarray, keys: np.ndarray) -> None:
    """keys[t] = mix(keys[t], sum_c values[t, c] factors[c]), which tells unlike rows apart."""
    for t in range(len(values)):
        total = np.uint64(0)
        for c in range(values.shape[1]):
            total += np.uint64(values[t, c]) * factors[c]
        keys[t] = mix(keys[t], total)


@lru_cache(maxsize=64)
def _factors(count: int) -> np.ndarray:
    return np.random.default_rng(0).integers(1 << 64, size=count, dtype=np.uint64) | np.uint64(1)


def _row_keys(blocks: Sequence[np.ndarray]) -> np.ndarray:
    """A key for each row, the same where all the blocks have the same values."""
    keys = np.zeros(len(blocks[0]), np.uint64)
    for values in map(np.ascontiguousarray, blocks):
        if values.itemsize == 1 and values.shape[1] % 4 == 0:
            values = values.view(np.uint32)
        _add_hashes(values, _factors(values.shape[1]), keys)
    return keys


@kernel
def _features(
    values: np.ndarray, templates: Templates, reach: int, domain_keys: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The keys that the templates make of values (words, columns), with their copies for each
    word's domain; and the row of sums that each belongs to."""
    (places, seeds), span = templates, 2 * reach + 1
    keys = np.empty(2 * len(values) * len(seeds) + 1, np.uint64)
    targets, count = np.empty(len(keys), np.int32), 0
    for t in range(len(values)):
        for k in range(len(seeds)):
            value, target = values[t, places[k, 0]], t * span + places[k, 1] + reach
            keys[count], targets[count] = mix(seeds[k], value), target
            count += value != 0
            if domain_keys[t] and value:
                keys[count], targets[count] = mix(keys[count - 1], domain_keys[t]), target
                count += 1
    return keys[:count], targets[:count]


@inner_kernel
def _sum(weights: np.ndarray, rows: np.ndarray, targets: np.ndarray, sums: np.ndarray) -> None:
    """sums[targets[k]] += weights[rows[k]]"""
    for k in range(len(rows)):
        coming = rows[min(k + 2 * AHEAD, len(rows) - 1)]
        for c in range(0, sums.shape[1], LANES):
            prefetch(weights, coming, c)
            store(sums, targets[k], c, load(sums, targets[k], c) + load(weights, rows[k], c))


@kernel
def _gather(
    sums: np.ndarray, rows: np.ndarray, reach: int, sentence_starts: np.ndarray, scores: np.ndarray
) -> None:
    """Add to each word's scores what the words within `reach` of it give at their offsets."""
    span = 2 * reach + 1
    # scores[t] += sum_{other near t} sums[rows[other] * span + (other - t + reach)]
    for sentence in range(len(sentence_starts) - 1):
        start, end = sentence_starts[sentence], sentence_starts[sentence + 1]
        for t in range(start, end):
            coming = rows[min(t + AHEAD, len(rows) - 1)] * span
            for place in range(coming, coming + span):
                for c in range(0, scores.shape[1], LANES):
                    prefetch(sums, place, c)
            for c in range(0, scores.shape[1], LANES):
                total = load(scores, t, c)
                for other in range(max(t - reach, start), min(t + reach + 1, end)):
                    total += load(sums, rows[np.uint64(other)] * span + other - t + reach, c)
                store(scores, t, c, total)


class _Group:
    def __init__(self, model: Model, selection: Selection, is_by_type: bool) -> None:
        self.is_by_type = is_by_type
        self.model, (self.blocks, self.templates) = model, selection
        self.reach = int(np.abs(self.templates.places[:, 1]).max())
        self.known = KeyTable()
        self.sums = aligned_zeros(0, len(model.scheme))

    def _learn(self, first_row: int, values: np.ndarray, domain_keys: np.ndarray) -> None:
        span = 2 * self.reach + 1
        start, end = first_row * span, (first_row + len(values)) * span
        if end > len(self.sums):  # Room costs no memory until it is used.
            grown = aligned_zeros(end + LIMIT * span, len(self.model.scheme))
            grown[:start] = self.sums[:start]
            self.sums = grown
        keys, targets = _features(values, self.templates, self.reach, domain_keys)
        rows = self.model.features.find(keys, len(self.model.features))
        _sum(self.model.weights, rows, targets, self.sums[start:end])

    def add_to(self, scores: np.ndarray, columns: Columns, domain_keys: np.ndarray) -> None:
        seen, keys = len(self.known), _row_keys([columns.blocks[n] for n in self.blocks])
        keys = (keys.take(columns.types) if self.is_by_type else keys) + domain_keys
        rows = self.known.add(keys)
        if len(self.known) > seen:
            words, new = np.empty(len(self.known) - seen, int), np.flatnonzero(rows >= seen)
            words[rows[new] - seen] = new
            self._learn(seen, columns.values(self.blocks, words), domain_keys[words])
        _gather(self.sums, rows, self.reach, columns.sentence_starts, scores)


class ScoreMemo:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._groups: dict[tuple[Layout, str], _Group] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return ScoreMemo, (self.model,)

    def split(self, columns: Columns, domain_keys: np.ndarray) -> tuple[Matrix, np.ndarray]:
        """The features that links bring, still to be weighed, and (words, P) the scores from the
        others. Those include the dense ones, and the copies that `Matrix.with_copies` would add."""
        nothing, rest, groups = _divide(columns.layout)
        scores = aligned_zeros(len(domain_keys), len(self.model.scheme))
        with self._lock:
            for name, selection in groups.items():
                # Out of the table meanwhile, so that an interrupt cannot leave it half updated.
                group = self._groups.pop((columns.layout, name), None)
                group = group or _Group(self.model, selection, name == WORD)
                group.add_to(scores, columns, domain_keys)
                if len(group.known) <= LIMIT:
                    self._groups[columns.layout, name] = group
        add_dense(scores, self.model, columns.dense)
        add_windows(scores, self.model, columns, rest, domain_keys)
        return columns.matrix(nothing), scores

"""Work done once for each word type, in bounded memory."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from nearner.crf.keys import KeyTable
from nearner.text.batch import Batch
from nearner.text.ready_words import ready_for

#: The caches start afresh beyond this many types; the commonest come back at once.
LIMIT = 100_000


def with_room(values: np.ndarray, rows: int) -> np.ndarray:
    """The array, with zeros added if it has fewer rows."""
    if rows <= len(values):
        return values
    grown = np.zeros((2 * rows, *values.shape[1:]), values.dtype)
    grown[: len(values)] = values
    return grown


class _Types:
    """Numbers the word types that have been met, once for all caches, and keeps their texts."""

    _lock = threading.Lock()
    _latest: _Types | None = None

    def __init__(self) -> None:
        self.hashes, self.texts = KeyTable(), np.zeros(0, object)

    @classmethod
    def of(cls, batch: Batch) -> tuple[_Types, np.ndarray]:
        """The numbering, and the number in it of each of `batch.types`."""
        if cls not in batch.shared:
            with cls._lock:
                # Taken out meanwhile, so that an interrupt cannot leave types without their texts.
                types, cls._latest = cls._latest, None
                if types is None or len(types.hashes) > LIMIT:
                    types = cls()
                batch.shared[cls] = types, types._add(batch)
                cls._latest = types
        return batch.shared[cls]

    def _add(self, batch: Batch) -> np.ndarray:
        known = len(self.hashes)
        numbers = self.hashes.add(batch.types[0]).astype(np.intp)
        new = [batch.strings[key] for key in self.hashes.keys[known:].tolist()]
        self.texts = with_room(self.texts, len(self.hashes))
        self.texts[known : len(self.hashes)] = new
        return numbers


class WordCache:
    """Remembers `compute`, which maps a list of words to an array with a row for each.

    With a `ready_words.cache_name`, a pipeline may come with the rows of common words.
    """

    def __init__(self, compute: Callable[[list[str]], np.ndarray], name: str | None = None) -> None:
        self.compute, self.name = compute, name
        self._lock = threading.Lock()
        self._types: _Types | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return WordCache, (self.compute, self.name)

    def __call__(self, batch: Batch) -> np.ndarray:
        """The row of each of the batch's words. Other pipes get the same array; leave it be."""
        if (self, "words") not in batch.shared:
            batch.shared[self, "words"] = self.by_type(batch).take(batch.types[1], axis=0)
        return batch.shared[self, "words"]

    def by_type(self, batch: Batch) -> np.ndarray:
        """The row of each of `batch.types`. This array is shared too."""
        if self not in batch.shared:
            with self._lock:
                batch.shared[self] = self._rows(batch.types[0], *_Types.of(batch))
        return batch.shared[self]

    def _rows(self, hashes: np.ndarray, types: _Types, numbers: np.ndarray) -> np.ndarray:
        if types is not self._types:
            self._values, self._is_known = self.compute([""])[:0], np.zeros(0, bool)
            self._types = types
        size = numbers.max(initial=-1) + 1
        self._values = with_room(self._values, size)
        self._is_known = with_room(self._is_known, size)
        is_new = ~self._is_known.take(numbers)
        new = left = numbers[is_new]
        if len(new) and (ready := ready_for(self.name)):
            is_ready, rows = ready.rows(str(self.name), hashes[is_new])
            self._values[new[is_ready]], left = rows, new[~is_ready]
        if len(left):
            self._values[left] = self.compute(types.texts.take(left).tolist())
        self._is_known[new] = True
        return self._values.take(numbers, axis=0)


#: The text of each of a batch's words, as an array of `str` objects.
word_texts = WordCache(lambda words: np.array(words, dtype=object))

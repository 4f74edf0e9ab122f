"""What was worked out beforehand for common words, so that their first sighting costs little.

A row is found by the name of its `WordCache`, and the name says what the rows were made from. So
any pipeline in the process may use them, and rows that do not fit are never found. They only save
time: the results are the same without them.
"""

from __future__ import annotations

import weakref
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from nearner import __version__
from nearner.crf.keys import KeyTable
from nearner.files import stored

_KIND, _VERSION = "ready words", 1
_HASHES = "hashes"

#: By the name of a cache, the words that a loaded pipeline has ready for it.
_loaded: weakref.WeakValueDictionary[str, ReadyWords] = weakref.WeakValueDictionary()


def cache_name(kind: str, *sources: Any) -> str:
    """`sources` are the bytes or arrays on which the cache's rows depend, besides our code."""
    checksums = [f"{zlib.crc32(source):08x}" for source in sources]
    return ":".join([__version__, kind, *checksums])


class ReadyWords:
    def __init__(self, hashes: np.ndarray, rows: Mapping[str, np.ndarray]) -> None:
        """`rows` has an array for each cache's name, with a row for each word's hash."""
        self._words, self._rows = KeyTable(hashes), dict(rows)
        _loaded.update(dict.fromkeys(rows, self))

    def to_bytes(self) -> bytes:
        return stored.pack(_KIND, _VERSION, {}, {_HASHES: self._words.keys, **self._rows})

    @classmethod
    def from_bytes(cls, data: bytes, origin: str) -> ReadyWords:
        arrays = stored.unpack(data, _KIND, _VERSION, origin).arrays
        return cls(arrays.pop(_HASHES), arrays)

    def rows(self, name: str, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether it has each word, and the rows of those that it has."""
        places = self._words.find(hashes)
        return places >= 0, self._rows[name].take(places[places >= 0], axis=0)


def ready_for(name: str | None) -> ReadyWords | None:
    return _loaded.get(name) if name else None

"""Lists of strings and tables of keys, in flat arrays that are used as they lie in a file."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from spacy.strings import hash_string

Arrays = Mapping[str, np.ndarray]
#: A key's first bits name its bucket, so a look-up reads a few neighbouring entries alone.
_KEYS_IN_BUCKET = 2


def cells(values: np.ndarray) -> Any:
    """The array as a sequence whose single items are read several times faster than NumPy's."""
    return memoryview(values).cast("B").cast(values.dtype.char) if len(values) else ()  # type: ignore[arg-type,call-overload]


class Strings:
    def __init__(self, arrays: Arrays) -> None:
        self.bytes, self.starts = arrays["bytes"], arrays["starts"]
        self._bytes, self._starts = cells(self.bytes) or b"", cells(self.starts)

    @staticmethod
    def pack(strings: Iterable[str]) -> Arrays:
        data, starts = bytearray(), array("I", [0])
        for string in strings:
            data += string.encode(errors="replace")
            starts.append(len(data))
        return {"bytes": np.frombuffer(bytes(data), np.uint8), "starts": _frozen(starts)}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        return str(self._bytes[self._starts[number] : self._starts[number + 1]], "utf-8")


def _frozen(values: Any) -> np.ndarray:
    """Read-only, like an array from a file, so that a kernel is compiled for one type alone."""
    return np.frombuffer(np.asarray(values).tobytes(), np.uint32)


class Index:
    """From strings to numbers. It holds just the strings' hashes: a bucket, and 32 further bits."""

    def __init__(self, arrays: Arrays) -> None:
        self._starts, self._checks = cells(arrays["starts"]), cells(arrays["checks"])
        self._numbers, self._buckets = cells(arrays["numbers"]), len(arrays["starts"]) - 1

    @staticmethod
    def pack(pairs: Iterable[tuple[str, int]]) -> Arrays:
        """The numbers of one key keep their order."""
        hashes, numbers = array("Q"), array("I")
        for key, number in pairs:
            hashes.append(hash_string(key))
            numbers.append(number)
        keys, count = np.array(hashes, np.uint64), len(hashes) // _KEYS_IN_BUCKET + 1
        buckets = (keys >> np.uint64(32)).astype(np.int64) % count
        order = np.argsort(buckets, kind="stable")
        return {
            "starts": buckets[order].searchsorted(np.arange(count + 1)).astype(np.uint32),
            "checks": keys[order].astype(np.uint32),
            "numbers": np.array(numbers, np.uint32)[order],
        }

    def get(self, key: str) -> list[int]:
        hashed = hash_string(key)
        bucket, check, found = (hashed >> 32) % self._buckets, hashed & 0xFFFFFFFF, []
        for place in range(self._starts[bucket], self._starts[bucket + 1]):
            if self._checks[place] == check:
                found.append(self._numbers[place])
        return found

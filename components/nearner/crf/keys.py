"""A hash table from 64-bit keys to consecutive row numbers."""

from __future__ import annotations

import numpy as np
from numba import njit

from nearner.crf.compiling import inner_kernel, kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(32)


@njit(inline="always")
def mix(a: np.uint64, b: np.uint64) -> np.uint64:
    """Combine two keys into a third. Saved weights depend on this function: never change it."""
    x = (a ^ (b >> _SHIFT) ^ (b << _SHIFT)) * _GOLDEN + b
    return (x ^ (x >> _SHIFT)) | np.uint64(1)


@njit(inline="always")
def _slot(slots: np.ndarray, keys: np.ndarray, key: np.uint64) -> np.uint64:
    """The slot that holds `key`, or the empty one where it would go."""
    mask = np.uint64(len(slots) - 1)
    slot = ((key * _GOLDEN) >> _SHIFT) & mask
    while slots[slot] >= 0 and keys[np.uint64(slots[slot])] != key:
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel
def _find(slots: np.ndarray, keys: np.ndarray, wanted: np.ndarray, missing: int) -> np.ndarray:
    """Nearly every key is settled by its first slot, which is tried without a branch."""
    rows, unsettled = np.empty(len(wanted), np.int32), np.empty(len(wanted), np.int64)
    mask, count = np.uint64(len(slots) - 1), 0
    for i in range(len(wanted)):
        rows[i] = slots[((wanted[i] * _GOLDEN) >> _SHIFT) & mask]
    last = np.uint64(len(keys) - 1)
    for i in range(len(wanted)):
        row = rows[i]
        unsettled[np.uint64(count)] = i
        count += (row >= 0) & (keys[np.uint64(row) & last] != wanted[i])
        rows[i] = row + (row < 0) * (missing + 1)
    for i in unsettled[:count]:
        row = slots[_slot(slots, keys, wanted[i])]
        rows[i] = row if row >= 0 else missing
    return rows


@kernel
def _insert(
    slots: np.ndarray, keys: np.ndarray, size: int, new: np.ndarray, rows: np.ndarray
) -> tuple[int, int]:
    """Insert `new` until `keys` is full. Returns the table's size and how many were placed."""
    for i in range(len(new)):
        slot = _slot(slots, keys, new[i])
        if slots[slot] < 0:
            if size == len(keys):
                return size, i
            slots[slot] = size
            keys[size] = new[i]
            size += 1
        rows[i] = slots[slot]
    return size, len(new)


@inner_kernel
def first_place(hashes: np.ndarray, wanted: int) -> int:
    """The first place of `wanted` among sorted hashes, or -1.

    Hashes are evenly spread, so a value tells nearly where it lies, and few parts of a large array
    need to be fetched from memory.
    """
    last = len(hashes) - 1
    if last < 0 or not hashes[0] <= wanted <= hashes[last]:
        return -1
    place, density = 0, last / (float(hashes[last]) - float(hashes[0]) + 1)
    for _ in range(3):
        place = min(max(place + int((float(wanted) - float(hashes[place])) * density), 0), last)
    low, high, step = place - 1, place, 2
    while low >= 0 and hashes[low] >= wanted:
        low, high, step = max(low - step, -1), low, 2 * step
    while hashes[high] < wanted:
        low, high, step = high, min(high + step, last), 2 * step
    while high - low > 1:  # hashes[low] < wanted <= hashes[high]
        middle = (low + high) >> 1
        low, high = (middle, high) if hashes[middle] < wanted else (low, middle)
    return high if hashes[high] == wanted else -1


class KeyTable:
    """Numbers keys from 0 in the order of their first appearance."""

    def __init__(self, keys: np.ndarray | None = None, capacity: int = 256) -> None:
        self._rebuild(np.empty(0, np.uint64) if keys is None else keys, capacity)

    def _rebuild(self, keys: np.ndarray, capacity: int) -> None:
        capacity = 1 << (max(capacity, len(keys)) - 1).bit_length()
        self._keys = np.empty(capacity, np.uint64)
        self._slots = np.full(4 * capacity, -1, np.int32)
        self._size = 0
        if len(keys):
            self.add(np.array(keys))

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> np.ndarray:
        return self._keys[: self._size]

    def find(self, keys: np.ndarray, missing: int = -1) -> np.ndarray:
        """The row of each key, as int32."""
        return _find(self._slots, self._keys, keys, missing)

    def add(self, keys: np.ndarray) -> np.ndarray:
        """The row of each key, as int32, giving new rows to new keys."""
        rows = np.empty(len(keys), np.int32)
        done = 0
        while True:
            self._size, placed = _insert(
                self._slots, self._keys, self._size, keys[done:], rows[done:]
            )
            done += placed
            if done == len(keys):
                return rows
            self._rebuild(self.keys, 2 * len(self._keys))

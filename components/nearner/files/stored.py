"""The one container for what nearner saves: named arrays and JSON, versioned and checksummed.

Layout: the magic bytes, the header's length and the CRC-32 of all that follows (little-endian
32-bit each), the JSON header, then each array's raw bytes on a 64-byte boundary. It holds no
pickle, and arrays are read in place, without a copy.
"""

from __future__ import annotations

import json
import math
import mmap
import os
import struct
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nearner.files.errors import InputError

_MAGIC = b"NEARNER\n"
_PREFIX = struct.Struct("<8sII")
_ALIGNMENT = 64


class Stored(NamedTuple):
    version: int
    meta: dict[str, Any]
    arrays: dict[str, np.ndarray]


def pack(
    kind: str, version: int, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> bytes:
    """Serialise `meta` and `arrays` as format `version` of `kind`, such as "weights"."""
    layout = [[name, array.dtype.str, array.shape] for name, array in arrays.items()]
    header = json.dumps({"kind": kind, "version": version, "meta": meta, "arrays": layout}).encode()
    parts: list[bytes | memoryview] = [header]
    size = _PREFIX.size + len(header)
    for array in arrays.values():
        padding = -size % _ALIGNMENT
        parts += [bytes(padding), np.ascontiguousarray(array).reshape(-1).view(np.uint8).data]
        size += padding + array.nbytes
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return b"".join([_PREFIX.pack(_MAGIC, len(header), checksum), *parts])


def is_packed(data: bytes | mmap.mmap) -> bool:
    """Whether it begins as what `pack` writes does."""
    return data[: len(_MAGIC)] == _MAGIC


def unpack(data: bytes, kind: str, newest: int, origin: str | os.PathLike[str]) -> Stored:
    """Read what `pack` wrote, up to format `newest`. The arrays are read-only views of `data`."""
    return _unpack(data, zlib.crc32(memoryview(data)[_PREFIX.size :]), kind, newest, origin)


def open_mapped(path: str | os.PathLike[str], kind: str, newest: int) -> Stored:
    """Like `unpack`, for a large file. Only the parts that are used come into memory."""
    with open(path, "rb") as file:
        checksum, is_empty = 0, not file.read(_PREFIX.size)
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
        data = b"" if is_empty else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return _unpack(data, checksum, kind, newest, path)


def _unpack(
    data: bytes | mmap.mmap, found: int, kind: str, newest: int, origin: str | os.PathLike[str]
) -> Stored:
    if len(data) < _PREFIX.size or not is_packed(data):
        raise InputError(origin, None, f"damaged, or not a nearner {kind} file")
    _, length, checksum = _PREFIX.unpack_from(data)
    if found != checksum:
        raise InputError(origin, None, f"this {kind} file is damaged or cut short; copy it again")
    offset = _PREFIX.size + length
    try:
        header = json.loads(data[_PREFIX.size : offset])
    except ValueError:  # The checksum does not cover the header's length.
        raise InputError(origin, None, f"this {kind} file is damaged; copy it again") from None
    if header["kind"] != kind:
        raise InputError(origin, None, f"expected a {kind} file, found a {header['kind']} file")
    check_version(header["version"], newest, kind, origin)
    arrays = {}
    for name, dtype, shape in header["arrays"]:
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return Stored(header["version"], header["meta"], arrays)


def check_version(found: int, newest: int, kind: str, origin: str | os.PathLike[str]) -> None:
    if found > newest:
        raise InputError(
            origin,
            None,
            f"{kind} format {found} is newer than this nearner reads ({newest}); upgrade nearner",
        )


def prefixed(prefix: str, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The arrays of one part of a file, named apart from the others'."""
    return {f"{prefix}/{key}": one for key, one in arrays.items()}


def within(arrays: Mapping[str, np.ndarray], prefix: str) -> dict[str, np.ndarray]:
    """Undo `prefixed`."""
    start = f"{prefix}/"
    return {key.removeprefix(start): one for key, one in arrays.items() if key.startswith(start)}

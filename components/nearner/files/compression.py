"""Streaming a file's bytes, however it was compressed."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Generator
from contextlib import ExitStack
from typing import IO, Any

import zstandard

from nearner.files.errors import InputError

_BLOCK = 1 << 18
_DAMAGE = (EOFError, RuntimeError, UnicodeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OPENERS = {rb"\x1f\x8b": gzip, rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2, rb"\xfd7zXZ\0": lzma}


def file_name(path: str | os.PathLike[str]) -> str:
    """How messages name `path`."""
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def _unzipped(archive: zipfile.ZipFile, member: str | None, name: str) -> Any:
    files = [file for file in archive.namelist() if not re.search(r"(^|/)(\.[^/]*)?$", file)]
    if member and member not in archive.namelist():
        raise InputError(name, None, f"this archive has no file {member}")
    if not member and "[Content_Types].xml" in files:
        raise InputError(name, None, "an Office file; save it as CSV or as plain text")
    if not member and len(files) != 1:
        raise InputError(name, None, f"a zip of {len(files)} files, not one; unpack it first")
    opened: Any = archive.open(member or files[0])
    # zstandard does not notice a stream that is cut short, so it is read only under a zip's CRC.
    return zstandard.open(opened) if opened.name.endswith(".zst") else opened


def _block(stream: IO[bytes]) -> bytes:
    """It goes on a little, to an ASCII byte, so that it holds only whole characters."""
    block = stream.read(_BLOCK)
    step = 4 if b"\0" in block else 1  # UTF-16 and UTF-32 come in units.
    while block[-1:] > b"\x7f" and len(block) < _BLOCK + 4096 and (more := stream.read(step)):
        block += more
    return block


def read_blocks(
    path: str | os.PathLike[str], member: str | None = None, *, workbook: bool = False
) -> Generator[bytes, None, None]:
    """Stream a file or "-", undoing gzip, bzip2, xz or zip. `member` names a file inside a zip.

    With `workbook`, an Excel workbook is given as it is, though it is a zip.
    """
    name = file_name(path)
    try:
        with ExitStack() as stack:
            is_pipe = os.fspath(path) == "-"
            raw: Any = sys.stdin.buffer if is_pipe else stack.enter_context(open(path, "rb"))
            stream: Any = io.BufferedReader(raw)  # Over another, its `peek` waits for a slow pipe.
            stack.callback(stream.detach)
            head = stream.peek()
            if member or head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                # A zip's directory is at its end, where a pipe cannot seek.
                stream = stream if stream.seekable() else io.BytesIO(stream.read())
                archive = zipfile.ZipFile(stream)
                if workbook and "xl/workbook.xml" in archive.namelist():
                    stream.seek(0)
                else:
                    stream = stack.enter_context(_unzipped(archive, member, name))
                    stream = io.BufferedReader(stream)  # What is in it may be compressed again.
                    head = stream.peek()
            if head.startswith(_OLD_OFFICE):
                cause = "an old or locked Office file; save it as .xlsx, as CSV or as plain text"
                raise InputError(name, None, cause)
            if modules := [module for mark, module in _OPENERS.items() if re.match(mark, head)]:
                stream = stack.enter_context(modules[0].open(stream))
            yield from iter(lambda: _block(stream), b"")
    except (OSError, zstandard.ZstdError, *_DAMAGE) as error:
        cause = getattr(error, "strerror", None) or f"damaged, locked or cut short ({error})"
        raise InputError(name, None, cause[0].lower() + cause[1:]) from error

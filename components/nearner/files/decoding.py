"""Streaming a file's text or lines, however it was encoded."""

from __future__ import annotations

import codecs
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from charset_normalizer import from_bytes

from nearner.files.compression import file_name, read_blocks
from nearner.files.errors import InputError

#: The longest line that is read, in characters.
MAX_LINE = 100_000_000

# With its judging of language on, and all of Unicode's forms to choose from, charset_normalizer
# garbled 4 of 58 abstracts and 79 of 403 short lists that were valid UTF-8.
_VALIDITY_ALONE: Any = {"steps": 1, "chunk_size": 1, "threshold": 100, "language_threshold": 2}
# Accents, Greek and punctuation of UTF-8, as they look when they are read as Windows-1252.
_GARBLED = re.compile(rb"[\xc2\xc3\xce\xcf][\x80-\xbf]|\xe2[\x80-\x89][\x80-\xbf]")
_MANY_ZEROS = re.compile(r"\x00[^\x00]{,3}\x00")
_ADVICE = "if it is text in one encoding, name that with --encoding, or a gazetteer's 'encoding'"


def check_encoding(encoding: str | None, name: str) -> None:
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, ValueError) as error:
        raise InputError(name, None, f"unknown encoding {encoding!r}; try, say, cp1250") from error


def _encoding_of(block: bytes) -> str:
    """Its form of Unicode if it is valid in that, and else Windows-1252."""
    unicode = json.detect_encoding(block).removesuffix("-sig")
    match = from_bytes(block, cp_isolation=[unicode, "cp1252"], **_VALIDITY_ALONE).best()
    return match.encoding if match else unicode


def decode_blocks(
    blocks: Iterable[bytes],
    name: str,
    encoding: str | None = None,
    on_zero: Callable[[int], None] | None = None,
) -> Iterator[str]:
    """The text in pieces, with its line ends as they are.

    With `on_zero`, a stray zero byte is read as a space, and `on_zero` is given its line.
    """
    is_named, line, mark = bool(encoding), 1, "\ufeff"
    decoder = codecs.getincrementaldecoder(encoding or "ascii")()
    try:
        for block in chain(blocks, [b""]):
            if not encoding and (b"\0" in block or not block.isascii()):
                decoder = codecs.getincrementaldecoder(encoding := _encoding_of(block))()
            if encoding == "cp1252" and not is_named and (garbled := _GARBLED.search(block)):
                block.decode(encoding := "utf-8")  # It is better to name a stray byte's place.
                raise UnicodeDecodeError(encoding := "cp1252", block, *garbled.span(), "UTF-8")
            chunk, mark = decoder.decode(block, final=not block).removeprefix(mark), ""
            line += chunk.partition("\0")[0].count("\n")
            if "\0" in chunk and on_zero and not _MANY_ZEROS.search(chunk):
                on_zero(line)
                line += chunk.partition("\0")[2].count("\n")
                chunk = chunk.replace("\0", " ")
            elif "\0" in chunk:
                cause = f"not a text file, or damaged or cut short: it has zero bytes; {_ADVICE}"
                raise InputError(name, f"line {line}", cause)
            yield chunk
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(encoding or "ascii", "ignore").count("\n")
        cause = f"not valid {encoding}: in mixed encodings, or damaged or cut short; {_ADVICE}"
        raise InputError(name, f"line {line}", cause) from error


def split_lines(chunks: Iterable[str], name: str) -> Iterator[str]:
    """Lines end at LF, CRLF or CR, and nowhere else."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest, count = "", 0
    for chunk in chunks:
        # Files that were joined end to end keep each one's byte-order mark.
        first, *others = newlines.decode(chunk).replace("\n\ufeff", "\n").split("\n")
        rest += first
        if len(rest) > MAX_LINE:
            cause = f"longer than the limit of {MAX_LINE:,} characters"
            raise InputError(name, f"line {count + 1}", cause)
        *lines, rest = rest, *others
        count += len(lines)
        yield from lines
    if newlines.decode("", final=True) or rest:
        yield rest


def read_lines(
    path: str | os.PathLike[str], encoding: str | None = None, member: str | None = None
) -> Iterator[str]:
    """Stream a file's lines, without their ends."""
    name = f"{file_name(path)}/{member}" if member else file_name(path)
    return split_lines(decode_blocks(read_blocks(path, member), name, encoding), name)

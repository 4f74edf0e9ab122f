"""The list by which nearner knows the files that it wrote: a checksum of each, and nothing else.

It lies in the user's state folder, so that outputs get no files beside them and may be moved.
"""

from __future__ import annotations

import hashlib
import re
import time
import zlib
from contextlib import closing, suppress
from pathlib import Path

from platformdirs import user_state_path

from nearner.files.compression import read_blocks
from nearner.files.errors import InputError

# How nearner's outputs begin: JSON Lines, tables, BioC, HTML and scores.
_MARKS = re.compile(
    rb'\{"id": "(?s:.*?)"entities": \[\{"start": \d+, "end": \d+, "label": "[^"]*", '
    rb'"text": "(?:[^"\\]|\\.)*", "confidence": [^,]*, "kb_id": '
    rb"|id([\t,])start\1end\1label\1text\1confidence\1kb_id"
    rb"|(?s:.{,200})<source>nearner</source>"
    rb"|<!DOCTYPE html>(?s:.{,500})<title>Tagged documents</title>"
    rb'|\{\s*"format": 1,\s*"documents": \d+,\s*"ents_p"'
)


def checksum(file: Path) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _list_file() -> Path:
    """Its first line is the time at which it was begun."""
    return user_state_path("nearner", appauthor=False) / "written.txt"


def note(file: Path) -> None:
    """If the list cannot be written, the output is none the worse, and is known by its look."""
    line = checksum(file)[:32]
    with suppress(OSError):
        _list_file().parent.mkdir(parents=True, exist_ok=True)
        with _list_file().open("a", encoding="ascii") as listed:
            listed.write(f"{line}\n" if listed.tell() else f"{time.time()}\n{line}\n")


def is_written_by_nearner(file: Path) -> bool:
    """Whether it is unchanged since. A file from before the list was begun is known by its look."""
    try:
        since, _, checksums = _list_file().read_text("ascii").partition("\n")
        is_older = file.stat().st_mtime < float(since)
    except (OSError, ValueError):
        checksums, is_older = "", True
    return checksum(file)[:32] in checksums or (is_older and _looks_like_an_output(file))


def _looks_like_an_output(file: Path) -> bool:
    with suppress(InputError, zlib.error), closing(read_blocks(file)) as blocks:
        head = next(blocks, b"")
        if _MARKS.match(head):
            return True
        if head.startswith(b"PAR1"):  # Parquet names its columns at its end.
            with file.open("rb") as stream:
                stream.seek(max(file.stat().st_size - (1 << 16), 0))
                return all(map(stream.read().count, [b"title_end", b"kb_id", b"concepts"]))
        unpacker = zlib.decompressobj()
        parts = [unpacker.decompress(head), *map(unpacker.decompress, blocks)]
        return b"nearner_format" in b"".join(parts)  # A DocBin.
    return False

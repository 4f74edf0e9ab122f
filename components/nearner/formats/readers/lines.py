"""Plain text with a document on each line. Only the user can say that a file is this."""

from __future__ import annotations

from nearner.formats.input_file import InputFile, Items
from nearner.formats.record import Record

HOLDS_MENTIONS = False


def recognises(source: InputFile) -> bool:
    return False


def read(source: InputFile) -> Items:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            yield Record(f"{source.stem}-{number}", line.rstrip())

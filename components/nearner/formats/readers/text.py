"""Plain text: the whole file is one document."""

from __future__ import annotations

from nearner.formats.input_file import InputFile, Items
from nearner.formats.lookalikes import lookalike
from nearner.formats.record import Record

HOLDS_MENTIONS = False


def recognises(source: InputFile) -> bool:
    return lookalike(source) is None


def read(source: InputFile) -> Items:
    yield Record(source.stem, "\n".join(source.lines()).rstrip())

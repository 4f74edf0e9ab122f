"""spaCy's DocBin, which is built in memory and written at the end."""

from __future__ import annotations

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from nearner.formats.record import RESERVED_GROUPS, Record
from nearner.formats.writers.base import Writer


def _fits_msgpack(value: Any) -> bool:
    if isinstance(value, list | dict):
        return all(map(_fits_msgpack, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or -(2**63) <= value < 2**64


class DocBin(Writer):
    extensions = (".spacy",)
    binary = True
    holds_deletions = True
    holds_details = True

    def holds_layer(self, name: str) -> bool:
        return name not in RESERVED_GROUPS

    def holds_attribute(self, name: str, value: Any) -> bool:
        return _fits_msgpack(value)

    def encode(self, record: Record, losses: Counter[str]) -> Record:
        return record

    def write(self, pieces: Iterable[Record], file: IO[bytes]) -> None:
        from nearner.formats.docbin import write_docbin

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "records.spacy")
            write_docbin(pieces, path)
            with path.open("rb") as written:
                shutil.copyfileobj(written, file)

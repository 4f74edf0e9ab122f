"""One open input, as readers see it: a look at its start, then its content as a stream."""

from __future__ import annotations

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path

from nearner.files.compression import file_name, read_blocks
from nearner.files.decoding import check_encoding, decode_blocks, split_lines
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.record import Record

#: The longest text of a record, in characters. A longer one is a bad record.
MAX_TEXT = 20_000_000
#: The most of a file that one record may take up, markup included. More ends the reading.
MAX_RECORD_BYTES = 50_000_000
MAX_RECORD_LINES = 1_000_000
COMPRESSED = (".gz", ".bz2", ".xz", ".zip")

# An XML file's own word for its encoding. Editors save in the usual ones without changing the
# declaration, so for those the bytes are trusted over it.
_DECLARED = re.compile(
    rb"""\s*<\?xml[^>]*encoding\s*=\s*["']"""
    rb"(?!utf|iso-8859-1\b|latin-?1\b|(?:windows-|cp)1252|(?:us-)?ascii)([\w.-]+)",
    re.IGNORECASE,
)

#: What a reader gives. It yields the error of a bad record, and raises one that ends the file.
Items = Iterator[Record | InputError]


def plain_name(path: Path) -> Path:
    """The last part of `path`, without the suffix of its compression."""
    return Path(path.stem if path.suffix.lower() in COMPRESSED else path.name)


class InputFile:
    def __init__(
        self, path: Path, blocks: Iterator[bytes], columns: Mapping[str, str], encoding: str | None
    ) -> None:
        self.path, self.encoding = path, encoding
        #: False if the mentions would be discarded, so that a reader need not judge them.
        self.with_mentions = True
        self.name = file_name(path)
        self.stem = "stdin" if str(path) == "-" else plain_name(path).stem
        self.suffix = plain_name(path).suffix.lower()
        #: The user's names for a table's "id", "title", "abstract" and "mentions" columns.
        self.columns = columns
        #: What its numbered places are called in messages.
        self.place = "line"
        #: The fields that were not read, each with what it looks like: "text" or "annotations".
        self.unused: dict[str, str] = {}
        #: The lines that a parser has not counted, since it was started again after a fault.
        self.lines_skipped = 0
        self._warned: set[str] = set()
        #: How many mentions the reader had to adjust, by kind.
        self.adjusted: Counter[str] = Counter()
        self._records = self._record_bytes = self._record_lines = 0
        self._rest = blocks
        self.first_block = next(self._rest, b"")
        if not encoding and (declared := _DECLARED.match(self.first_block)):
            self.encoding = declared[1].decode()
        check_encoding(self.encoding, self.name)

    @cached_property
    def head(self) -> str:
        """The start of the text, with LF line ends and no leading white space."""
        text = next(decode_blocks([self.first_block], self.name, self.encoding, lambda _: None), "")
        return text.replace("\r\n", "\n").replace("\r", "\n").lstrip()

    @cached_property
    def head_lines(self) -> list[str]:
        return self.head.split("\n", 200)[:200]

    def whole(self, most: float = math.inf) -> bytes:
        blocks, size = [], 0
        for block in chain([self.first_block], self._rest):
            blocks.append(block)
            if (size := size + len(block)) > most:
                raise self.error(None, f"over the limit of {most:,} bytes")
        return b"".join(blocks)

    def blocks(self) -> Iterator[bytes]:
        for block in chain([self.first_block], self._rest):
            self._record_bytes += len(block)
            self._record_lines += block.count(b"\n")
            if self._record_bytes > MAX_RECORD_BYTES or self._record_lines > MAX_RECORD_LINES:
                limit = f"{MAX_RECORD_BYTES:,} bytes or {MAX_RECORD_LINES:,} lines"
                advice = "if each line is a document, give --from lines"
                place = f"record {self._records + 1}"
                raise InputError(self.name, place, f"over the limit of {limit}; {advice}")
            yield block

    def end_record(self) -> None:
        self._records += 1
        self._record_bytes = self._record_lines = 0

    def chunks(self) -> Iterator[str]:
        def on_zero(line: int) -> None:
            self.warn("zero", line, "a zero byte, which no text should hold, is read as a space")

        return decode_blocks(self.blocks(), self.name, self.encoding, on_zero)

    def lines(self) -> Iterator[str]:
        return split_lines(self.chunks(), self.name)

    def error(self, line: int | None, cause: str) -> InputError:
        return InputError(
            self.name, f"{self.place} {line + self.lines_skipped}" if line else None, cause
        )

    def warn(self, kind: str, line: int | None, cause: str) -> None:
        """Only the file's first warning of each `kind` is given."""
        if kind not in self._warned:
            self._warned.add(kind)
            warnings.warn(str(self.error(line, cause)), NearnerWarning, stacklevel=2)


@contextmanager
def open_input(
    path: Path, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> Iterator[InputFile]:
    with closing(read_blocks(path, workbook=True)) as blocks:
        yield InputFile(path, blocks, columns or {}, encoding)


def titled_record(record_id: str, title: str, abstract: str) -> Record:
    """A record whose text is the title, one space and the abstract, or whichever there is."""
    text = f"{title} {abstract}" if title and abstract else title or abstract
    return Record(record_id, text, title_end=len(title) if title else None)


def shown(text: object) -> str:
    """A short quotation of a user's text for a message, with control characters escaped."""
    text = str(text)
    return repr(text if len(text) <= 60 else text[:60] + "...")

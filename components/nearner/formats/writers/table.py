"""CSV and TSV for spreadsheets: a row for each mention.

A layer or an attribute adds a column, so the header is written only once the rows have been seen.
"""

from __future__ import annotations

import csv
import io
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any

from nearner.files.guard import is_stream
from nearner.formats.attributes import is_plain_text, value_as_json
from nearner.formats.input_file import shown
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Expected, Writer, warn_of_losses
from nearner.formats.writers.opening import opened, scratch_file
from nearner.formats.writers.safe import spreadsheet_cell, utf8

_COLUMNS = ["id", "start", "end", "label", "text", "confidence", "kb_id"]
_LAYER = "layer"
#: Standard output and pipes cannot wait for the last document, so this many decide their columns.
LOOK_AHEAD = 1000

#: A record's lines with the usual columns; and if any has more, each line's further cells.
_Piece = tuple[str, list[dict[str, str]]]


class Table(Writer):
    def __init__(self, extension: str, separator: str) -> None:
        self.extensions, self._separator = (extension,), separator

    def holds_layer(self, name: str) -> bool:
        return is_plain_text(name)

    def holds_attribute(self, name: str, value: Any) -> bool:
        return is_plain_text(name) and name != _LAYER and name not in _COLUMNS

    def encode(self, record: Record, losses: Counter[str]) -> _Piece:
        layered = list(record.all_mentions())
        lines = self._lines(
            [
                spreadsheet_cell(record.id),
                mention.start,
                mention.end,
                spreadsheet_cell(mention.label),
                spreadsheet_cell(record.text[mention.start : mention.end]),
                mention.confidence,
                spreadsheet_cell(mention.kb_id or ""),
            ]
            for _, mention in layered
        )
        has_more = record.layers or any(mention.attributes for mention in record.mentions)
        return lines, [_further_cells(*pair) for pair in layered] if has_more else []

    def save(self, pieces: Iterable[_Piece], path: Path | None, expected: Expected) -> None:
        rest = iter(pieces)
        with opened(path) as file, scratch_file(path) as scratch:
            columns = dict.fromkeys([*expected.flags, *([_LAYER] if expected.layers else [])])
            #: How many lines were written with each number of further columns, which only grows.
            widths: Counter[int] = Counter()
            for piece in islice(rest, LOOK_AHEAD if is_stream(path) else None):
                columns.update((name, None) for cells in piece[1] for name in cells)
                scratch.write(self._widened(piece, columns))
                widths[len(columns)] += piece[0].count("\n")
            file.write(utf8(self._lines([[*_COLUMNS, *map(spreadsheet_cell, columns)]])))
            scratch.seek(0)
            for width, count in widths.items():
                if end := utf8(self._separator) * (len(columns) - width):
                    file.writelines(line[:-1] + end + b"\n" for line in islice(scratch, count))
            shutil.copyfileobj(scratch, file)
            self._write_in_fixed_columns(rest, columns, file)

    def _write_in_fixed_columns(
        self, pieces: Iterator[_Piece], columns: dict[str, None], file: IO[bytes]
    ) -> None:
        losses: Counter[str] = Counter()
        for lines, further in pieces:
            for name in (name for cells in further for name in cells if name not in columns):
                cause = f"none was in the first {LOOK_AHEAD:,} documents; write to a file with -o"
                losses[f"values of {shown(name)} left out, as {cause}"] += 1
            if further and _LAYER not in columns:  # A layer's mentions would pass for entities.
                count = sum(_LAYER not in cells for cells in further)
                lines, further = "".join(lines.splitlines(keepends=True)[:count]), further[:count]
            file.write(self._widened((lines, further), columns))
        warn_of_losses(losses)

    def _lines(self, rows: Iterable[Sequence[object]]) -> str:
        lines = io.StringIO()
        csv.writer(lines, delimiter=self._separator, lineterminator="\n").writerows(rows)
        return lines.getvalue()

    def _widened(self, piece: _Piece, columns: dict[str, None]) -> bytes:
        """The lines with the further columns. No cell holds a line break."""
        lines, further = piece
        if not columns:
            return utf8(lines)
        if not further:
            return utf8(lines.replace("\n", self._separator * len(columns) + "\n"))
        ends = self._lines(["", *(cells.get(name, "") for name in columns)] for cells in further)
        pairs = zip(lines.splitlines(), ends.splitlines(keepends=True), strict=True)
        return utf8("".join(start + end for start, end in pairs))


def _further_cells(layer: str | None, mention: Mention) -> dict[str, str]:
    cells = {_LAYER: spreadsheet_cell(layer)} if layer else {}
    for name, value in mention.attributes.items():
        cells[name] = spreadsheet_cell(value) if isinstance(value, str) else value_as_json(value)
    return cells

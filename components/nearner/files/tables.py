"""CSV and TSV files, as programs and spreadsheets save them."""

from __future__ import annotations

import csv
import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from nearner.files.compression import file_name
from nearner.files.decoding import MAX_LINE, read_lines
from nearner.files.errors import InputError

#: What a spreadsheet saves for a formula that failed. A row that starts with one is no comment.
CELL_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\t,; ]*', re.IGNORECASE)
# A cell of a TSV line that goes on after its closing quotation mark, so the marks are text.
_QUOTED = r'"[^"]*(?:""[^"]*)*"'
_QUOTES_AS_TEXT = re.compile(rf'(?:(?:{_QUOTED}|[^"\t][^\t]*|)\t)*{_QUOTED}[^"\t]')
#: A quoted cell is followed for so many characters, with each line counted as a few more.
_LONGEST_ROW, _LINE_COST = 25_000_000, 50

# The limit is the whole process's, and its default of 128 kB is less than a full-text article.
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


@lru_cache(maxsize=1024)
def plain_header(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def columns_named(header: Sequence[str], names: Iterable[str]) -> list[int]:
    """The columns with these plain `names`, in the order of the names."""
    plain = list(map(plain_header, header))
    return [plain.index(name) for name in names if name in plain]


def sniff_separator(lines: list[str]) -> str:
    """The separator that cuts most rows into the same number of cells; a tab if none does.

    csv.Sniffer failed on 12 of 96 real exports, with each separator, captioned or not.
    """
    sample = [line[:100_000] + "\n" for line in lines if line.strip()]

    def merit(separator: str) -> float:
        widths = [len(row) for row in csv.reader(sample, delimiter=separator)] or [1]
        if separator == "\t" and (widths[0] > 1 or 2 * widths.count(1) < len(widths)):
            # Tabs are never punctuation, so ragged rows are no sign against them. But if the first
            # row has none, they may lie in the cells of a table that another separator fits whole.
            return 3.0 if widths[0] > 1 else 1.2
        # The first row is the header, unless captions stand above a table of regular rows.
        count, usual = max((count, width) for width, count in Counter(widths).items())
        by_header = widths.count(widths[0]) / len(widths) + 0.3 if widths[0] > 1 else 0.0
        by_rows = count / len(widths) if usual > 1 and count > 1 else 0.0
        return max(by_header, by_rows) + (min(usual, 50) / 1000 if by_header or by_rows else 0.0)

    return max("\t,;|", key=merit)


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a cell runs over these lines only because of a stray quotation mark.

    `width` is the most cells that a row has had.
    """
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # Two stray marks may pair up. Then each line is a whole row, by its tabs or by its id.
    if separator == "\t":
        return width > 1 and all(line.count("\t") == width - 1 for line in lines)
    ids = {re.sub(r"\d+", "0", line.partition(separator)[0]) for line in lines}
    is_whole = all(
        len(re.findall(f"{re.escape(separator)}[^ ]", line)) >= width - 1 for line in lines
    )
    return is_whole and width > 1 and len(ids) == 1 and "0" in ids.pop()


def split_rows_or_errors(
    lines: Iterable[str], name: str
) -> Iterator[tuple[int, list[str] | InputError]]:
    """Each row that is not blank, with the number of the line that it starts on.

    A quotation mark that opens a cell and does not close it costs at most its own line. In a TSV
    file, which need not quote, it is text.
    """
    lines = iter(lines)
    waiting = deque(islice(lines, 50))
    if hint := _EXCEL_HINT.fullmatch(waiting[0]) if waiting else None:
        waiting[0] = ""
    separator = hint[1] if hint else sniff_separator(list(waiting))

    def next_line() -> str | None:
        return waiting.popleft() if waiting else next(lines, None)

    def more(row: list[str]) -> Iterator[str]:
        yield row[0]
        size = 0
        while size < _LONGEST_ROW and (line := next_line()) is not None:
            row.append(line + "\n")
            size += len(line) + _LINE_COST
            yield row[-1]
        raise csv.Error

    number = width = 0
    for line in iter(next_line, None):
        number += 1
        row, cells = [line + "\n"], None
        if '"' not in line or (separator == "\t" and _QUOTES_AS_TEXT.match(line)):
            cells = line.split(separator)
        else:
            with suppress(csv.Error):
                cells = next(csv.reader(more(row), delimiter=separator, skipinitialspace=True))
        if cells is None or (len(row) > 1 and _swallows_rows(row, separator, width)):
            waiting.extendleft(later[:-1] for later in reversed(row[1:]))
            cells = line.split(separator)
            may_be_cut = len(row) == 1 and (len(cells) < width or cells[-1].startswith('"'))
            if separator != "\t" or may_be_cut:
                cause = "a quotation mark opens a cell and never closes; is the file cut short?"
                yield number, InputError(name, f"line {number}", cause)
                continue
            del row[1:]
        if any(map(str.strip, cells)):
            width = max(width, len(cells))
            yield number, cells
        number += len(row) - 1


def split_rows(lines: Iterable[str], name: str) -> Iterator[tuple[int, list[str]]]:
    """The same, but a bad row ends the reading."""
    for number, row in split_rows_or_errors(lines, name):
        if isinstance(row, InputError):
            raise row
        yield number, row


def read_rows(path: str | os.PathLike[str]) -> Iterator[tuple[int, list[str]]]:
    """Stream a table's rows as (line number, cells), leaving out blank ones."""
    return split_rows(read_lines(path), file_name(path))

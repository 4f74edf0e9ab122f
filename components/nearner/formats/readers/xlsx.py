"""Excel's .xlsx. Each sheet is a table, with the columns that a CSV file would have."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from nearner.files.errors import InputError
from nearner.formats.columns import ROLES
from nearner.formats.input_file import InputFile, Items, shown
from nearner.formats.readers import table

TAKES_COLUMNS = ROLES

#: The most bytes that a workbook may unpack to. Text packs by about 4 to 1, and cells by 20.
MAX_UNPACKED = 500_000_000
#: Past its first `_ALWAYS_UNPACKED` bytes, it may not unpack to more than this times its size.
MAX_RATIO, _ALWAYS_UNPACKED = 200, 20_000_000
#: Excel's own limits.
_MAX_ROWS, _MAX_CELL = 1_048_576, 32_767


def recognises(source: InputFile) -> bool:
    """Any other zip has been unpacked already."""
    return source.first_block.startswith(b"PK\x03\x04")


def _packed(source: InputFile) -> io.BytesIO:
    data = io.BytesIO(source.whole(MAX_UNPACKED))
    with zipfile.ZipFile(data) as archive:  # No member gives more bytes than its entry states.
        size = sum(member.file_size for member in archive.infolist())
    if size > min(MAX_UNPACKED, _ALWAYS_UNPACKED + MAX_RATIO * data.getbuffer().nbytes):
        limit = f"{MAX_UNPACKED:,} bytes or {MAX_RATIO} times its size"
        raise source.error(None, f"it unpacks to over the limit of {limit}; save it as CSV")
    return data


@contextmanager
def _opening(source: InputFile) -> Iterator[None]:
    """openpyxl lets its parsers' errors through, and warns of styles that it cannot keep."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except InputError:
        raise
    except Exception as error:
        raise source.error(None, f"damaged, or not an Excel workbook ({error!r:.100})") from error


def _rows(source: InputFile, sheet: Any) -> table.Rows:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows, width = sheet.iter_rows(values_only=True), 0
    for number in range(1, _MAX_ROWS + 2):
        with _opening(source):
            if (row := next(rows, None)) is None:
                return
        cells = ["" if value is None else unescape(str(value)) for value in row]
        if any(len(cell) == _MAX_CELL for cell in cells):
            source.warn(
                "cut", number, f"a cell has {_MAX_CELL:,} characters, where Excel cuts text"
            )
        if any(map(str.strip, cells)):
            width = max(width, len(cells))
            cells = [cell.replace("\r\n", "\n") for cell in cells]
            yield number, cells + [""] * (width - len(cells))
    raise source.error(None, f"a sheet has more than Excel's limit of {_MAX_ROWS:,} rows")


def read(source: InputFile) -> Items:
    import openpyxl

    with _opening(source):
        book = openpyxl.load_workbook(_packed(source), read_only=True, data_only=True)
    name, faults, has_table = source.name, [], False
    source.place = "row"
    for sheet in book.worksheets:
        source.name = f"{name}, sheet {shown(sheet.title)}"
        rows = _rows(source, sheet)
        if (first := next(rows, None)) is None:
            continue
        try:
            header = table.find_header(source, chain([first], rows))
        except InputError as error:
            faults.append(error)
            continue
        has_table = True
        # Cells are never shifted in a sheet, so one beyond the header is only a note.
        yield from table.records(source, header, ((n, _within(c, header)) for n, c in rows))
    source.name = name
    if faults and not has_table:
        raise faults[0]
    for fault in faults:
        source.warn(fault.file, None, f"a sheet is left out: {fault}")


def _within(cells: list[str] | InputError, header: list[str]) -> list[str] | InputError:
    return cells[: len(header)] if isinstance(cells, list) else cells

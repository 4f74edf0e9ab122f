"""Term lists: one term a line, or a CSV or TSV table with or without a header."""

from __future__ import annotations

import csv
import re
import warnings
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from nearner.files.errors import NearnerWarning
from nearner.files.tables import (
    CELL_ERRORS,
    columns_named,
    plain_header,
    sniff_separator,
    split_rows,
)
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.term import NAME, SYNONYM, Term

SETTINGS = ("categories",)

# Headings, in lower case without spaces or punctuation, each in the order of preference.
_TERM = "term terms preferredlabel preferredname preferredterm name names termname conceptname"
_TERM += " symbol approvedsymbol genesymbol text string str pattern mention label"
_ID = "id kbid conceptid termid classid identifier curie cui code accession hgncid geneid"
_SYNONYMS = "synonyms synonym aliases alias aliassymbols"
_CATEGORY = "category categories semantictype semantictypes type"
#: What the first line of a plain list may be, rather than a term.
_HEADINGS = set(_TERM.split()) - {"text", "string", "str", "pattern", "mention", "label"}
# From the surest sign of an id to the weakest: X:1, a number, D000001.
_ID_SHAPES = [r"[A-Za-z][\w.]*:[^\s,;]+", r"\d+", r"[A-Za-z_]+[-_]?\d[\d.\-]*[A-Za-z]?"]
# "1,2-dioxane" and "1,4-dioxane" are no numbered table.
_LOCANTS = re.compile(r"\d+,\d+[,'-][^\t]*$")
_COMMENTS = ("#", "```")
_TITLE_LINES = 10


class _Columns(NamedTuple):
    term: int
    id: int | None = None
    synonyms: tuple[int, ...] = ()
    category: int | None = None


def recognises(head: list[str]) -> bool:
    return True


def read(file: TermFile, source: TermSource) -> Iterator[Term]:
    sample = _uncommented(file.head)
    has_tabs = any("\t" in line.strip() for line in sample)
    is_table = has_tabs or ".csv" in map(str.lower, file.path.suffixes)
    for number, line in enumerate(file.head[:_TITLE_LINES]):
        separator, above = sniff_separator([line]), _uncommented(file.head[:number])
        # "baldness, pattern" is a term. A header of one known name needs a table around it.
        is_regular = all(re.search(rf"[{separator}]\S|[{separator}]$", other) for other in sample)
        is_sure = "\t" in line.strip() or is_regular or (is_table and ", " not in line)
        if columns := _named_columns(header := _rows([line])[0], is_sure):
            if above:
                _warn(file, f"the {len(above)} line(s) above its header are left out")
            return _table(file, source, columns, line, len(header))
    for skipped in range(min(_TITLE_LINES, len(sample) // 2 + 1)):
        columns = _columns_by_ids(sample[skipped:], is_table)
        if columns and (not skipped or ":" in sample[skipped]):
            if skipped:
                _warn(file, f"its first {skipped} line(s) are taken for a title or header")
            elif columns.synonyms:
                _warn(file, "the columns after the id and the term are read as synonyms")
            return _table(file, source, columns, sample[skipped])
    is_wide = has_tabs or all(len(row) > 1 for row in _rows(sample))
    if sample and is_table and is_wide and not all(map(_LOCANTS.match, sample)):
        _warn(file, "only the first column is read, since none holds ids")
        return _table(file, source, _Columns(0), sample[0])
    return _plain(file)


def _uncommented(lines: list[str]) -> list[str]:
    return [line for line in lines if not line.startswith(_COMMENTS)]


def _warn(file: TermFile, guess: str) -> None:
    message = f"{file.name}: {guess}. To be sure, give it a header such as 'id, term, synonyms'"
    warnings.warn(message, NearnerWarning, stacklevel=2)


def _rows(lines: list[str]) -> list[list[str]]:
    separator = "\t" if any("\t" in line.strip() for line in lines) else sniff_separator(lines)
    return [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)]


def _named_columns(cells: list[str], is_table: bool) -> _Columns | None:
    """The columns that a header names. A row with an id is data, whose term may be "pattern"."""
    if len(cells) < 2 or any(re.fullmatch(r"\w+:\d+|\d+", cell) for cell in cells):
        return None
    term, concept, synonyms, category = (
        columns_named(cells, names.split()) for names in (_TERM, _ID, _SYNONYMS, _CATEGORY)
    )
    concept += [at for at, cell in enumerate(cells) if cell.lower().endswith((" id", "_id"))]
    if not is_table and len({*term, *concept, *synonyms, *category}) < 2:
        return None
    if not term and concept and not synonyms:  # As in "id, disease".
        term = [at for at, cell in enumerate(cells) if cell and at not in concept + category]
    if not (texts := term[:1] + synonyms):
        return None
    return _Columns(texts[0], next(iter(concept), None), tuple(texts[1:]), *category[:1])


def _columns_by_ids(sample: list[str], is_table: bool) -> _Columns | None:
    """The columns of a table without a header, if one of them looks like ids."""
    rows = _rows(sample)
    if not any(any(row[1:]) for row in rows) or all(map(_LOCANTS.match, sample)):
        return None
    if min(map(len, rows)) < 2 and "\t" not in "".join(map(str.strip, sample)):
        return None
    columns = list(zip_longest(*rows, fillvalue=""))
    is_prose = all(", " in line for line in sample)  # As "trisomy, 21" is.
    for shape in _ID_SHAPES if is_table else _ID_SHAPES[: 1 if is_prose else 2]:
        for at, cells in enumerate(columns):
            if any(cells) and all(re.fullmatch(shape, cell) for cell in cells if cell):
                term, *synonyms = (other for other in range(len(columns)) if other != at)
                return _Columns(term, at, tuple(synonyms))
    return None


def _plain(file: TermFile) -> Iterator[Term]:
    first = True
    for _, line in file.numbered():
        text = line.strip()
        if len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"').strip()
        if not text.startswith(_COMMENTS):
            if first and plain_header(text) in _HEADINGS:
                message = f"{file.name}: its first line, {text!r}, is taken for a header"
                warnings.warn(
                    f"{message}; if it is a term, move it down", NearnerWarning, stacklevel=2
                )
            else:
                yield Term(text)
            first = False


def _body(file: TermFile, start: str, is_header: bool) -> Iterator[str]:
    """The lines from `start`. Earlier ones, comments and repeats of the header are made blank."""
    lines = file.lines()
    for line in iter(lines.__next__, start):
        yield line if line.startswith(CELL_ERRORS) and not is_header else ""
    yield start
    for line in lines:
        is_comment = line.startswith(_COMMENTS) and not line.startswith(CELL_ERRORS)
        yield "" if is_comment or (is_header and line == start) else line


def _without_errors(
    file: TermFile, rows: Iterator[tuple[int, list[str]]]
) -> Iterator[tuple[int, list[str]]]:
    """The rows with a spreadsheet's errors made empty, and a warning at the first."""
    warned = False
    for number, row in rows:
        cleared = ["" if cell in CELL_ERRORS else cell for cell in row]
        if cleared != row and not warned:
            message = f"{file.name}, line {number}: errors such as #N/A are read as empty cells"
            warnings.warn(message, NearnerWarning, stacklevel=2)
            warned = True
        yield number, cleared


def _table(
    file: TermFile, source: TermSource, columns: _Columns, start: str, width: int = 0
) -> Iterator[Term]:
    """The terms from the line `start`, which is a header if it is given a `width`."""
    rows = split_rows(_body(file, start, width > 0), file.name)
    if width:
        next(rows)
    for number, row in _without_errors(file, rows):
        cells: dict[int | None, str] = dict(enumerate(map(str.strip, row)))
        if width and any(map(str.strip, row[width:])):
            raise file.error(
                number, f"more cells than the header's {width}; put the term in quotes"
            )
        concept = cells.get(columns.id, "")
        types = _items(cells.get(columns.category, "")) if source.categories else ()
        yield Term(cells.get(columns.term, ""), concept, NAME, types)
        for column in columns.synonyms:
            for synonym in _items(cells.get(column, "")):
                yield Term(synonym, concept, SYNONYM, types)


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"\||; ", cell))))

"""NCBI Gene's gene_info, with 15 or 16 columns. Its header has changed, so it is read by place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nearner.files.errors import InputError
from nearner.files.tables import CELL_ERRORS, split_rows
from nearner.lexicon.entry import Entry, xref
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.term import NAME, RELATED, SYNONYM, Term

SETTINGS = ("only",)

_HEADER = re.compile(r"(?=.*\btax_id\b).*\bgeneid\b", re.IGNORECASE)
_COLUMNS = "tax_id geneid symbol locustag synonyms dbxrefs chromosome map_location description"
_ROW = re.compile(r"\d+\t\d+(\t[^\t]*){13}")


def recognises(head: list[str]) -> bool:
    return any(_HEADER.match(line[:1000]) or _ROW.match(line) for line in head[:5])


def gene_symbol(text: str, gene: str, kind: int) -> Term:
    """Symbols such as IMPACT and CLOCK are words in lower case, whatever their length."""
    return Term(text, gene, kind, cased=(text.isalpha() and text.isupper()) or None)


def _is_row(line: str) -> bool:
    return line.startswith(CELL_ERRORS) or not (line.startswith("#") or _HEADER.match(line))


def _rows(file: TermFile) -> Iterator[tuple[int, list[str]]]:
    lines = (line if _is_row(line) else "" for line in file.lines())
    return split_rows(lines, file.name)


def _genes(file: TermFile, source: TermSource) -> Iterator[list[str]]:
    for line in filter(_HEADER.match, file.head[:5]):
        if _COLUMNS not in " ".join(re.findall(r"\w+", line.lower())):
            raise InputError(file.name, None, f"gene_info's columns must start: {_COLUMNS}")
    for number, row in _rows(file):
        cells = [cell.strip() for cell in row]
        if len(cells) < 15 or not cells[1].isdigit():
            raise file.error(number, "expected gene_info's 15 or 16 columns, the second a GeneID")
        if cells[0] in CELL_ERRORS:
            raise file.error(number, f"expected a tax_id, found the spreadsheet error {cells[0]}")
        if cells[2] != "NEWENTRY" and (not source.only or cells[0] in source.only):
            yield cells


def entries(file: TermFile, source: TermSource) -> Iterator[Entry]:
    """The symbol is the preferred name, and the full name comes second."""
    for cells in _genes(file, source):
        names = [(cells[column], NAME) for column in (2, 8, 10, 11)]
        names += [(text, SYNONYM) for text in [*cells[4].split("|"), cells[3]]]
        names += [(text, RELATED) for text in cells[13].split("|")]
        yield Entry(
            f"NCBIGene:{cells[1]}",
            [name for name in names if name[0] != "-"],
            xrefs=[xref(other) for other in cells[5].split("|") if ":" in other],
            taxon=f"NCBITaxon:{cells[0]}",
        )


def read(file: TermFile, source: TermSource) -> Iterator[Term]:
    for cells in _genes(file, source):
        gene, seen = f"NCBIGene:{cells[1]}", {"", "-"}
        symbols = [(cells[2], NAME), (cells[10], NAME)]
        symbols += [(text, SYNONYM) for text in [*cells[4].split("|"), cells[3]]]
        names = [(cells[8], NAME), (cells[11], NAME)]
        names += [(text, SYNONYM) for text in cells[13].split("|")]
        for place, (text, kind) in enumerate(symbols + names):
            if text not in seen:
                seen.add(text)
                yield (gene_symbol if place < len(symbols) else Term)(text, gene, kind)

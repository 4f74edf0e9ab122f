"""FamPlex's grounding_map.csv: a text, then pairs of a database and an id (Bachman et al. 2018)."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nearner.files.tables import split_rows
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.term import SYNONYM, Term

SETTINGS = ()


def recognises(head: list[str]) -> bool:
    return any(re.search(r'[,;\t] *"?FPLX"? *[,;\t]', line) for line in head[:5])


def read(file: TermFile, source: TermSource) -> Iterator[Term]:
    """The families and complexes alone: the file also has texts for single genes."""
    for number, row in split_rows(file.lines(), file.name):
        text, *cells = map(str.strip, row)
        if len(cells) < 2:
            raise file.error(number, "expected a text, a database and an id")
        if text == "FPLX" or "FPLX" in cells[1::2]:
            raise file.error(number, "expected a text, and then each database before its id")
        if family := dict(zip(cells[::2], cells[1::2], strict=False)).get("FPLX"):
            yield Term(text, f"FPLX:{family}", SYNONYM)

"""The UMLS's MRCONSO.RRF, with semantic types from MRSTY.RRF and groups from SemGroups.txt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from nearner.files.errors import InputError
from nearner.lexicon.entry import Entry
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.term import NAME, SYNONYM, Term

SETTINGS = ("only", "categories")

_SHAPES = {
    "MRCONSO.RRF": re.compile(r"C[L\d]\d{6}\|[A-Z]{3}\|", re.IGNORECASE),
    "MRSTY.RRF": re.compile(r"C[L\d]\d{6}\|T\d{3}\|", re.IGNORECASE),
    "SemGroups.txt": re.compile(r"[A-Z]{4}\|[^|]*\|T\d{3}\|"),
}
# Built in, so that the usual case needs no SemGroups.txt.
_DISORDERS = "T019 T020 T033 T037 T046 T047 T048 T049 T050 T184 T190 T191"


def recognises(head: list[str]) -> bool:
    return any(shape.match(line.strip()) for shape in _SHAPES.values() for line in head[:5])


def _is(file: TermFile, role: str) -> bool:
    return any(_SHAPES[role].match(line.strip()) for line in file.head[:5])


def _rows(file: TermFile, columns: int) -> Iterator[list[str]]:
    for number, line in file.numbered():
        cells = line.strip().split("|")
        if len(cells) < columns:
            cause = f"expected {columns} fields between '|', found {len(cells)}"
            raise file.error(
                number, f"{cause}; if it comes in parts, such as .aa.gz, give them all"
            )
        yield cells


def read(file: TermFile, source: TermSource) -> Iterator[Term]:
    return (term for term, _ in _atoms(file, source))


def entries(file: TermFile, source: TermSource) -> Iterator[Entry]:
    for concept, group in groupby(_atoms(file, source), lambda atom: atom[0].id):
        atoms = sorted(group, key=lambda atom: atom[0].kind)
        xrefs = list(dict.fromkeys(code for _, code in atoms if code))
        yield Entry(concept, [(term.text, term.kind) for term, _ in atoms], xrefs=xrefs)


def _atoms(file: TermFile, source: TermSource) -> Iterator[tuple[Term, str]]:
    """English terms that are not suppressed, each with its id in MeSH or HPO, or "".

    The other two kinds of file give none themselves.
    """
    if _is(file, "MRSTY.RRF") or _is(file, "SemGroups.txt"):
        if not any(_is(other, "MRCONSO.RRF") for other in source.files):
            raise InputError(file.name, None, "this holds no terms; list MRCONSO.RRF with it")
        return
    types = _semantic_types(file, source) if source.only or source.categories else {}
    for cells in _rows(file, 18):
        concept = cells[0]
        wanted = cells[1].upper() == "ENG" and cells[16].upper() in ("N", "")
        if wanted and (not source.only or concept in types):
            preferred = cells[2] == "P" and cells[4] == "PF"
            categories = types.get(concept, ()) if source.categories else ()
            kind = NAME if preferred else SYNONYM
            code = {"MSH": f"MESH:{cells[13]}", "HPO": cells[13]}.get(cells[11].upper(), "")
            yield Term(cells[14].strip(), f"UMLS:{concept}", kind, categories), code


def _semantic_types(file: TermFile, source: TermSource) -> dict[str, tuple[str, ...]]:
    """The types of each concept, of those that the source asks for."""
    listed = [other for other in source.files if _is(other, "MRSTY.RRF")]
    beside = [TermFile(path, file.encoding) for path in sorted(file.path.parent.glob("MRSTY.RRF*"))]
    if not listed and not beside:
        raise InputError(file.name, None, "semantic types need MRSTY.RRF: add it to 'path'")
    wanted = _wanted_types(file, source)
    types: dict[str, tuple[str, ...]] = {}
    for table in listed or beside:
        for concept, code, *_ in _rows(table, 6):
            if not wanted or code in wanted:
                types[concept] = (*types.get(concept, ()), code)
    return types


def _wanted_types(file: TermFile, source: TermSource) -> set[str]:
    groups = {"DISO": _DISORDERS.split()}
    for other in source.files:
        if _is(other, "SemGroups.txt"):
            for group, _, code, *_ in _rows(other, 4):
                groups.setdefault(group, []).append(code)
    wanted = {code for name in source.only for code in groups.get(name.upper(), [name.upper()])}
    for code in wanted:
        if not re.fullmatch(r"T\d{3}", code):
            cause = f"'only' names {code}: give types such as T047, or add SemGroups.txt to 'path'"
            raise InputError(file.name, None, cause)
    return wanted

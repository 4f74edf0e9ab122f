"""MEDLINE text, which PubMed exports as its "PubMed" format and as .nbib."""

from __future__ import annotations

import re

from nearner.files.errors import InputError
from nearner.formats.input_file import InputFile, Items, shown
from nearner.formats.readers.tagged import (
    Fields,
    check_chosen_tags,
    first_field,
    record_of,
    style_of,
)
from nearner.formats.record import Record

HOLDS_MENTIONS = False
TAKES_COLUMNS = ("id", "title", "abstract")

_FIELD = re.compile(r"([A-Z][A-Z0-9]{1,3})\s*[-–—](?:\s+(.*)|$)", re.IGNORECASE)
_PMID = re.compile(r"\s*PMID\s*[-–—]\s", re.IGNORECASE)
_PROSE = {"TI", "BTI", "TT", "AB", "OAB", "AD", "COIS", "CI", "SO"}
_USUAL_STYLE = style_of("AB  - ")


def recognises(source: InputFile) -> bool:
    lines = source.head_lines[:20]
    return any(map(_PMID.match, lines)) and sum(bool(_FIELD.match(line)) for line in lines) > 1


def _other_abstract(lines: list[tuple[str, list[str]]]) -> list[str]:
    """The first in English, else the first. One with no OABL after it is in English."""
    others: list[tuple[str, list[str]]] = []
    for tag, values in lines:
        if tag == "OAB":
            others.append(("eng", values))
        elif tag == "OABL" and others:
            others[-1] = values[0].lower(), others[-1][1]
    return min(others, key=lambda other: other[0] != "eng", default=("", []))[1]


def _parse(source: InputFile, lines: list[tuple[int, str]]) -> Record | InputError:
    entries: list[tuple[str, list[str]]] = []
    tag, style, has_title = "", None, False
    for number, line in lines:
        match = _FIELD.match(line)
        if match and (tag not in _PROSE or style != _USUAL_STYLE or style_of(line) == style):
            tag, style = match[1].upper(), style_of(line)
            if tag == "TI" and has_title:
                return source.error(number, "a second title; does a record lack its PMID line?")
            has_title = has_title or tag == "TI"
            entries.append((tag, [(match[2] or "").strip()]))
        elif entries and (line[0].isspace() or tag in _PROSE):  # Pasting loses a line's indent.
            entries[-1][1].append(line.strip())
        elif entries:
            return source.error(number, f"expected 'TAG - value', found {shown(line)}")
    fields: Fields = {}
    for tag, values in entries:
        fields.setdefault(tag, []).extend(values)
    if "OAB" in fields:
        fields["OAB"] = _other_abstract(entries)
    if not (pmid := first_field(fields, "PMID")):
        return source.error(lines[0][0], "this record has no PMID line")
    return record_of(source, fields, pmid, ["TI", "BTI", "TT"], ["AB", "OAB"])


def read(source: InputFile) -> Items:
    check_chosen_tags(source)
    lines: list[tuple[int, str]] = []
    has_pmid = after_blank = False
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            is_pmid = bool(_PMID.match(line))
            if is_pmid and (has_pmid or after_blank) and lines:
                if any(_FIELD.match(text) for _, text in lines):  # Else it is the file's caption.
                    yield _parse(source, lines)
                lines = []
            has_pmid = has_pmid or is_pmid
            lines.append((number, line.lstrip() if is_pmid else line))
        after_blank = not line.strip()
    if any(_FIELD.match(text) for _, text in lines):
        yield _parse(source, lines)

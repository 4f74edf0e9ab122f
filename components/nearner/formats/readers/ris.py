"""RIS, as reference managers and bibliographic databases export it."""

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

_FIELD = re.compile(r"([A-Z][A-Z0-9]\s{1,3}|[A-Za-z][a-z0-9]\s\s)[-–—](?:\s+(.*)|$)")
_TITLES, _ABSTRACTS = ("TI", "T1", "CT", "BT"), ("AB", "N2")
#: The tag that holds a bare PMID, by a word of the database's name. Elsewhere they mean otherwise.
_PMID_TAGS = {"": "PM", "embase": "C5", "scopus": "C2"}
#: Tags in which a PMID comes with its name, as from Zotero and EBSCO, or as an address.
_NOTES = ("AN", "N1", "U2", "C2", "M2", "UR")
_NAMED_PMID = re.compile(
    r"(?:\bPMID:? *(?:NLM)?|\bPUBMED[: ]+|^NLM"
    r"|pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/)(\d{1,9})\b"
)


def recognises(source: InputFile) -> bool:
    return any(re.match(r"TY\s+[-–—]\s", line, re.IGNORECASE) for line in source.head_lines[:20])


def _id(fields: Fields) -> str:
    """The PMID wherever there is one; else the accession number, the record's id or the DOI."""
    database = " ".join(first_field(fields, tag) for tag in ("DB", "DP", "UR")).lower()
    for word, tag in _PMID_TAGS.items():
        if word in database and (found := re.match(r"[1-9]\d{0,8}\b", first_field(fields, tag))):
            return found[0]
    accession = fields.get("AN", [""])[0]
    if not (accession.isdigit() and len(accession) < 9 and "embase" not in database):
        for line in (line for tag in _NOTES for line in fields.get(tag, [])):
            if len(line) < 200 and (found := _NAMED_PMID.search(line)):
                return found[1]
    return next((fields[tag][0] for tag in ("AN", "ID", "DO") if any(fields.get(tag, []))), "")


def _record(source: InputFile, start: int, fields: Fields) -> Record | InputError:
    if stray := " ".join(fields.get("TY", [])[1:]).strip():
        return source.error(start + 1, f"expected 'XY  - value', found {shown(stray)}")
    return record_of(source, fields, _id(fields), _TITLES, _ABSTRACTS, ["N1", *_ABSTRACTS])


def _goes_on(field: re.Match[str], opening: re.Match[str], fields: Fields) -> bool:
    """Whether a line that starts like a field is more of the abstract that began with `opening`."""
    tag = field[1].strip().upper()
    if opening[1].strip().upper() not in _ABSTRACTS or not field[2] or tag == "TY":
        return False
    is_second_title = tag in _TITLES and bool(first_field(fields, *_TITLES))
    return style_of(field[0]) != style_of(opening[0]) or (is_second_title and field[2][0].islower())


def read(source: InputFile) -> Items:
    check_chosen_tags(source)
    fields: Fields = {}
    current: list[str] = []
    start, opening = 0, None
    for number, line in enumerate(source.lines(), 1):
        if not (match := _FIELD.match(line)) or (opening and _goes_on(match, opening, fields)):
            current.append(line.strip())
            continue
        tag, value, opening = match[1].strip().upper(), match[2] or "", match
        if tag == "TY" and tag in fields:
            yield source.error(start, "this record has no 'ER  -' line at its end")
            fields = {}
        if tag == "ER":
            if fields:
                yield _record(source, start, fields)
            fields, current = {}, []
        else:
            start = start if fields else number
            current = fields.setdefault(tag, [])
            current.append(value.strip())
    if fields:
        raise source.error(start, "the last record has no 'ER  -' line; is the file cut short?")

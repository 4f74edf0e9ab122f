"""Web of Science's plain text: a field a line after two letters, and ER after each record."""

from __future__ import annotations

import re

from nearner.formats.input_file import InputFile, Items
from nearner.formats.readers.tagged import Fields, check_chosen_tags, first_field, record_of

HOLDS_MENTIONS = False
TAKES_COLUMNS = ("id", "title", "abstract")

_FIELD = re.compile(r"([A-Z][A-Z0-9])(?:[ \t](.*)|$)")
_AROUND_RECORDS = ("FN", "VR", "EF")


def recognises(source: InputFile) -> bool:
    start = r"FN .*\n+VR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] "
    return bool(re.search(f"(?m)^({start})", "\n".join(source.head_lines[:10])))


def read(source: InputFile) -> Items:
    check_chosen_tags(source)
    fields: Fields = {}
    current: list[str] = []
    start = 0
    for number, line in enumerate(source.lines(), 1):
        if not (match := _FIELD.match(line)):
            current.append(line.strip())
            continue
        tag, value = match[1], (match[2] or "").strip()
        if tag == "PT" and tag in fields:
            yield source.error(start, "this record has no 'ER' line at its end")
            fields = {}
        if tag == "ER" and not value:
            if fields:
                yield record_of(
                    source, fields, first_field(fields, "PM", "UT", "DI"), ["TI"], ["AB"]
                )
            fields, current = {}, []
        elif fields or tag not in _AROUND_RECORDS:
            start = start if fields else number
            current = fields.setdefault(tag, [])
            current.append(value)
    if fields:
        raise source.error(start, "the last record has no 'ER' line; is the file cut short?")

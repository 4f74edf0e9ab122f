"""JSON Lines, a record a line; and the same records as one JSON array.

Each record's keys tell whether it is nearner's, or one of Label Studio, doccano, Prodigy or spaCy.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from nearner.files.errors import InputError, NearnerError
from nearner.formats.attributes import value_from_text
from nearner.formats.columns import ROLES, require_columns
from nearner.formats.input_file import InputFile, Items
from nearner.formats.json_stream import TOO_DEEP, json_documents
from nearner.formats.readers import label_studio
from nearner.formats.readers.json_record import record_from_dict
from nearner.formats.record import Record

TAKES_COLUMNS = ROLES

_PAIR = r'\[\s*"(?:[^"\\]|\\.)*"\s*,\s*\{'


def recognises(source: InputFile) -> bool:
    if source.suffix in (".jsonl", ".ndjson", ".json") or re.match(r'(\[\s*)?\{\s*"', source.head):
        return True
    if re.match(rf"(\[\s*)?{_PAIR}", source.head):
        return True
    return any(re.fullmatch(r'\{\s*".*\}\s*', line) for line in source.head_lines[:3])


def _lines(source: InputFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            yield number, json.loads(line, strict=False)
        except RecursionError:
            yield number, source.error(number, TOO_DEEP)
        except ValueError as error:
            detail = str(error).replace("line 1 column", "column").partition(" (char")[0]
            yield number, source.error(number, f"not valid JSON ({detail})")


def _record(source: InputFile, line: int, value: Any) -> Record:
    if isinstance(value, list) and list(map(type, value)) == [str, dict]:  # spaCy's training pair.
        value = {**value[1], "text": value[0]}
    if isinstance(value, dict):
        if label_studio.is_task(value) or label_studio.is_flat(value):
            return label_studio.record_of(source, line, value)
        if "paragraphs" in value and value.keys() <= {"id", "paragraphs"}:
            raise NearnerError(
                "spaCy 2's training format; make a DocBin of it with `spacy convert`"
            )
    return record_from_dict(source, line, value)


def _names(head: str) -> Iterator[str]:
    """Every key at any depth, and the names of Label Studio's controls."""
    for pattern in (r'(?<!\\)("(?:[^"\\\n]|\\.){1,100}")\s*:', r'"from_name"\s*:\s*("[^"]*")'):
        yield from (str(value_from_text(name)) for name in re.findall(pattern, head))


def read(source: InputFile) -> Items:
    if source.columns:
        require_columns(source, _names(source.head))
    spans_lines = re.match(r'\[|\{[ \t]*\n|\{.*[\[{] *\n|\{\s*"documents"', source.head)
    if re.match(rf"{_PAIR}.*\] *\n", source.head):
        spans_lines = None
    refused = 0
    for number, value in json_documents(source, ["documents"]) if spans_lines else _lines(source):
        try:
            if isinstance(value, dict) and value.get("answer") in ("reject", "ignore"):
                refused += 1
                source.end_record()
            else:
                yield value if isinstance(value, InputError) else _record(source, number, value)
        except InputError as error:
            yield error
        except NearnerError as error:
            yield source.error(number, str(error))
    if refused:
        cause = f"left out {refused:,} example(s) that were rejected or ignored in Prodigy"
        source.warn("answers", None, cause)

"""Finding a JSON object's id and text. The JSON reader adds its mentions."""

from __future__ import annotations

from typing import Any

from nearner.files.errors import NearnerError
from nearner.formats.columns import find_columns, first_id
from nearner.formats.input_file import InputFile, shown, titled_record
from nearner.formats.json_values import identifier, string
from nearner.formats.markup import without_markup
from nearner.formats.record import Record

#: These hold a whole text, which offsets refer to. Older versions of doccano call it "data".
_WHOLE_TEXT = ("text", "data")

_Fields = dict[str, Any]


def _keys(source: InputFile, fields: _Fields) -> dict[str, list[str]]:
    names = list(fields)
    columns = find_columns(names, source.columns)
    return {role: [names[at] for at in places] for role, places in columns.items()}


def _id(source: InputFile, fields: _Fields, keys: list[str]) -> str:
    values = [(key, fields[key]) for key in keys]
    if isinstance(meta := fields.get("meta"), dict):  # Prodigy's.
        values += [(key, meta[key]) for key in _keys(source, meta).get("id", [])]
    return first_id((key, identifier(value)) for key, value in values)


def _with_whole_text(record_id: str, title: str, text: str, has_offsets: bool) -> Record:
    """The title goes before the text, unless it is there already or offsets refer to the text."""
    if not title or text.startswith(title):
        ends = title and (title[-1] in ".?!" or text[len(title) :].startswith("\n"))
        return Record(record_id, text, title_end=len(title) if ends else None)
    if has_offsets:
        return Record(record_id, text)
    return titled_record(record_id, without_markup(title), text)


def document_of(source: InputFile, fields: _Fields, has_offsets: bool) -> tuple[Record, set[str]]:
    """A record with no mentions, and the keys that its text came from."""
    keys = _keys(source, fields)
    record_id = _id(source, fields, keys.get("id", []))
    if fields.get("deleted") is True:
        return Record(record_id, "", deleted=True), set()
    title_key, body_key = (keys.get(role, [""])[0] for role in ("title", "abstract"))
    if "abstract" not in source.columns and "text" in fields:
        body_key = "text"
    elif not body_key and isinstance(fields.get("data"), str):
        body_key = "data"
    if not title_key and not body_key:
        raise NearnerError(
            f"no 'text', 'title' or 'abstract' among {shown(', '.join(fields))}. Give a document "
            "as an object with one of those, or name its key with --abstract-column"
        )
    body = string(fields[body_key], repr(body_key)) if body_key else ""
    title = fields[title_key] if title_key else None
    if body_key in _WHOLE_TEXT:
        title = string(title, "a title").strip() if isinstance(title, str) else ""
        record = _with_whole_text(record_id, title, body, has_offsets)
        return record, {body_key, title_key} if record.title_end else {body_key}
    title = string(title, repr(title_key))
    if not has_offsets:
        title, body = without_markup(title), without_markup(body)
    return titled_record(record_id, title, body), {title_key, body_key}

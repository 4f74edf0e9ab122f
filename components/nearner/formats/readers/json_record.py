"""One JSON object as a record: ours, or one of spaCy's `Doc.to_json`, Prodigy or doccano."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import Any

from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.files.tables import plain_header
from nearner.formats import details
from nearner.formats.columns import find_columns, first_id
from nearner.formats.input_file import InputFile, shown, titled_record
from nearner.formats.json_values import identifier, mentions_in, string
from nearner.formats.markup import without_markup
from nearner.formats.offsets import CHARACTERS, UTF16
from nearner.formats.record import CONCEPTS, USUAL_LAYERS, Mention, Record
from nearner.formats.unused import note_unused

# Ours, then those of spaCy's `Doc.to_json`, Prodigy and doccano. "sc" is `spancat`'s group.
MENTION_KEYS = ["entities", "ents", "spans", "label", "labels", "sc"]
_NEVER_UNUSED = {*details.KEYS, details.TOOLS_KEY, "tokens", "sents", "Comments", "relations"} - {
    "sections"
}

_Fields = dict[str, Any]


def _mention_key(source: InputFile, fields: _Fields) -> str | None:
    """None if the record is not annotated. A tool's key may hold a document's class instead."""
    if "mentions" in source.columns:
        chosen = plain_header(source.columns["mentions"])
        return next(
            (k for k in fields if plain_header(k) == chosen and fields[k] is not None), None
        )
    lists = {key: fields[key] for key in MENTION_KEYS if isinstance(fields.get(key), list)}
    for key, listed in lists.items():
        if listed and isinstance(listed[0], dict | list):
            return key
    if fields.get("entities") and fields["entities"] == fields["entities"]:
        return "entities"  # It is refused, for its shape.
    return next((key for key, listed in lists.items() if not listed), None)


def _is_layer(key: str, value: Any) -> bool:
    """Whether a record's key holds mentions as nearner writes them, and not something else."""
    if not isinstance(value, list) or not key or key in (*MENTION_KEYS[:-1], "sections"):
        return False
    needed = {"start", "end", "label"} | (set() if key in USUAL_LAYERS else {"kb_id"})
    fits = all(isinstance(entry, dict) and entry.keys() >= needed for entry in value)
    return fits and (bool(value) or key in USUAL_LAYERS)


def _document(source: InputFile, fields: _Fields, has_offsets: bool) -> tuple[Record, set[str]]:
    """The id and the text, and the keys that the text came from."""
    keys = list(fields)
    found = {
        role: [keys[at] for at in ats] for role, ats in find_columns(keys, source.columns).items()
    }
    meta = fields["meta"] if isinstance(fields.get("meta"), dict) else {}  # Prodigy's.
    ids = [(key, fields[key]) for key in found.get("id", [])]
    ids += [list(meta.items())[at] for at in find_columns(list(meta), source.columns).get("id", [])]
    record_id = first_id((key, identifier(value)) for key, value in ids)
    if fields.get("deleted") is True:
        return Record(record_id, "", deleted=True), set()
    title_key, body_key = (found.get(role, [""])[0] for role in ("title", "abstract"))
    if "abstract" not in source.columns:
        older_doccano = not body_key and isinstance(fields.get("data"), str)
        body_key = "text" if "text" in fields else "data" if older_doccano else body_key
    if not title_key and not body_key:
        raise NearnerError(
            f"no 'text', 'title' or 'abstract' among {shown(', '.join(fields))}. Give a document "
            "as an object with one of those, or name its key with --abstract-column"
        )
    body = string(fields.get(body_key), repr(body_key))
    if body_key in ("text", "data"):
        # It is a whole text, which offsets refer to, and which may hold its title already.
        title = fields.get(title_key)
        title = string(title, "a title").strip() if isinstance(title, str) else ""
        if not title or body.startswith(title):
            ends = title and (title[-1] in ".?!" or body[len(title) :].startswith("\n"))
            return Record(record_id, body, title_end=len(title) if ends else None), {body_key}
        if has_offsets:
            return Record(record_id, body), {body_key}
        return titled_record(record_id, without_markup(title), body), {title_key, body_key}
    title = string(fields.get(title_key), repr(title_key))
    if not has_offsets:
        title, body = without_markup(title), without_markup(body)
    return titled_record(record_id, title, body), {title_key, body_key}


def _listed(source: InputFile, line: int, fields: _Fields, key: str, text: str) -> list[Mention]:
    if not isinstance(entries := fields[key], list):
        raise NearnerError(f"{key!r} must be a list, not {shown(entries)}")
    if not entries and "Comments" in fields:
        cause = (
            "a document with no labels is read as having no mentions. If nobody has looked at it"
        )
        source.warn("doccano", line, f"{cause}, export only approved documents from doccano")
    is_doccano = "Comments" in fields or any("start_offset" in str(e) for e in entries[:1])
    is_ours = key not in MENTION_KEYS[1:-1] and "mentions" not in source.columns
    is_certain = details.TOOLS_KEY in fields  # nearner wrote it, for doccano.
    unit = UTF16 if is_doccano or is_certain else CHARACTERS
    return mentions_in(
        source, line, entries, text, with_attributes=is_ours, unit=unit, is_certain=is_certain
    )


def _with_kept_ids(mentions: list[Mention], kept: Any) -> list[Mention]:
    """doccano has no place for ids, so a mention that is unchanged gets its own back."""
    rows = [row for row in kept if isinstance(row, list)] if isinstance(kept, list) else []
    ids = {str(row[:-1]): string(row[-1], "an id") for row in rows if row}
    return [replace(m, kb_id=ids.get(str([m.start, m.end, m.label]))) for m in mentions]


def _add_layers(source: InputFile, line: int, fields: _Fields, record: Record) -> None:
    for key, value in fields.items():
        if key == CONCEPTS and value is not None:
            record.layers[key] = _listed(source, line, fields, key, record.text)
        elif _is_layer(key, value):
            try:
                record.layers[string(key, "a key")] = _listed(
                    source, line, fields, key, record.text
                )
            except NearnerError as error:  # It may only look like a layer, so the record stays.
                fault = error if isinstance(error, InputError) else source.error(line, str(error))
                warnings.warn(f"{fault}; {shown(key)} is left out", NearnerWarning, stacklevel=2)


def record_from_dict(source: InputFile, line: int, given: Any) -> Record:
    """The record that one JSON object stands for. `source` and `line` say where it is."""
    if not isinstance(given, dict):
        raise NearnerError(f"expected an object with a 'text', found {shown(given)}")
    groups = given["spans"] if isinstance(given.get("spans"), dict) else {}  # spaCy's `doc.spans`.
    fields = {**groups, **{k: v for k, v in given.items() if v is not groups}} if groups else given
    is_layered = "sc" in given and "entities" in given
    key = _mention_key(
        source, {k: v for k, v in fields.items() if k != "sc"} if is_layered else fields
    )
    has_offsets = "title_end" in fields or bool(key and source.with_mentions)
    record, used = _document(source, fields, has_offsets)
    kept = details.kept_details(fields.get(details.TOOLS_KEY))
    if not record.deleted and source.with_mentions:
        record.mentions = _listed(source, line, fields, key, record.text) if key else []
        if "ids" in kept:
            record.mentions = _with_kept_ids(record.mentions, kept["ids"])
        _add_layers(source, line, {k: v for k, v in given.items() if k != key}, record)
    if key is None and fields.get("answer") != "accept":
        record.mark_unannotated()
    if kept:
        details.restore_details(record, kept)
    else:
        details.set_details(record, fields)
    if fields.get("_view_id") == "ner" and "answer" in fields:
        record.mark_unannotated()  # Prodigy asked about these spans alone.
    used |= {*_NEVER_UNUSED, key or "", "sections" if record.sections else ""}
    used.update(name for name, value in given.items() if _is_layer(name, value))
    unused = ((name, value) for name, value in fields.items() if name not in used)
    note_unused(source, unused, record.text, has_abstract=len(record.text) != record.title_end)
    return record

"""One JSON object as a record: ours, or one of spaCy's `Doc.to_json`, Prodigy or doccano."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import Any

from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.files.tables import plain_header
from nearner.formats import details
from nearner.formats.input_file import InputFile, shown
from nearner.formats.json_values import mentions_in, string
from nearner.formats.offsets import CHARACTERS, UTF16
from nearner.formats.readers.json_text import document_of
from nearner.formats.record import CONCEPTS, USUAL_LAYERS, Mention, Record
from nearner.formats.unused import note_unused

# Ours, then those of spaCy's `Doc.to_json`, Prodigy and doccano.
MENTION_KEYS = ["entities", "ents", "spans", "label", "labels"]
#: The group of `doc.spans` in which spaCy's `spancat` has its mentions.
_SPANCAT = "sc"
#: Keys that may look like text or annotations, and are known to be neither.
_OTHER_KEYS = {details.TOOLS_KEY, "tokens", "sents", "Comments", "relations"}

_Fields = dict[str, Any]


def _mention_key(source: InputFile, fields: _Fields, groups: _Fields) -> str | None:
    """None if the record is not annotated. A tool's key may hold a document's class instead."""
    if "mentions" in source.columns:
        chosen = plain_header(source.columns["mentions"])
        given = (key for key, value in fields.items() if value is not None)
        return next((key for key in given if plain_header(key) == chosen), None)
    keys = [*MENTION_KEYS, *groups.keys() & {_SPANCAT}]
    lists = {key: fields[key] for key in keys if isinstance(fields.get(key), list)}
    for key, listed in lists.items():
        if listed and isinstance(listed[0], dict | list):
            return key
    if fields.get("entities") and not isinstance(fields["entities"], float):  # NaN is nothing.
        return "entities"  # It is refused, for its shape.
    return next((key for key, listed in lists.items() if not listed), None)


def _is_layer(key: str, value: Any) -> bool:
    """Whether a record's key holds mentions as nearner writes them, and not something else."""
    if not isinstance(value, list) or not key or key in (*MENTION_KEYS, "sections"):
        return False
    needed = {"start", "end", "label"} | (set() if key in USUAL_LAYERS else {"kb_id"})
    fits = all(isinstance(entry, dict) and entry.keys() >= needed for entry in value)
    return fits and (bool(value) or key in USUAL_LAYERS)


def _listed(source: InputFile, line: int, fields: _Fields, key: str, text: str) -> list[Mention]:
    if not isinstance(entries := fields[key], list):
        raise NearnerError(f"{key!r} must be a list, not {shown(entries)}")
    if not entries and "Comments" in fields:
        cause = "a document with no labels is read as having no mentions"
        advice = "if nobody has looked at it, export only approved documents from doccano"
        source.warn("doccano", line, f"{cause}; {advice}")
    is_doccano = "Comments" in fields or any("start_offset" in str(e) for e in entries[:1])
    is_ours = key not in MENTION_KEYS[1:] and "mentions" not in source.columns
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
    fields = {**groups, **given, "spans": None} if groups else given
    key = _mention_key(source, fields, groups)
    has_offsets = "title_end" in fields or bool(key and source.with_mentions)
    record, used = document_of(source, fields, has_offsets)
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
        details.set_details(
            record, fields if source.with_mentions else {**fields, "unannotated": None}
        )
    if fields.get("_view_id") == "ner" and "answer" in fields:
        record.mark_unannotated()  # Prodigy asked about these spans alone.
    used |= {*_OTHER_KEYS, key or "", "sections" if record.sections else ""}
    used.update(name for name, value in given.items() if _is_layer(name, value))
    unused = ((name, value) for name, value in fields.items() if name not in used)
    note_unused(source, unused, record.text, has_abstract=len(record.text) != record.title_end)
    return record

"""JSON Lines: a line for each record, with all that it holds."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any

from nearner.formats import details
from nearner.formats.json_values import ENTITY_KEYS
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Writer

# JSON allows these raw, but they break lines for some readers and steer some terminals.
_BETTER_ESCAPED = re.compile(r"[\x7f-\x9f\u2028\u2029]")
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# An attribute or a layer cannot have a name that means something else in its place.
_RECORD_KEYS = {
    *("id", "text", "entities", "deleted", *details.KEYS, details.TOOLS_KEY),
    *("ents", "spans", "label", "labels", "passages"),  # These would be read as another tool's.
}


def json_line(value: Any) -> str:
    line = _to_json(value)
    if not line.isascii() or "\x7f" in line:
        line = _BETTER_ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line


def as_dict(record: Record) -> dict[str, Any]:
    """`id`, `text` and `entities`; then each layer, and the other fields if they are set."""
    text = record.text
    fields: dict[str, Any] = {
        "id": record.id,
        "text": text,
        "entities": [_span(text, mention) for mention in record.mentions],
    }
    for layer, mentions in record.layers.items():
        if layer not in _RECORD_KEYS:
            fields[layer] = [_span(text, mention, in_layer=True) for mention in mentions]
    fields.update(details.details_of(record))
    if record.deleted:
        fields["deleted"] = True
    return fields


def _span(text: str, mention: Mention, in_layer: bool = False) -> dict[str, Any]:
    fields = {
        "start": mention.start,
        "end": mention.end,
        "label": mention.label,
        "text": text[mention.start : mention.end],
        "confidence": mention.confidence,
        "kb_id": mention.kb_id,
    }
    if in_layer and mention.confidence is None:
        del fields["confidence"]
    for name, value in mention.attributes.items():
        if name not in ENTITY_KEYS:
            fields[name] = value
    return fields


class DictWriter(Writer):
    """A format that is made from `as_dict`, and so holds all that it does."""

    holds_deletions = True
    holds_details = True

    def holds_layer(self, name: str) -> bool:
        return name not in _RECORD_KEYS

    def holds_attribute(self, name: str, value: Any) -> bool:
        return name not in ENTITY_KEYS


class JsonLines(DictWriter):
    extensions = (".jsonl", ".ndjson", ".json")

    def encode(self, record: Record, losses: Counter[str]) -> str:
        return json_line(as_dict(record)) + "\n"

"""doccano's JSON Lines for sequence labelling. It runs in a browser, and counts UTF-16 units."""

from __future__ import annotations

from collections import Counter

from nearner.formats.details import TOOLS_KEY, details_of
from nearner.formats.offsets import UTF16, from_characters
from nearner.formats.record import Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.jsonl import json_line
from nearner.formats.writers.safe import printable


class Doccano(Writer):
    """It keeps the keys that it does not know, and gives them back in its export."""

    extensions = (".jsonl",)
    holds_details = True

    def encode(self, record: Record, losses: Counter[str]) -> str:
        text, mentions = printable(record.text), record.mentions
        unit = from_characters(text, {edge for m in mentions for edge in (m.start, m.end)}, UTF16)
        labels = [[unit[m.start], unit[m.end], m.label] for m in mentions]
        ids = [[m.start, m.end, m.label, m.kb_id] for m in mentions if m.kb_id]
        kept = {**details_of(record), "ids": ids}
        return json_line({"id": record.id, "text": text, "label": labels, TOOLS_KEY: kept}) + "\n"

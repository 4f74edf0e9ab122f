"""Label Studio's tasks, with the mentions as predictions that an annotator can correct."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import IO, Any

from nearner.formats.attributes import flags_of
from nearner.formats.details import TOOLS_KEY, details_of
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.jsonl import json_line
from nearner.formats.writers.safe import printable, utf8
from nearner.text.flags import FLAGS


class LabelStudio(Writer):
    """The names `label` and `text` are those of its template for named entities."""

    extensions = (".json",)
    holds_details = True

    def holds_attribute(self, name: str, value: Any) -> bool:
        return name in FLAGS and value is True

    def encode(self, record: Record, losses: Counter[str]) -> str:
        text = printable(record.text)  # A browser would not count a CR.
        # Its flat exports put the task's number in "id".
        data = {"text": text, "doc_id": record.id, TOOLS_KEY: details_of(record)}
        task: dict[str, Any] = {"data": data}
        if record.is_annotated:
            regions = [_region(n, mention, text) for n, mention in enumerate(record.mentions, 1)]
            task["predictions"] = [{"model_version": "nearner", "result": regions}]
        return json_line(task)

    def write(self, pieces: Iterable[str], file: IO[bytes]) -> None:
        file.write(b"[")
        for number, piece in enumerate(pieces):
            file.write(utf8(f"{',' if number else ''}\n{piece}"))
        file.write(b"\n]\n")


def _region(number: int, mention: Mention, text: str) -> dict[str, Any]:
    quoted = text[mention.start : mention.end]
    value = {"start": mention.start, "end": mention.end, "text": quoted, "labels": [mention.label]}
    region: dict[str, Any] = {"id": f"m{number}", "from_name": "label", "to_name": "text"}
    region.update(type="labels", value=value)
    if mention.confidence is not None:
        region["score"] = mention.confidence
    # Choices would need a control that the template lacks, and the meta text needs none.
    flags = ", ".join(flags_of(mention))
    if note := " ".join(filter(None, [mention.kb_id, flags and f"[{flags}]"])):
        region["meta"] = {"text": [note]}
    return region

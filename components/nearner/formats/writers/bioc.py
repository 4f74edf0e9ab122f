"""BioC XML. Offsets count UTF-8 bytes, as BioC.dtd asks, or characters, as many tools expect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from nearner.formats.attributes import (
    ATTRIBUTES_INFON,
    LAYER_MARK,
    LAYERS_INFON,
    is_plain_text,
    value_as_json,
    value_as_text,
)
from nearner.formats.details import TOOLS_KEY, details_of
from nearner.formats.offsets import from_characters
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.safe import printable
from nearner.formats.writers.spans import title_cut

_TAKEN_INFONS = {"type", "identifier", "confidence", LAYER_MARK, ATTRIBUTES_INFON}
#: These have an infon or a passage of their own, or are only for show.
_SHOWN_DETAILS = ("domain", "title_end", "sections")
_quoted_key = lru_cache(maxsize=256)(quoteattr)


class BioC(Writer):
    extensions = (".xml", ".bioc")
    holds_deletions = True
    holds_details = True
    tail = "</collection>\n"

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self.head = (
            '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
            "<collection>\n<source>nearner</source>\n<date></date>\n<key></key>\n"
            f'<infon key="offsets">{unit}</infon>\n'
        )

    def holds_layer(self, name: str) -> bool:
        return is_plain_text(name)

    def holds_attribute(self, name: str, value: Any) -> bool:
        return is_plain_text(name) and name.lower() not in _TAKEN_INFONS

    def encode(self, record: Record, losses: Counter[str]) -> str:
        text, layered = printable(record.text), list(record.all_mentions())
        mentions = [mention for _, mention in layered]
        passages = _passages(replace(record, mentions=mentions) if record.layers else record)
        spans = [*passages, *mentions]
        edges = {edge for span in spans for edge in (span.start, span.end)}
        counted, details = from_characters(text, edges, self._unit), details_of(record)
        lines = ["<document>", f"<id>{_escaped(record.id)}</id>"]
        lines += _infons(
            {"domain": details.get("domain"), "deleted": "true" if record.deleted else None}
        )
        if kept := {key: value for key, value in details.items() if key not in _SHOWN_DETAILS}:
            lines += _infons({TOOLS_KEY: value_as_json(kept)})
        if record.layers:
            lines += _infons({LAYERS_INFON: value_as_json(list(record.layers))})
        for passage in passages:
            lines += ["<passage>", *_infons({"type": passage.label})]
            lines += [f"<offset>{counted[passage.start]}</offset>", _quoted(text, passage)]
            for number, (layer, mention) in enumerate(layered):
                if passage.start <= mention.start <= passage.end:
                    lines += _annotation(number, layer, mention, text, counted)
            lines.append("</passage>")
        return "\n".join([*lines, "</document>\n"])


def _passages(record: Record) -> list[Mention]:
    """The title and the abstract; or the whole text, if it has no title or a mention spans both."""
    cut, end = title_cut(record), len(record.text)
    if cut is None:
        return [Mention(0, end, "paragraph")]
    if cut >= end:
        return [Mention(0, end, "title")]
    return [Mention(0, cut, "title"), Mention(cut + 1, end, "abstract")]


def _annotation(
    number: int, layer: str | None, mention: Mention, text: str, counted: dict[int, int]
) -> list[str]:
    start, end = counted[mention.start], counted[mention.end]
    infons = {
        "type": mention.label,
        "identifier": mention.kb_id,
        "confidence": mention.confidence,
        LAYER_MARK: layer,
    }
    if mention.attributes:
        infons |= {name: value_as_text(value) for name, value in mention.attributes.items()}
        infons[ATTRIBUTES_INFON] = value_as_json(list(mention.attributes))
    return [
        f'<annotation id="{number}">',
        *_infons(infons),
        f'<location offset="{start}" length="{end - start}"/>',
        _quoted(text, mention),
        "</annotation>",
    ]


def _infons(values: Mapping[str, str | float | None]) -> Iterator[str]:
    for key, value in values.items():
        if value is not None:
            yield f"<infon key={_quoted_key(key)}>{_escaped(str(value))}</infon>"


def _quoted(text: str, span: Mention) -> str:
    return f"<text>{escape(text[span.start : span.end])}</text>"


def _escaped(text: str) -> str:
    return escape(printable(text))

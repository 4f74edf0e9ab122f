"""nearner's groups in `doc.spans`: written many spans at once, and true to the Doc's tokens.

When tokens are merged or split, spaCy moves `doc.ents` along but not `doc.spans`, whose spans then
cover the wrong words or raise an IndexError. Their characters are still right, so ours are mended.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import srsly
from spacy.attrs import IDX
from spacy.strings import StringStore
from spacy.tokens import Doc, Span, SpanGroup

from nearner.text.span_values import LAYER_PREFIX

#: In a group's `attrs`, a checksum of where the Doc's tokens started when its spans were made.
_TOKENS = "nearner.tokens"
#: In a group's `attrs`, how many spans it was made with.
_SIZE = "nearner.size"
#: How spaCy saves a span: id, kb_id, label, start and end in tokens, and in characters.
_SAVED_SPAN = struct.Struct(">QQQllll")


def checksum(doc: Doc) -> int:
    return zlib.crc32(doc.to_array([IDX]))  # type: ignore[arg-type]


def is_edited(group: SpanGroup) -> bool:
    """Whether its spans may be others than those that a component put there."""
    return group.attrs.get(_SIZE) != SpanGroup.__len__(group)


def realign(group: SpanGroup) -> None:
    """Fit one of our groups to the present tokens. A span that cuts into a token now is dropped."""
    if _TOKENS not in group.attrs or group.attrs[_TOKENS] == (now := checksum(group.doc)):
        return
    group.attrs[_TOKENS], fitted = now, []
    saved = srsly.msgpack_loads(SpanGroup.to_bytes(group))["spans"]
    for span_id, kb_id, label, _, _, start, end in map(_SAVED_SPAN.unpack, saved):
        if (span := group.doc.char_span(start, end, label, kb_id)) is not None:
            span.id = span_id
            fitted.append(span)
    _refill(group, fitted)


def _refill(group: SpanGroup, spans: list[Span]) -> None:
    """In spaCy 3.8, `del group[i]` removes the span before it, or else corrupts memory."""
    attrs = group.attrs
    group.from_bytes(SpanGroup(group.doc, name=group.name, spans=spans).to_bytes())
    group.attrs = attrs


class AlignedGroup(SpanGroup):
    """Realigns itself whenever it is read."""

    def __init__(self, doc: Doc, name: str, tokens: int, spans: Iterable[Span] = ()) -> None:
        """`tokens` is the `checksum` of the tokens that the spans count."""
        super().__init__(doc, name=name, attrs={_TOKENS: tokens})
        for span in spans:
            self.append(span)
        self.attrs[_SIZE] = super().__len__()

    def __len__(self) -> int:
        realign(self)
        return super().__len__()

    def __getitem__(self, number: int) -> Span:
        realign(self)
        return super().__getitem__(number)

    def __setitem__(self, number: int, span: Span) -> None:
        spans = list(self)
        spans[number] = span
        self._edit(spans)

    def __delitem__(self, number: int) -> None:
        spans = list(self)
        del spans[number]
        self._edit(spans)

    def _edit(self, spans: list[Span]) -> None:
        _refill(self, spans)
        self.attrs.pop(_SIZE, None)

    def __iter__(self) -> Iterator[Span]:
        return map(super().__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        realign(self)
        return super().to_bytes()


def layer_id(strings: StringStore, layer: str) -> int:
    """The `span.id` of a layer's spans."""
    return strings.add(LAYER_PREFIX + layer)


def span_group(
    doc: Doc, name: str, tokens: int, span_id: int, rows: Iterable[Iterable[int]]
) -> AlignedGroup:
    """Each row is a span's start and end in tokens, then in characters, its label and its kb_id."""
    group = AlignedGroup(doc, name, tokens)
    # A group copies what it is given, and refilling one Span is far faster than making many.
    span: Any = doc[:1]
    span.id = span_id
    for span.start, span.end, span.start_char, span.end_char, span.label, span.kb_id in rows:
        group.append(span)
    group.attrs[_SIZE] = SpanGroup.__len__(group)
    return group

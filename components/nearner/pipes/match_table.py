"""Gazetteer matches on the Doc: the spans that users see, and a table of them for the linker.

The table is in the span group's `attrs`, so it goes wherever the spans go. It adds how closely each
term stands for its concept, and is read far faster than the spans.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from nearner.lexicon import index
from nearner.lexicon.lexicon import Lexicon, in_order
from nearner.lexicon.term import NAME
from nearner.text.deferred_groups import defer_group
from nearner.text.span_groups import AlignedGroup, is_edited, layer_id, realign, span_group

#: The columns, of unsigned 64-bit integers. The last three are hashes of a span's strings.
START_CHAR, END_CHAR, KIND, PLURAL, GAZETTEER, CONCEPT_ID, SPAN_ID = range(7)
COLUMNS = 7
ROW_BYTES = 8 * COLUMNS

_TABLE, _GAZETTEERS = "nearner.matches", "nearner.gazetteers"


def as_rows(table: bytes) -> np.ndarray:
    return np.frombuffer(table, np.uint64).reshape(-1, COLUMNS)


def match_groups(doc: Doc) -> list[SpanGroup]:
    return [group for group in doc.spans.values() if _TABLE in group.attrs]


def gazetteers_of(group: SpanGroup) -> Sequence[str]:
    """The names of the gazetteers that were searched."""
    return group.attrs[_GAZETTEERS]


def table_of(group: SpanGroup) -> bytes:
    """The table, made anew if someone has added spans to the group or removed some."""
    if not is_edited(group):
        return bytes(group.attrs[_TABLE])
    table = as_rows(group.attrs[_TABLE]).tolist()
    known = {(*row[:KIND], *row[GAZETTEER:SPAN_ID]): row for row in table}
    rows = []
    for span in group:
        place, concept = (span.start_char, span.end_char), (span.label, span.kb_id)
        rows.append(known.get((*place, *concept), [*place, NAME, 0, *concept, span.id]))
    return np.array(rows, np.uint64).tobytes()


def keep_spans(doc: Doc, key: str, spans: Sequence[Span]) -> None:
    """Put `spans` in place of the matches in `doc.spans[key]`, but keep their table."""
    attrs = {name: doc.spans[key].attrs[name] for name in (_TABLE, _GAZETTEERS)}
    doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)


class Matches(NamedTuple):
    """Those of one component in one Doc, before they are made into spans."""

    lexicon: Lexicon
    component: str
    #: The `span_groups.checksum` of the Doc's tokens, which the rows' starts and ends count.
    tokens: int
    rows: np.ndarray

    def group(self, key: str, doc: Doc) -> SpanGroup:
        rows, strings = in_order(self.rows), doc.vocab.strings
        concepts, concept = np.unique(rows[:, index.CONCEPT], return_inverse=True)
        ids = np.fromiter(map(strings.add, self.lexicon.ids(concepts)), np.uint64)
        labels = np.fromiter(map(strings.add, self.lexicon.names), np.uint64)
        table, span_id = (
            np.empty((len(rows), COLUMNS), np.uint64),
            layer_id(strings, self.component),
        )
        table[:, :GAZETTEER] = rows[:, [index.START_CHAR, index.END_CHAR, index.KIND, index.PLURAL]]
        table[:, GAZETTEER], table[:, CONCEPT_ID] = labels[rows[:, index.GAZETTEER]], ids[concept]
        table[:, SPAN_ID] = span_id
        # A concept's several categories make one span.
        places, is_new = rows[:, [index.START, index.END, index.CONCEPT]], np.ones(len(rows), bool)
        is_new[1:] = (places[1:] != places[:-1]).any(axis=1)
        fields = [*places.T[:2], *table.T[[START_CHAR, END_CHAR, GAZETTEER, CONCEPT_ID]]]
        spans = zip(*(field[is_new].tolist() for field in fields), strict=True)
        group = span_group(doc, key, self.tokens, span_id, spans)
        group.attrs.update({_TABLE: table.tobytes(), _GAZETTEERS: self.lexicon.names})
        realign(group)
        return group


def put_matches(doc: Doc, key: str, matches: Matches) -> None:
    """Set `doc.spans[key]`. Matches that other components have put there stay."""
    if key not in doc.spans or _TABLE not in (earlier := doc.spans[key]).attrs:
        defer_group(doc, key, partial(matches.group, key))
        return
    own, span_id = matches.group(key, doc), layer_id(doc.vocab.strings, matches.component)
    spans = [*(span for span in earlier if span.id != span_id), *own]
    spans.sort(key=lambda span: (span.start_char, span.end_char))
    rows, group = as_rows(table_of(earlier)), AlignedGroup(doc, key, matches.tokens, spans)
    group.attrs[_TABLE] = rows[rows[:, SPAN_ID] != span_id].tobytes() + own.attrs[_TABLE]
    group.attrs[_GAZETTEERS] = list(dict.fromkeys([*gazetteers_of(earlier), *gazetteers_of(own)]))
    doc.spans[key] = group

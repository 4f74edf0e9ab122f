"""Groups of `doc.spans` that are made only when someone asks for them.

An abstract has some hundreds of gazetteer matches, and most programs never look at them. spaCy's
`doc.spans` keeps its groups in a mapping, `data`, and every way to a group leads through that. So
whoever gets a group gets it whole.
"""

from __future__ import annotations

import weakref
from collections import UserDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, SpanGroup


@dataclass(slots=True)
class _Deferred:
    make: Callable[[Doc], SpanGroup]
    doc: weakref.ref[Doc]
    #: Whether the Doc is of a memory zone, and so ends with it.
    is_transient: bool
    group: SpanGroup | None = None


class _Groups(UserDict[str, Any]):
    def __getitem__(self, key: str) -> SpanGroup:
        entry = self.data[key]
        if not isinstance(entry, _Deferred):
            return entry
        if (doc := entry.doc()) is None:
            raise RuntimeError("the Doc of these spans is gone; keep it while you use them")
        made = entry.make(doc)
        if entry.group is None:
            entry.group = made
        # A zone that the Doc outlives frees the strings that `make` adds, so it must run again.
        if entry.is_transient or not _in_zone(doc):
            self.data[key] = entry.group
        return entry.group

    def __repr__(self) -> str:
        return repr(dict(self))


def _in_zone(doc: Doc) -> bool:
    return doc.vocab.in_memory_zone  # type: ignore[attr-defined]


def defer_group(doc: Doc, key: str, make: Callable[[Doc], SpanGroup]) -> None:
    """Let `doc.spans[key]` be `make(doc)`. The Doc's tokens may have changed by then."""
    spans: Any = doc.spans
    if not isinstance(spans.data, _Groups):
        groups = _Groups()
        groups.data, spans.data = spans.data, groups
    spans.data[key] = _Deferred(make, weakref.ref(doc), _in_zone(doc))


def made_groups(doc: Doc) -> list[SpanGroup]:
    """The groups that are not still deferred."""
    groups = doc.spans.data
    stored = groups.data if isinstance(groups, _Groups) else groups
    return [group for group in stored.values() if isinstance(group, SpanGroup)]

"""Cutting a stream of Docs into groups, and passing a group whole from component to component.

spaCy gives each component a plain stream of Docs, which anything may have changed. To check them
and read their annotations again, for each of our components, would cost as much as the tagging.
But a generator shows which other it is yielding from. If that chain ends in a `Handover`, the Docs
have come straight from the component before, and its group and batch can be taken as they are.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc

from nearner.text.batch_cache import Group

#: Tokens to a batch: enough to hide the cost of calling NumPy, few enough to stay in cache.
BATCH_TOKENS = 40_000


class Handover(Iterator[Doc]):
    """The Docs of a group that a component has finished."""

    def __init__(self, group: Group) -> None:
        self.group, self.given = group, 0

    def __next__(self) -> Doc:
        if self.given == len(self.group):
            raise StopIteration
        self.given += 1
        return self.group[self.given - 1]


def _taken_over(stream: Any, most_docs: int) -> Group | None:
    """The whole group, if the stream has just given the first Doc of one."""
    while inner := getattr(stream, "gi_yieldfrom", None):
        stream = inner
    if isinstance(stream, Handover) and stream.given == 1 and len(stream.group) <= most_docs:
        stream.given = len(stream.group)
        return stream.group
    return None


def in_groups(docs: Iterable[Doc], most_docs: int = 1000) -> Iterator[Group]:
    """Lists of Docs, each of a size to make one batch."""
    stream, pending, tokens = iter(docs), Group(), 0
    for doc in stream:
        if not pending and (whole := _taken_over(stream, most_docs)):
            yield whole
            continue
        pending.append(doc)
        tokens += len(doc)
        if tokens >= BATCH_TOKENS or len(pending) >= most_docs:
            yield pending
            pending, tokens = Group(), 0
    if pending:
        yield pending

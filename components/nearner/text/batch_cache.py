"""The one place where arrays made for some Docs are kept, and checked before they are used again.

Each component works on the Docs that the one before it has just finished, so only the latest Batch
is worth keeping. It is only a cache: all that is in it can be made again from the Docs and the
components, and is, if the Docs are others or their tokens have changed.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from nearner.text.batch import Batch
from nearner.text.deferred_groups import made_groups
from nearner.text.history import have_run
from nearner.text.span_groups import realign
from nearner.text.spelling import plain_spelling
from nearner.text.word_cache import WordCache

_latest = threading.local()
_is_respelt = WordCache(lambda words: np.array([plain_spelling(word) != word for word in words]))


class Group(list[Doc]):
    """Docs that go from one of our components straight to the next, so that nothing else can change
    them. Their batch needs no check, and what it has read of their annotations stays true."""

    batch: Batch | None = None


def batch_of(docs: Sequence[Doc], is_changed: bool = False) -> Batch:
    """The Docs' words; in their plain spelling, where `nearner_spelling` has asked for it.

    A component that has changed the Docs other than through their batch says so with `is_changed`.
    """
    if not isinstance(docs, Group):
        return _checked_batch(docs)
    latest: Batch | None = getattr(_latest, "entry", (None, None))[0]
    if latest is not None and docs.batch is latest and not is_changed:
        return latest
    docs.batch = _checked_batch(docs)
    return docs.batch


def _checked_batch(docs: Sequence[Doc]) -> Batch:
    plain = [bool(have_run(doc, "spelling")) for doc in docs]
    batch, was_plain = getattr(_latest, "entry", (None, None))
    if batch is not None and plain == was_plain and batch.is_current(docs):
        batch.annotations.clear()
        return batch
    for doc in docs:
        for group in made_groups(doc):
            realign(group)
    batch = Batch(docs)
    if any(plain):
        words = np.flatnonzero(_is_respelt(batch) & np.array(plain)[batch.doc_of])
        spellings = [plain_spelling(batch.strings[key]) for key in batch.orth[words].tolist()]
        batch.respell(words, np.fromiter(map(batch.strings.add, spellings), np.uint64))
    _latest.entry = batch, plain
    return batch

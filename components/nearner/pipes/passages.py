"""Docs, and annotated records, as the linker reads them."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from nearner.features.context import abbreviations
from nearner.formats.mentions import without_overlaps
from nearner.formats.record import Mention, Record
from nearner.linking.learning import Example
from nearner.linking.queries import Passage
from nearner.scoring.written_ids import ids_in
from nearner.text.batch import Batch
from nearner.text.word_cache import word_texts


def _by_doc(batch: Batch, rows: np.ndarray) -> tuple[list[slice], list[list[int]]]:
    """For `rows` of words, in order: each Doc's share, and the columns in each Doc's own words."""
    bounds = itertools.pairwise(rows[:, 0].searchsorted(batch.doc_starts).tolist())
    columns = (rows.T - batch.doc_starts[batch.doc_of[rows[:, 0]]]).tolist()
    return [*itertools.starmap(slice, bounds)], columns


def passages_of(batch: Batch, spans: np.ndarray, labels: Sequence[str]) -> list[Passage]:
    """`spans` (n, 2) has the start and end of each mention among the batch's words, in order."""
    sentences = batch.sentence_starts.searchsorted(spans[:, 0], "right").tolist()
    own_mentions, (starts, ends) = _by_doc(batch, spans)
    mentions = [*zip(starts, ends, labels, sentences, strict=True)]
    short_forms = abbreviations(batch, required=False)
    own_pairs, bounds = _by_doc(batch, short_forms[np.argsort(short_forms[:, 0], kind="stable")])
    pairs = [((a, b), (c, d)) for a, b, c, d in zip(*bounds, strict=True)]
    shares = zip(batch.split(word_texts(batch)), own_mentions, own_pairs, strict=True)
    return [Passage(words.tolist(), mentions[own], dict(pairs[its])) for words, own, its in shares]


def examples_of(batch: Batch, records: Sequence[Record]) -> Iterator[Example]:
    """A mention of a label to which its record gives no id at all is only context."""
    spans, kept = [], []
    starts, ends = batch.joined_characters.T
    for record, offset in zip(records, batch.character_starts.tolist(), strict=True):
        own: list[Mention] = []
        for mention in without_overlaps(record.mentions):
            start = int(ends.searchsorted(mention.start + offset, "right"))
            end = int(starts.searchsorted(mention.end + offset))
            if start < end and starts[start] == mention.start + offset:
                spans.append((start, end))
                own.append(mention)
        kept.append(own)
    labels = [mention.label for own in kept for mention in own]
    passages = passages_of(batch, np.array(spans, int).reshape(-1, 2), labels)
    for passage, own in zip(passages, kept, strict=True):
        linked = {mention.label for mention in own if mention.kb_id}
        ids = [ids_in(m.kb_id, m.label) if m.label in linked else None for m in own]
        yield Example(passage, ids)

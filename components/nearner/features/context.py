"""Families from a word's place in its sentence and its document."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from nearner.features.family import NEAR, SYNTAX, Block, covered, family
from nearner.files.errors import NearnerError
from nearner.text import short_forms
from nearner.text.batch import Batch
from nearner.text.word_cache import WordCache, word_texts

_HEAD_ENDS = frozenset(["of", "in", "with", "to", "for", "type", ","])
_depth_changes = WordCache(
    lambda words: np.array([(word in ("(", "[")) - (word in (")", "]")) for word in words], np.int8)
)


@lru_cache(maxsize=4096)
def _outline(word: str) -> int:
    return 4 * any(map(str.isdigit, word)) + 2 * (word != word.lower()) + (word != word.upper())


@family("bias")
def _bias(batch: Batch, _: str) -> Iterator[Block]:
    """Always present: one feature for every word, and one for each end of a sentence."""
    values = np.zeros((len(batch), 3), np.uint64)
    values[:, 0] = 1
    values[batch.sentence_starts[:-1], 1] = 1
    values[batch.sentence_starts[1:] - 1, 2] = 1
    yield Block(("bias", "first", "last"), values, group=SYNTAX)


@family("parenthesis")
def _parenthesis(batch: Batch, _: str) -> Iterator[Block]:
    changes = _depth_changes(batch)
    depth, starts = np.cumsum(changes), batch.sentence_starts
    depth -= np.repeat((depth - changes)[starts[:-1]], np.diff(starts))
    inside = np.where(changes != 0, changes + 3, depth > 0)
    yield Block(("parenthesis",), inside[:, None], group=SYNTAX)


def abbreviations(batch: Batch, required: bool = True) -> np.ndarray:
    """(n, 4) the start and end of each short form among the batch's words, then its long form's."""
    if short_forms.GROUP in batch.annotations:
        return batch.annotations[short_forms.GROUP]
    tables = []
    for doc in batch.docs:
        if short_forms.GROUP in doc.spans:
            tables.append(short_forms.table_of(doc))
        elif required:
            raise NearnerError(
                f'the Doc lacks doc.spans["{short_forms.GROUP}"]; add or enable a '
                "nearner_abbreviations component before those that use abbreviations"
            )
        else:
            tables.append(b"")
    key = (abbreviations, *tables)
    if key not in batch.shared:
        batch.shared[key] = _in_words(batch, tables)
    if required:
        batch.annotations[short_forms.GROUP] = batch.shared[key]
    return batch.shared[key]


def _in_words(batch: Batch, tables: list[bytes]) -> np.ndarray:
    """A short form that has since become part of a longer token is left out."""
    counts = [len(table) // short_forms.ROW_BYTES for table in tables]
    owners = np.repeat(np.arange(len(tables)), counts)
    rows = np.frombuffer(b"".join(tables), np.int32).reshape(-1, 4)
    rows = rows + batch.character_starts[owners, None]
    starts, ends = batch.joined_characters.T
    words = np.empty_like(rows)
    words[:, ::2] = ends.searchsorted(rows[:, ::2], "right")
    words[:, 1::2] = starts.searchsorted(rows[:, 1::2])
    kept = (words[:, ::2] < words[:, 1::2]).all(axis=1)
    kept &= words.max(axis=1, initial=0) <= batch.doc_starts[owners + 1]
    words, rows = words[kept], rows[kept]
    return words[(starts[words[:, 0]] == rows[:, 0]) & (ends[words[:, 1] - 1] == rows[:, 1])]


@family("abbreviation")
def _abbreviation(batch: Batch, _: str) -> Iterator[Block]:
    """Whether a word opens, continues or closes a short form or a long form."""
    found = abbreviations(batch)
    values = np.zeros((len(batch), 2), np.uint64)
    for column, (starts, ends) in enumerate([found[:, :2].T, found[:, 2:].T]):
        words, owners = covered(starts, ends)
        values[words, column] = 1 + (words == starts[owners]) + 2 * (words == ends[owners] - 1)
    yield Block(("short_form", "long_form"), values, NEAR, SYNTAX)


@family("bracketed")
def _bracketed(batch: Batch, _: str) -> Iterator[Block]:
    """For each of a pair of brackets, what they hold: "(2)" may be part of a name, "(TSC)" not."""
    changes, values = _depth_changes(batch), np.zeros((len(batch), 2), np.uint8)
    brackets = np.flatnonzero(changes)
    left, right = brackets[:-1], brackets[1:]
    paired = (changes[left] > changes[right]) & (batch.doc_of[left] == batch.doc_of[right])
    left, right = left[paired], right[paired]
    is_short_form = np.isin(left + 1, abbreviations(batch)[:, 0])
    outlines = np.fromiter(map(_outline, word_texts(batch)[left + 1].tolist()), int)
    content = 8 * (2 * outlines + is_short_form) + np.minimum(right - left, 4)
    values[left, 0] = values[right, 1] = content
    yield Block(("opens", "closes"), values, NEAR, SYNTAX)


def _head(words: list[str]) -> int:
    """The last word of some length, before any preposition: "diabetes" in "diabetes type 1"."""
    head = 0
    for place in range(1, len(words)):
        if words[place] in _HEAD_ENDS:
            break
        head = place if len(words[place]) > 2 else head
    return head


def long_form_links(batch: Batch) -> np.ndarray:
    """For the last word of each short form, how far off its long form's head is; elsewhere 0."""
    links, words = np.zeros(len(batch), int), word_texts(batch)
    _, short_ends, starts, ends = abbreviations(batch).T
    _, firsts, long_forms = np.unique(ends, return_index=True, return_inverse=True)
    bounds = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    heads = np.array([start + _head(words[start:end].tolist()) for start, end in bounds], int)
    links[short_ends - 1] = heads[long_forms] - (short_ends - 1)
    return links

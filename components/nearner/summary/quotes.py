"""Example sentences for the page, cut into plain and highlighted pieces."""

from __future__ import annotations

import sqlite3
from itertools import groupby

from nearner.summary.copies import pmid_of
from nearner.summary.counting import EXAMPLE_STEP
from nearner.summary.sentences import LONGEST_NAME

#: What a piece is. concept.js has the same numbers.
PLAIN, CONCEPT, PARTNER, NEGATED = range(4)
#: Characters that are shown on each side of what is highlighted.
_CONTEXT = 200
_MOST_MARKS = 8

_SENTENCE = """
SELECT id, version, text FROM sentences JOIN records ON records.number = document
WHERE sentences.number = ?
"""
_MARKS = """
SELECT start, end, concept, negated FROM mentions CROSS JOIN concept_of USING (term)
WHERE sentence = ? AND concept IN (?, ?) ORDER BY place
"""

#: The document's id, its PMID if it has one, and pieces of text, each with what it is.
Quote = tuple[str, str | None, list[tuple[str, int]]]


def _shortened(text: str, is_first: bool, is_last: bool) -> str:
    """The text before, between or after marks, without what is far from them."""
    head, tail = 0 if is_first else _CONTEXT, 0 if is_last else _CONTEXT
    if len(text) <= head + tail + 20:
        return text
    before, after = text[:head].rpartition(" ")[0], text[len(text) - tail :].partition(" ")[2]
    return f"{before} … {after}"


def quote(
    database: sqlite3.Connection, example: int, concept: int, partner: int | None = None
) -> Quote:
    sentence = example % EXAMPLE_STEP
    document, version, text = database.execute(_SENTENCE, [sentence]).fetchone()
    kinds, marked = bytearray(len(text)), []
    for start, end, mentioned, negated in database.execute(_MARKS, [sentence, concept, partner]):
        kind = NEGATED if negated else CONCEPT if mentioned == concept else PARTNER
        marked.append(kind)
        if marked.count(kind) <= _MOST_MARKS:
            end = min(end, start + LONGEST_NAME)
            kinds[start:end] = bytes([kind]) * (end - start)
    pieces, start = [], 0
    for kind, run in groupby(kinds):
        end = start + len(list(run))
        piece = text[start:end]
        pieces.append((piece if kind else _shortened(piece, not start, end == len(text)), kind))
        start = end
    return document[:LONGEST_NAME], pmid_of(document, version), pieces

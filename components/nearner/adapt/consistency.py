"""What a tagger cannot see from inside one sentence and a few words: brackets and acronyms.

Each function takes a batch's predicted spans, in order, and gives them revised. Words marked in
`fixed` (words,) belong to other entities, and are never touched.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from nearner.adapt.repeats import SURE, overlaid
from nearner.text.batch import Batch
from nearner.text.spans import Spans
from nearner.text.word_cache import WordCache, word_texts

#: An acronym this probable is a mention even if nothing else in its document bears it out.
_CERTAIN = 0.93

_depth_changes = WordCache(
    lambda words: np.array(
        [(w in ("(", "[", "{")) - (w in (")", "]", "}")) for w in words], np.int8
    )
)


def _balance(
    changes: np.ndarray, is_free: Callable[[int], bool], start: int, end: int
) -> tuple[int, int]:
    """Take in a bracket's partner if it is the next word, or else cut at the bracket."""
    unclosed, unopened = [], []
    for word in range(start, end):
        if changes[word] > 0:
            unclosed.append(word)
        elif changes[word] < 0 and unclosed:
            unclosed.pop()
        elif changes[word] < 0:
            unopened.append(word)
    while unclosed and unclosed[-1] != start and is_free(end) and changes[end] < 0:
        end, unclosed = end + 1, unclosed[:-1]
    while unopened and unopened[0] != end - 1 and is_free(start - 1) and changes[start - 1] > 0:
        start, unopened = start - 1, unopened[1:]
    if unclosed:
        cut = (start + 1, end) if unclosed[0] == start else (start, unclosed[0])
    elif unopened:
        cut = (start, end - 1) if unopened[-1] == end - 1 else (unopened[-1] + 1, end)
    else:
        return start, end
    return _balance(changes, lambda _: False, *cut)


def with_whole_brackets(batch: Batch, spans: Spans, fixed: np.ndarray) -> Spans:
    """No span has one bracket of a pair without the other."""
    changes = _depth_changes(batch)
    brackets = np.append(0, np.cumsum(changes != 0))
    free = ~fixed & (spans.owners(len(batch))[:-1] < 0)
    starts, ends = spans.starts.copy(), spans.ends.copy()

    def is_free(doc: int, word: int) -> bool:
        return 0 <= word < len(batch) and batch.doc_of[word] == doc and free[word]

    for n in np.flatnonzero(brackets[ends] > brackets[starts]).tolist():
        start, end = _balance(
            changes, partial(is_free, batch.doc_of[starts[n]]), starts[n], ends[n]
        )
        starts[n], ends[n], free[start:end] = start, end, False
    return spans._replace(starts=starts, ends=ends).only(starts < ends)


def with_short_forms(spans: Spans, abbreviations: np.ndarray, fixed: np.ndarray) -> Spans:
    """A short form has the label of a mention that is at least the last half of its long form.

    If little of the long form is in any mention, the short form must be certain to be one.
    """
    short_start, short_end, long_start, long_end = abbreviations.T
    owners = spans.owners(len(fixed))
    length, marked = long_end - long_start, np.append(0, np.cumsum(owners >= 0))
    last, short = spans.only(owners[long_end - 1]), spans.only(owners[short_start])
    is_named = (owners[long_end - 1] >= 0) & (last.ends == long_end) & (last.confidences >= SURE)
    is_named &= 2 * (long_end - last.starts) >= length
    is_doubtful = (short.starts == short_start) & (short.ends == short_end)
    is_doubtful &= (4 * (marked[long_end] - marked[long_start]) < length) & (
        short.confidences < _CERTAIN
    )
    kept = spans.only(~np.isin(spans.starts, short_start[is_doubtful]))
    return overlaid(
        kept, Spans(short_start, short_end, last.labels, last.confidences).only(is_named), fixed
    )


def without_stray_acronyms(batch: Batch, spans: Spans) -> Spans:
    """A document has no mentions if all of them are doubtful acronyms, such as GAN or DSP.

    Most acronyms of any field spell some gene's symbol, but a text on genes names other things too.
    """
    is_stray = (spans.ends - spans.starts == 1) & (spans.confidences < _CERTAIN)
    docs, has_others = batch.doc_of[spans.starts], np.zeros(len(batch.docs), bool)
    has_others[docs[~is_stray]] = True
    for n in np.flatnonzero(~has_others[docs]).tolist():
        word = word_texts(batch)[spans.starts[n]]
        has_others[docs[n]] |= not word.isalpha() or sum(map(str.isupper, word)) < 2
    return spans.only(has_others[docs])

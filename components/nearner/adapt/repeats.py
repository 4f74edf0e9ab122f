"""The same words in several places of one document, which are nearly always the same thing.

Spans are in order. Words marked in `fixed` (words,) belong to other entities, and are not touched.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from nearner.crf.compiling import kernel
from nearner.crf.keys import KeyTable, mix
from nearner.features.documents import Document, Words, labels_of
from nearner.features.family import covered
from nearner.text.spans import Spans

#: A mention this probable is marked wherever else its document has the same words.
SURE = 0.5
#: An annotation marks repeats alike if making them agree would leave this much of it, by F1.
_ALIKE = 0.95


@kernel
def _wordings(
    orth: np.ndarray, docs: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> np.ndarray:
    """A key for each range, the same for those with the same words in the same document."""
    keys = np.empty(len(starts), np.uint64)
    for n in range(len(starts)):
        key = np.uint64(docs[starts[n]])
        for word in range(starts[n], ends[n]):
            key = mix(key, orth[word])
        keys[n] = key
    return keys


def overlaid(spans: Spans, more: Spans, fixed: np.ndarray) -> Spans:
    """Add each of `more` that cuts no span, longest first, in place of the spans inside it."""
    owners = np.where(np.append(fixed, False), -2, spans.owners(len(fixed)))
    goes_on = np.append(False, (owners[1:] == owners[:-1]) & (owners[1:] >= 0))
    more = more.only(~goes_on[more.starts] & ~goes_on[more.ends] & ~more.among(spans))
    barred, added = fixed.copy(), []
    for number in np.argsort(more.starts - more.ends, kind="stable").tolist():
        if not (words := barred[more.starts[number] : more.ends[number]]).any():
            words[:] = True
            added.append(number)
    return spans.only(~barred[spans.starts]).joined(more.only(np.array(added, int)))


def _places(words: Words, wordings: KeyTable, mentions: Spans) -> tuple[np.ndarray, np.ndarray]:
    """Each start of one of the wordings, and its number. `mentions` has an example of each."""
    places, lengths = np.arange(len(words.orth)), mentions.ends - mentions.starts
    first_words = KeyTable()
    firsts = first_words.add(
        _wordings(words.orth, words.doc_of, mentions.starts, mentions.starts + 1)
    )
    # Each first word is tried with each length that it has, and not with each of its wordings.
    firsts, tried = np.divmod(np.unique(firsts.astype(np.int64) << 32 | lengths), 1 << 32)
    found = first_words.find(_wordings(words.orth, words.doc_of, places, places + 1))
    places, found = places[found >= 0], found[found >= 0]
    rows, owners = covered(firsts.searchsorted(found), firsts.searchsorted(found, "right"))
    starts, ends = places[owners], places[owners] + tried[rows]
    sentence_ends = words.sentence_starts[words.sentence_starts.searchsorted(starts, "right")]
    starts, ends = starts[ends <= sentence_ends], ends[ends <= sentence_ends]
    numbers = wordings.find(_wordings(words.orth, words.doc_of, starts, ends))
    return starts[numbers >= 0], numbers[numbers >= 0]


def with_repeats_agreeing(words: Words, spans: Spans, fixed: np.ndarray) -> Spans:
    """The same words get the same label throughout a document: the one with most confidence.

    A mention that is added has the mean confidence of all the places where its words stand.
    """
    wordings = KeyTable()
    wording = wordings.add(_wordings(words.orth, words.doc_of, spans.starts, spans.ends))
    labels, label = np.unique(spans.labels, return_inverse=True)
    votes, best = np.zeros((len(wordings), len(labels))), np.zeros(len(wordings))
    np.add.at(votes, (wording, label), spans.confidences)
    np.maximum.at(best, wording, spans.confidences)
    spans = spans._replace(labels=labels[votes.argmax(axis=1)][wording])
    mentions = spans.only(np.unique(wording, return_index=True)[1])
    starts, numbers = _places(words, wordings, mentions)
    ends = starts + (mentions.ends - mentions.starts)[numbers]
    mean = votes.max(axis=1) / np.maximum(np.bincount(numbers, minlength=len(wordings)), 1)
    repeats = Spans(starts, ends, mentions.labels[numbers], mean[numbers].clip(max=1))
    longer_than_a_letter = words.characters[ends - 1, 1] - words.characters[starts, 0] > 1
    return overlaid(spans, repeats.only((best[numbers] >= SURE) & longer_than_a_letter), fixed)


def repeats_found(words: Words, spans: Spans, label: int) -> np.ndarray:
    """For each name of this label that a document repeats, the share of its other places there that
    a span covers too. A name counts once, however common it is, so that no single one decides."""
    wordings = KeyTable()
    wording = wordings.add(_wordings(words.orth, words.doc_of, spans.starts, spans.ends))
    starts, numbers = _places(words, wordings, spans.only(np.unique(wording, return_index=True)[1]))
    is_covered = spans.owners(len(words.orth))[starts] >= 0
    places = np.bincount(numbers, minlength=len(wordings))[wording]
    found = np.bincount(numbers, is_covered, len(wordings))[wording]
    chosen = (places > 1) & (spans.labels == label)
    own, shares = spans.only(chosen), (found[chosen] - 1) / (places[chosen] - 1)
    names = KeyTable().add(_wordings(words.orth, np.zeros_like(words.doc_of), own.starts, own.ends))
    return np.bincount(names, shares) / np.bincount(names)


def annotation_agrees(documents: Sequence[Document]) -> bool:
    """Whether annotators marked repeats alike. Some choose a label by context, or mark just one."""
    rows, labels, first = [], labels_of(documents), 0
    for document in documents:
        rows += [(first + a, first + b, labels.index(label)) for a, b, label in document.spans]
        first += len(document.orth)
    if not rows:
        return False
    starts, ends, numbers = np.array(rows).T.copy()
    gold = Spans(starts, ends, numbers, np.ones(len(rows)))
    unannotated = np.concatenate([document.unannotated_words() for document in documents])
    agreeing = with_repeats_agreeing(Words.of(documents), gold, unannotated)
    return bool(2 * agreeing.among(gold).sum() >= _ALIKE * (len(rows) + len(agreeing.starts)))

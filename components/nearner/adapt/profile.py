"""What annotated text is like, in a few numbers that unlabelled text can be held against."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nearner.adapt.repeats import annotation_agrees
from nearner.crf.keys import KeyTable
from nearner.features.documents import Document, labels_of

#: The commonest words, by the documents that have them, tell one kind of text from another.
#: Another field uses them less than this share as often, on average.
_COMMON_WORDS, _LEAST_LIKENESS = 200, 0.45
#: A label's cue is a word that stands within `_REACH` words of a mention `_LIFT` times as often as
#: others do, such as "expression" for genes. It must be frequent.
_REACH, _LIFT = 2, 2.0
#: Text that has a label's cues less than this share as often has few mentions of it.
LEAST_CUES = 0.55
#: A frequent word is in this share of the documents, and in three. So many are kept at most.
_FREQUENT, _MOST_WORDS = 0.03, 1000
#: Added to each word's count, so that a rare one is no cue by chance.
_SMOOTHING = 3


def _is_alphabetic(documents: Sequence[Document], places: np.ndarray) -> np.ndarray:
    """Whether the word at each of these places, counted through the documents, is all letters."""
    firsts = np.cumsum([0, *(len(document.orth) for document in documents)])
    found = []
    for place, number in zip(places, firsts.searchsorted(places, "right") - 1, strict=True):
        start, end = documents[number].characters[place - firsts[number]]
        found.append(documents[number].record.text[start:end].isalpha())
    return np.array(found, bool)


def _neighbours(documents: Sequence[Document], label: str) -> tuple[np.ndarray, np.ndarray]:
    """(words,) twice: whether each could have been given the label, and stands near a mention."""
    annotated, near = [], []
    for document in documents:
        annotated.append(~document.unannotated_words() & document.record.annotates(label))
        near.append(np.zeros(len(document.orth), bool))
        spans = [(start, end) for start, end, its in document.spans if its == label]
        for start, end in spans:
            near[-1][max(start - _REACH, 0) : end + _REACH] = True
        for start, end in spans:
            near[-1][start:end] = False
    return np.concatenate(annotated), np.concatenate(near) & np.concatenate(annotated)


@dataclass(frozen=True)
class Profile:
    #: For each label, its mentions for each word.
    rates: Mapping[str, float]
    words: np.ndarray  #: (n,) hashes of frequent words, commonest first
    frequencies: np.ndarray  #: (n,) each one's share of all words
    #: (labels, n) each word's weight as a cue, such that the weighted frequencies sum to 1.
    cues: np.ndarray
    #: Whether the same words in one document are marked alike.
    repeats_agree: bool

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Profile:
        orth = np.concatenate([document.orth for document in documents])
        words, places, kinds, counts = np.unique(orth, True, True, True)
        distinct = np.concatenate([np.unique(document.orth) for document in documents])
        holders = np.bincount(words.searchsorted(distinct))
        least = min(max(3, _FREQUENT * len(documents)), len(documents))
        kept = np.flatnonzero(holders >= least)
        kept = kept[_is_alphabetic(documents, places[kept])]
        kept = kept[np.lexsort([-counts[kept], -holders[kept]])][:_MOST_WORDS]
        frequencies, rates, cues = counts[kept] / len(orth), {}, []
        for label in labels_of(documents):
            annotated, near = _neighbours(documents, label)
            mentions = sum(its == label for document in documents for _, _, its in document.spans)
            rates[label] = mentions / max(int(annotated.sum()), 1)
            seen, beside = (np.bincount(kinds, marks)[kept] for marks in (annotated, near))
            usual = beside.sum() / max(seen.sum(), 1)
            is_cue = beside / (seen + _SMOOTHING) > _LIFT * usual
            weights = (beside / np.maximum(seen, 1) - usual) * is_cue
            cues.append(weights / (weights @ frequencies or 1))
        by_label = np.reshape(cues, (len(rates), len(kept)))
        return cls(rates, words[kept], frequencies, by_label, annotation_agrees(documents))

    def _frequencies_in(self, orth: np.ndarray) -> np.ndarray:
        rows = KeyTable(self.words).find(orth, len(self.words))
        return np.bincount(rows, minlength=len(self.words) + 1)[:-1] / max(len(orth), 1)

    def is_like(self, documents: Sequence[Document]) -> bool:
        """Whether they use the commonest words, and the cues of some label, about as often."""
        orth = np.concatenate([document.orth for document in documents])
        ratios = (self._frequencies_in(orth) / self.frequencies)[:_COMMON_WORDS].clip(max=1)
        has_cues = any(ratio >= LEAST_CUES for ratio in self.cue_ratios(orth).values())
        return has_cues and bool(ratios.mean() >= _LEAST_LIKENESS)

    def cue_ratios(self, orth: np.ndarray) -> dict[str, float]:
        """For each label, how often the text has its cues, where 1 is as often."""
        return dict(zip(self.rates, (self.cues @ self._frequencies_in(orth)).tolist(), strict=True))

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        arrays = {"words": self.words, "frequencies": self.frequencies, "cues": self.cues}
        return {"rates": list(self.rates.items()), "repeats_agree": self.repeats_agree}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Profile:
        words, frequencies, cues = (np.array(arrays[k]) for k in ("words", "frequencies", "cues"))
        return cls(dict(meta["rates"]), words, frequencies, cues, meta["repeats_agree"])

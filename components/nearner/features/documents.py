"""Annotated documents, featurised once and then shared by every fold and strategy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nearner.crf.fit import BLOCK_WORDS
from nearner.crf.keys import KeyTable
from nearner.crf.matrix import Matrix, join_starts
from nearner.crf.numbered import Numbered, Vectors
from nearner.features.extract import columns_of, select
from nearner.formats.record import Mention, Record
from nearner.text.batch import Batch


@dataclass(frozen=True)
class Document:
    record: Record
    features: Numbered
    characters: np.ndarray  #: (words, 2) each word's start and end in the record's text
    orth: np.ndarray  #: (words,) the hash of each word's text
    #: (words, n) what the general tagger says of each word, if the pipeline has one.
    general: np.ndarray | None = None

    @property
    def matrix(self) -> Matrix:
        """Made anew each time."""
        return self.features.matrix()

    @property
    def domain(self) -> str:
        return self.record.domain or ""

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(mention.label for mention in self.record.mentions)

    def _words_between(self, start: int, end: int) -> tuple[int, int]:
        starts, ends = self.characters.T
        return int(ends.searchsorted(start, "right")), int(starts.searchsorted(end))

    def words_of(self, mention: Mention) -> tuple[int, int]:
        """The start and end of the words that a mention touches."""
        return self._words_between(mention.start, mention.end)

    def unannotated_words(self) -> np.ndarray:
        """(words,) whether each touches an unannotated stretch, and is in no mention."""
        unannotated = np.zeros(len(self.features), bool)
        for stretch in self.record.unannotated:
            unannotated[slice(*self._words_between(*stretch))] = True
        for start, end, _ in self.spans:
            unannotated[start:end] = False
        return unannotated

    def _sentence_end(self, word: int) -> int:
        starts = self.features.sentence_starts
        return int(starts[starts.searchsorted(word, "right")])

    @cached_property
    def spans(self) -> list[tuple[int, int, str]]:
        """The mentions as a tagger can learn them: start word, end word, label.

        A mention grows to whole words and is cut where a sentence ends. Of two that overlap, the
        longer stays. Scores always use the record's own mentions.
        """
        spans, taken = [], bytearray(len(self.features))
        for mention in sorted(self.record.mentions, key=lambda m: (m.start - m.end, m.start)):
            start, end = self.words_of(mention)
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                while start < end:
                    cut = min(end, self._sentence_end(start))
                    spans.append((start, cut, mention.label))
                    start = cut
        return sorted(spans)

    def with_more(self, predicted: Iterable[Mention]) -> Document:
        """A copy that also has the `predicted` mentions, but for those that overlap one of its own
        or a more probable one."""
        mentions, taken = list(self.record.mentions), bytearray(len(self.record.text))
        for mention in mentions:
            taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
        for mention in sorted(predicted, key=lambda mention: -(mention.confidence or 0)):
            if taken.find(1, mention.start, mention.end) < 0:
                taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
                mentions.append(mention)
        return replace(self, record=replace(self.record, mentions=mentions))

    def inexpressible(self) -> list[Mention]:
        """The mentions that no tagging of these words and sentences could match."""
        learnt = {
            (self.characters[start, 0], self.characters[end - 1, 1], label)
            for start, end, label in self.spans
        }
        return [m for m in self.record.mentions if (m.start, m.end, m.label) not in learnt]


class Words(NamedTuple):
    """The words of several documents in a row. The arrays are as in `Batch`."""

    orth: np.ndarray
    doc_of: np.ndarray
    sentence_starts: np.ndarray
    characters: np.ndarray

    @classmethod
    def of_batch(cls, batch: Batch) -> Words:
        return cls(batch.orth, batch.doc_of, batch.sentence_starts, batch.characters)

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Words:
        return cls(
            np.concatenate([document.orth for document in documents]),
            np.repeat(np.arange(len(documents)), [len(document.orth) for document in documents]),
            join_starts([document.features.sentence_starts for document in documents]),
            np.concatenate([document.characters for document in documents]),
        )


def general_opinions(batch: Batch) -> np.ndarray:
    """(words, n) dense features, from the pipeline's general tagger."""
    return batch.producer("general").opinions(batch)


def documents_of(
    batches: Iterable[Batch],
    records: Iterable[Record],
    families: Sequence[str],
    general: bool = False,
) -> Iterator[Document]:
    """`batches` hold the Docs of the records, in order. With `general`, they get its opinions."""
    table, records = KeyTable(), iter(records)
    for batch in batches:
        columns = columns_of(batch, families)
        features = Numbered.of(columns.matrix(select(columns.layout)), table, columns.dense)
        characters = batch.characters.astype(np.int32)
        opinions = general_opinions(batch) if general else None
        for (start, end), record in zip(pairwise(batch.doc_starts.tolist()), records, strict=False):
            words = slice(start, end)
            yield Document(
                record,
                features.words(start, end),
                characters[words],
                batch.orth[words],
                None if opinions is None else opinions[words],
            )


def labels_of(documents: Iterable[Document]) -> list[str]:
    return sorted({label for document in documents for label in document.labels})


def domains_of(documents: Iterable[Document]) -> tuple[str, ...]:
    return tuple(sorted({document.domain for document in documents} - {""}))


def with_annotation(documents: Iterable[Document]) -> list[Document]:
    """Without those of which no word is annotated. They hold nothing to learn, but would still
    change the order of training and the counts of features."""
    return [d for d in documents if not (d.record.unannotated and d.unannotated_words().all())]


def in_blocks(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    """Runs of documents that are short enough for their matrices to be held together."""
    first = words = 0
    for end, document in enumerate(documents, 1):
        words += len(document.features)
        if words >= BLOCK_WORDS or end == len(documents):
            yield documents[first:end]
            first, words = end, 0


def with_general(documents: Iterable[Document]) -> list[Document]:
    """The documents with the general tagger's opinions as their last dense features."""
    found = []
    for document in documents:
        assert document.general is not None
        opinions = Vectors(document.general, np.arange(len(document.general)))
        features = replace(document.features, vectors=(*document.features.vectors, opinions))
        found.append(replace(document, features=features))
    return found


def with_matrices(
    documents: Sequence[Document], change: Callable[[Matrix], Matrix]
) -> list[Document]:
    """The documents with the binary features that `change` makes of theirs."""
    table = KeyTable()
    return [
        replace(document, features=document.features.with_keys_of(change(document.matrix), table))
        for document in documents
    ]

"""Several Docs as flat arrays over their words.

A word is a token that is not white space. Nothing here tells where the spaces were, so whatever
is computed from a Batch cannot learn from spacing.
"""

from __future__ import annotations

import itertools
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SENT_START
from spacy.tokens import Doc

from nearner.crf.keys import KeyTable
from nearner.files.errors import NearnerError


class Upstream(Protocol):
    """The earlier components, as one component that reads from them sees them."""

    def find(self, docs: Sequence[Doc], role: str, name: str | None = None) -> Any: ...


class Batch:
    """At least one Doc. Arrays have one entry a word unless they say otherwise."""

    __slots__ = ("__dict__", "producers")

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = list(docs)
        self.producers: Upstream | None = None
        #: What has been computed from these words, each under a key that names its maker.
        self.shared: dict[Any, Any] = {}
        #: The same for what is read from the Docs' annotations, which any component may change.
        self.annotations: dict[Any, Any] = {}
        self.strings = docs[0].vocab.strings
        #: (docs + 1,) where each Doc's tokens start among all tokens.
        self.token_starts = np.cumsum([0, *map(len, docs)])
        self._tokens = self._read([ORTH, IS_SPACE, IDX, LENGTH])
        orth, space = self._tokens[:, :2].T
        #: Each word's place among all tokens.
        self.positions = np.flatnonzero(space == 0)
        #: The hash of each word's text.
        self.orth: np.ndarray = orth[self.positions]
        #: (docs + 1,) where each Doc's words start.
        self.doc_starts: np.ndarray = np.searchsorted(self.positions, self.token_starts)

    def is_current(self, docs: Sequence[Doc]) -> bool:
        """Whether this is of just these Docs, and none has had tokens merged or split since."""
        if self.docs != list(docs):
            return False
        return [doc.to_array([ORTH]).tobytes() for doc in docs] == self._words

    @cached_property
    def _words(self) -> list[bytes]:
        return [own.tobytes() for own in self._by_doc(self._tokens[:, 0])]

    @cached_property
    def checksums(self) -> list[int]:
        """For each Doc, its `span_groups.checksum`."""
        return [*map(zlib.crc32, self._by_doc(self._tokens[:, 2].copy()))]  # type: ignore[arg-type]

    def _by_doc(self, values: np.ndarray) -> list[np.ndarray]:
        """Cut an array over the tokens into one for each Doc."""
        return [values[start:end] for start, end in itertools.pairwise(self.token_starts.tolist())]

    def read_by(self, producers: Upstream) -> Batch:
        """A view for one component, which shares all arrays with this batch."""
        view = object.__new__(Batch)
        view.__dict__, view.producers = self.__dict__, producers
        return view

    def producer(self, role: str, name: str | None = None) -> Any:
        """The earlier component of this role, such as "gazetteer", that features come from."""
        if self.producers is None:
            raise NearnerError(f"these features need a pipeline with a component for {role}")
        return self.producers.find(self.docs, role, name)

    def __len__(self) -> int:
        return len(self.orth)

    def respell(self, words: np.ndarray, orth: np.ndarray) -> None:
        """Read `words` as the strings `orth`."""
        if len(words):
            self.orth[words] = orth
            self.shared.clear()
            vars(self).pop("types", None)

    def _read(self, attributes: list[Any]) -> np.ndarray:
        read = np.concatenate([doc.to_array(attributes) for doc in self.docs])
        return read.reshape(-1, len(attributes))

    def token_attributes(self, attributes: Sequence[int]) -> np.ndarray:
        """(tokens, attributes), white space included. The array is the caller's own."""
        if unread := [one for one in attributes if one not in self.annotations]:
            self.annotations.update(zip(unread, self._read(unread).T.copy(), strict=True))
        return np.array([self.annotations[one] for one in attributes]).T

    def set_token_attributes(self, attributes: Sequence[int], values: np.ndarray) -> None:
        """Write back values in the form that `token_attributes` gives, wherever they differ."""
        differs = values != self.token_attributes(attributes)
        columns = differs.any(axis=0)
        changed: list[Any] = [*itertools.compress(attributes, columns)]
        edges = np.flatnonzero(differs.any(axis=1)).searchsorted(self.token_starts)
        values = np.array(values[:, columns], order="F")
        for one in changed:  # Out of the cache meanwhile, in case of an interrupt.
            del self.annotations[one]
        by_doc = zip(self.docs, self._by_doc(values), strict=True)
        for doc, own in itertools.compress(by_doc, np.diff(edges).tolist()):
            doc.from_array(changed, own)  # type: ignore[arg-type]
        self.annotations.update(zip(changed, values.T, strict=True))
        if SENT_START in changed:
            self.annotations.pop("sentences", None)

    def attribute(self, attribute: int) -> np.ndarray:
        """A spaCy token attribute, such as `spacy.attrs.TAG`."""
        return self.token_attributes([attribute])[self.positions, 0]

    @cached_property
    def types(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct values of `orth`, and which of them each word has."""
        distinct = KeyTable(capacity=len(self) // 4)
        numbers = distinct.add(self.orth)
        return distinct.keys, numbers

    @cached_property
    def word_at(self) -> np.ndarray:
        """(tokens + 1,) the first word at or after each token."""
        counts = np.zeros(self.token_starts[-1] + 1, np.int64)
        counts[self.positions + 1] = 1
        return counts.cumsum()

    @cached_property
    def doc_of(self) -> np.ndarray:
        """The number of each word's Doc."""
        return np.repeat(np.arange(len(self.docs)), np.diff(self.doc_starts))

    @property
    def words_in_docs(self) -> np.ndarray:
        """A key that is the same for the same word in the same Doc."""
        return self.orth + self.doc_of.astype(np.uint64)

    @cached_property
    def tokens(self) -> np.ndarray:
        """Each word's index in its Doc."""
        return self.positions - self.token_starts[self.doc_of]

    @cached_property
    def characters(self) -> np.ndarray:
        """(words, 2) each word's start and end in its Doc's text."""
        _, _, starts, lengths = self._tokens.take(self.positions, axis=0).view(np.int64).T
        return np.column_stack([starts, starts + lengths])

    @cached_property
    def character_starts(self) -> np.ndarray:
        """(docs,) where each Doc's text would start if the texts were joined by one character."""
        lengths = np.ones(len(self.docs), np.int64)
        filled = np.flatnonzero(np.diff(self.token_starts))
        last = self._tokens[self.token_starts[filled + 1] - 1].astype(np.int64)
        lengths[filled] += last[:, 2] + last[:, 3]
        return np.cumsum(lengths) - lengths

    @cached_property
    def joined_characters(self) -> np.ndarray:
        """`characters`, counted through the joined texts."""
        return self.characters + self.character_starts[self.doc_of, None]

    @property
    def sentence_starts(self) -> np.ndarray:
        """(sentences + 1,) where each sentence's words start. A Doc without marks is one."""
        if "sentences" not in self.annotations:
            marked = np.flatnonzero(self.token_attributes([SENT_START])[:, 0] == 1)
            is_start = np.zeros(len(self) + 1, bool)
            is_start[self.word_at[marked]] = is_start[self.doc_starts] = True
            self.annotations["sentences"] = np.flatnonzero(is_start)
        return self.annotations["sentences"]

    def split(self, values: np.ndarray) -> list[np.ndarray]:
        """Cut an array over the words into one for each Doc."""
        starts = self.doc_starts.tolist()
        return [values[start:end] for start, end in itertools.pairwise(starts)]

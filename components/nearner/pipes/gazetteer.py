"""`nearner_gazetteer`: every dictionary match, nested ones too."""

from __future__ import annotations

import itertools
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from spacy.language import Language

from nearner.lexicon.index import END, START
from nearner.lexicon.lexicon import Lexicon
from nearner.pipes.base import Component, Examples
from nearner.pipes.match_table import Matches, put_matches
from nearner.text.batch import Batch


class GazetteerPipe(Component):
    """Sets `doc.spans[spans_key]`, beside the matches of any other gazetteer component."""

    ROLE = "gazetteer"
    READ_BY = ("linker",)
    FILE = "model.bin"

    def __init__(self, nlp: Language, name: str, spans_key: str) -> None:
        super().__init__(nlp, name)
        self.spans_key = spans_key
        self.lexicon = Lexicon()

    @property
    def labels(self) -> tuple[str, ...]:
        return self.lexicon.names

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        sources: dict[str, Any] | None = None,
    ) -> None:
        """Add a gazetteer for each of `sources`, in place of any with the same name."""
        self.join(nlp)
        self._extend(sources or {})

    def add(self, name: str, path: str | os.PathLike[str], **settings: Any) -> None:
        """Add one gazetteer, in place of any with the same name. The rest are not rebuilt."""
        self._extend({name: {"path": path, **settings}})

    def _extend(self, sources: Mapping[str, Any]) -> None:
        from nearner.lexicon.sources import open_sources

        self.lexicon = self.lexicon.extended(open_sources(sources))

    def matches(self, batch: Batch) -> np.ndarray:
        """The rows of `Lexicon.find`, found once for the spans and for every tagger's features."""
        if self.lexicon not in batch.shared:
            batch.shared[self.lexicon] = self.lexicon.find(batch)
        return batch.shared[self.lexicon]

    def annotate(self, batch: Batch) -> None:
        matches = self.matches(batch)
        docs = batch.doc_of.take(matches[:, START])
        order = docs.argsort(kind="stable")
        matches = matches.take(order, axis=0)
        matches[:, START] = batch.tokens.take(matches[:, START])
        matches[:, END] = batch.tokens.take(matches[:, END] - 1) + 1
        bounds = itertools.pairwise(docs[order].searchsorted(range(len(batch.docs) + 1)).tolist())
        for doc, checksum, (first, last) in zip(batch.docs, batch.checksums, bounds, strict=True):
            # A copy, or each Doc would keep the matches of the whole batch.
            own = Matches(self.lexicon, self.name, checksum, matches[first:last].copy())
            put_matches(doc, self.spans_key, own)

    def dump(self) -> bytes:
        return self.lexicon.to_bytes()

    def restore(self, data: bytes, origin: str) -> None:
        self.lexicon = Lexicon.from_bytes(data, origin)

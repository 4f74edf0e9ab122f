"""`nearner_terms`: a user's own terms as entities, with their ids, and with no training."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.language import Language

from nearner.features.context import abbreviations
from nearner.lexicon.lexicon import Lexicon
from nearner.lexicon.term_lists import Match, TermLists, longest_first, with_short_forms
from nearner.pipes.base import Component, Examples
from nearner.pipes.entities import Entities
from nearner.pipes.loading import first_made_by, sharing_components
from nearner.text.batch import Batch
from nearner.text.concepts import concept_key
from nearner.text.spans import Spans

FACTORY = "nearner_terms"


class TermsPipe(Component):
    """A term takes the place of any predicted mention that it overlaps."""

    ROLE = "terms"
    FILE = "model.bin"

    def __init__(self, nlp: Language, name: str, overwrite_ents: bool) -> None:
        super().__init__(nlp, name)
        self.overwrite_ents = overwrite_ents
        self.lists = TermLists(Lexicon(), {})

    @property
    def labels(self) -> tuple[str, ...]:
        return self.lists.lexicon.names

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        sources: dict[str, Any] | None = None,
    ) -> None:
        """`sources` has a gazetteer's source for each label."""
        self.join(nlp)
        self.lists = self.lists.extended(sources or {})

    def add(self, label: str, path: str | os.PathLike[str], **settings: Any) -> None:
        """Set the terms of one label."""
        self.lists = self.lists.extended({label: {"path": path, **settings}})

    def annotate(self, batch: Batch) -> None:
        found = with_short_forms(self.lists.matches(batch), abbreviations(batch, required=False))
        if not found:
            return
        entities = Entities(batch)
        old = entities.labelled() if self.overwrite_ents else entities.predicted()
        owners = old.owners(len(batch))[:-1]
        if not (matches := longest_first(found, entities.taken() & (owners < 0))):
            return
        overlapped = np.concatenate([owners[match.start : match.end] for match in matches])
        entities.remove(old.only(np.isin(np.arange(len(old.starts)), overlapped)))
        starts, ends, labels, ids = zip(*matches, strict=True)
        spans = Spans(
            np.array(starts), np.array(ends), entities.label_hashes(labels), np.zeros(len(starts))
        )
        entities.add_given(spans, ids)
        self._save_names(batch, matches)

    def _save_names(self, batch: Batch, matches: Sequence[Match]) -> None:
        for match in matches:
            if name := self.lists.names[match.label].get(match.id):
                data: dict[Any, Any] = batch.docs[batch.doc_of[match.start]].user_data
                start, end = batch.characters[match.start, 0], batch.characters[match.end - 1, 1]
                data[concept_key(match.id, int(start), int(end))] = name, ()

    def dump(self) -> bytes:
        return self.lists.to_bytes()

    def restore(self, data: bytes, origin: str) -> None:
        self.lists = TermLists.from_bytes(data, origin)


def with_terms(nlp: Language, sources: Mapping[str, Any]) -> tuple[Language, TermsPipe]:
    """A new pipeline that shares the components of `nlp`, and tags these terms too."""
    joined = sharing_components(nlp)
    later = first_made_by(joined, "nearner_linker", "nearner_assertion")
    config = {"overwrite_ents": True}
    pipe: Any = joined.add_pipe(FACTORY, "--terms", before=later, config=config)
    pipe.lists = pipe.lists.extended(sources)
    return joined, pipe

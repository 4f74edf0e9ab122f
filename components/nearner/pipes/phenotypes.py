"""`nearner_phenotypes`: the terms of a phenotype ontology, however they are worded."""

from __future__ import annotations

import itertools
import os
from typing import Any

import numpy as np
from spacy.language import Language

from nearner.features.context import abbreviations
from nearner.files.errors import NearnerError
from nearner.formats.record import ONTOLOGIES, PHENOTYPES
from nearner.phenotypes.finder import Finder, Finding
from nearner.pipes.base import Examples
from nearner.pipes.trained import TrainedComponent
from nearner.text.batch import Batch
from nearner.text.concepts import concept_key
from nearner.text.span_groups import layer_id, span_group
from nearner.text.span_values import value_key

LABEL = "PHE"


class PhenotypePipe(TrainedComponent):
    """Sets `doc.spans["phenotypes"]`."""

    ROLE = "phenotypes"
    READ_BY = ("assertion",)
    KIND = "phenotype index"
    LEARNT = Finder

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        path: str | os.PathLike[str] | None = None,
        only: list[str] | None = None,
        synonyms: dict[str, Any] | None = None,
    ) -> None:
        """Index the ontology at `path`; with `only`, just the terms below those ids.

        `synonyms` has gazetteers' sources, whose concepts lend their names to terms named alike.
        """
        from nearner.phenotypes.ontology import read_index

        self.join(nlp)
        if path is not None:
            self.learnt = Finder(read_index(path, only, synonyms or {}))
        self.require_learnt()

    def require_learnt(self) -> Finder:
        if self.learnt is None:
            raise NearnerError(
                f"the component '{self.name}' has no ontology; initialize it with the `path` of one"
            )
        return self.learnt

    def predict(self, batch: Batch) -> list[Finding]:
        """A short form that the text defines means its long form, whatever else it spells."""
        defined = {(a, b) for a, b in abbreviations(batch, required=False)[:, :2].tolist()}
        return [m for m in self.require_learnt().find(batch) if (m.start, m.end) not in defined]

    def annotate(self, batch: Batch) -> None:
        matches, index = self.predict(batch), self.require_learnt().index
        starts, ends = np.array([match[:2] for match in matches], int).reshape(-1, 2).T
        places = [batch.tokens[starts], batch.tokens[ends - 1] + 1]
        places += [batch.characters[starts, 0], batch.characters[ends - 1, 1]]
        found = zip(matches, np.column_stack(places).tolist(), strict=True)
        counts = np.diff(starts.searchsorted(batch.doc_starts)).tolist()
        span_id, label = layer_id(batch.strings, PHENOTYPES), batch.strings.add(LABEL)
        for doc, checksum, count in zip(batch.docs, batch.checksums, counts, strict=True):
            data: dict[Any, Any] = doc.user_data
            rows = []
            for match, place in itertools.islice(found, count):
                term, (start, end) = index.ids[match.term], place[2:]
                rows.append((*place, label, batch.strings.add(term)))
                data.setdefault(concept_key(term, start, end), (index.names[match.term], ()))
                if match.flags:
                    key = value_key("attributes", start, end, LABEL, PHENOTYPES)
                    data[key] = dict.fromkeys(match.flags, True)
            group = doc.spans[PHENOTYPES] = span_group(doc, PHENOTYPES, checksum, span_id, rows)
            group.attrs[ONTOLOGIES] = dict(index.versions)

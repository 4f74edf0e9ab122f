"""Choosing each query's concept among its candidates, or none."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from nearner.knowledge.section import prefix_of
from nearner.linking import context, options
from nearner.linking.context import Document
from nearner.linking.network import Network, probabilities
from nearner.linking.queries import Query
from nearner.linking.rewording import GENE, HUMAN, TAXON
from nearner.text.concepts import Concept

Question = tuple[Document, Query]
#: From queries of one label, each with some candidates and after its document, to their concepts.
Ranker = Callable[[Sequence[Question]], Iterable[Concept | None]]

#: Without a network, a candidate needs the score of a name or an exact synonym.
_LEAST_SCORE = 0.77
#: A part scores less than this, and so does a like name, unless it differs by a letter or two.
_LEAST_EXACT = 0.58


def feature_rows(questions: Sequence[Question]) -> tuple[np.ndarray, np.ndarray]:
    """A row for each candidate, and the first row of each query."""
    of_text = np.frombuffer(b"".join([q.options.features for _, q in questions]), np.float32)
    values: list[float] = []
    for document, query in questions:
        values += document.features(query)
    of_document = struct.pack(f"{len(values)}f", *values)
    sizes = np.array([len(query.options.concepts) for _, query in questions])
    blocks = [
        of_text.reshape(-1, options.FEATURES),
        np.frombuffer(of_document, np.float32).reshape(-1, context.FEATURES),
    ]
    return np.hstack(blocks), np.cumsum(sizes) - sizes


def by_score(document: Document, query: Query) -> Concept | None:
    """The one best candidate, of the species that is named beside it or else most often."""
    good = [pair for pair in query.candidates if pair[1] >= _LEAST_SCORE]
    if any(concept.taxon for concept, _ in good):
        genera = sorted(document.genera, key=lambda name: -len(document.genera[name]))
        beside = context.genus(query.species.answer) if query.species else ""
        for wanted in [beside, *genera, "Homo"]:
            if own := [pair for pair in good if document.genus_of(pair[0].taxon) == wanted != ""]:
                good = own
                break
    best = [concept for concept, score in good if score == max(score for _, score in good)]
    vocabularies = {prefix_of(concept.id) for concept in best}
    is_one_thing = len(vocabularies) == len(best) or all(_is_like(best[0], one) for one in best)
    return max(best, key=lambda one: len(one.xrefs)) if best and is_one_thing else None


def _human_by_default(document: Document, query: Query, gene: Concept) -> Concept:
    """Where nothing speaks of an animal, a name that fits the human gene as well is that gene's."""
    if not gene.orthologues or document.suggests_animals():
        return gene
    own = query.options.scores[query.options.concepts.index(gene)]
    for other, score in query.candidates:
        if other.taxon == HUMAN and other.id in gene.orthologues and score >= own:
            return other
    return gene


def _is_like(one: Concept, other: Concept) -> bool:
    """The same gene in any species, or concepts under one MeSH heading."""
    heading = one.id_in("MESH")
    return (
        one is other
        or other.id in one.orthologues
        or bool(heading and heading == other.id_in("MESH"))
    )


@dataclass
class LearntRanker:
    min_probability: float = 0.4
    #: That for a text which is no name, and only like one.
    min_inexact_probability: float = 0.6
    #: That for an ambiguous acronym which the document does not define, unless of a gene or taxon.
    min_acronym_probability: float = 0.7
    #: By label. Queries of any other are decided `by_score`.
    networks: Mapping[str, Network] = field(default_factory=dict)

    def _least(self, query: Query) -> float:
        found = query.options
        if found.is_ambiguous and query.label not in (GENE, TAXON):
            return self.min_acronym_probability
        is_inexact = max(found.scores) < _LEAST_EXACT
        return self.min_inexact_probability if is_inexact else self.min_probability

    def _choose(self, document: Document, query: Query, chances: list[float]) -> Concept | None:
        concepts, least = query.options.concepts, self._least(query)
        best = concepts[chances.index(chance := max(chances))]
        if chance < least:
            chance = sum(p for p, one in zip(chances, concepts, strict=True) if _is_like(best, one))
        if chance < least:
            return None
        return _human_by_default(document, query, best) if best.taxon not in ("", HUMAN) else best

    def _decide(self, questions: Sequence[Question]) -> list[Concept | None]:
        if not questions or (network := self.networks.get(questions[0][1].label)) is None:
            return [by_score(*question) for question in questions]
        rows, starts = feature_rows(questions)
        chances = probabilities(network.forward(rows)[1], starts).tolist()
        return [
            self._choose(document, query, chances[start : start + len(query.options.concepts)])
            for (document, query), start in zip(questions, starts.tolist(), strict=True)
        ]

    def __call__(self, questions: Sequence[Question]) -> list[Concept | None]:
        decided = iter(self._decide([pair for pair in questions if pair[1].options.features]))
        found = (query.options for _, query in questions)
        return [next(decided) if one.features else one.concepts[0] for one in found]

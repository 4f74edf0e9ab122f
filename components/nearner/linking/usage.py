"""How annotators used the concepts: which they gave to which text, and in how many documents."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from nearner.knowledge.base import Concepts
from nearner.knowledge.names import Names
from nearner.knowledge.tables import Arrays
from nearner.text.concepts import Concept

_MOST_NEAR = 4


@dataclass
class Counts:
    """All is in JSON's types."""

    #: For each text, its documents by id. A document that gave it no id counts under "".
    links: list[dict[str, float]] = field(default_factory=list)
    #: The documents of each id.
    documents: dict[str, float] = field(default_factory=dict)
    #: The name, taxon and orthologues of each concept that only the corpora know, as rats' genes.
    concepts: dict[str, list[Any]] = field(default_factory=dict)
    #: For a concept that MeSH lacks, the heading that annotators filed it under.
    headings: dict[str, str] = field(default_factory=dict)
    #: For an id that has since left its vocabulary, that of the concept which has its name now.
    replaced: dict[str, str] = field(default_factory=dict)


class Usage:
    """That of one section of the knowledge base."""

    def __init__(self, counts: Counts, arrays: Arrays) -> None:
        self.counts, self.arrays, self.texts = counts, arrays, Names(arrays)
        #: For a gene of the knowledge base, its orthologues among `counts.concepts`.
        self.orthologues: dict[str, list[str]] = {}
        for concept_id, (_, _, orthologues) in counts.concepts.items():
            for other in orthologues:
                self.orthologues.setdefault(other, []).append(concept_id)

    def __reduce__(self) -> tuple[Any, ...]:
        return Usage, (self.counts, self.arrays)


class Annotated:
    """A knowledge base, with what the corpora add to it."""

    def __init__(self, base: Concepts, usages: Mapping[str, Usage]) -> None:
        self.base, self.usages, self.labels = base, usages, base.labels
        nothing = Usage(Counts(), Names.pack([], [], [])) if self.labels else None
        self._usage: dict[str, Any] = {k: usages.get(v, nothing) for k, v in self.labels.items()}

    def _filed(self, concept: Concept, label: str) -> Concept:
        if heading := self._usage[label].counts.headings.get(concept.id):
            return concept.with_xrefs((heading, *concept.xrefs))
        return concept

    def concept(self, concept_id: str, label: str) -> Concept | None:
        counts = self._usage[label].counts
        if own := counts.concepts.get(concept_id):
            return Concept(concept_id, own[0], taxon=own[1], orthologues=tuple(own[2]))
        concept = self.base.concept(counts.replaced.get(concept_id, concept_id), label)
        return concept and self._filed(concept, label)

    def named(self, text: str, label: str) -> list[tuple[Concept, str, int]]:
        found = self.base.named(text, label)
        if not (found and (headings := self._usage[label].counts.headings)):
            return list(found)
        return [
            (self._filed(one[0], label), *one[1:]) if one[0].id in headings else one
            for one in found
        ]

    def similar(
        self, text: str, label: str, least: float, most: int = 5
    ) -> list[tuple[Concept, str, float]]:
        found = self.base.similar(text, label, least, most)
        return [(self._filed(concept, label), name, cosine) for concept, name, cosine in found]

    def orthologues(self, gene: Concept, label: str) -> Iterator[Concept]:
        if gene.taxon:
            ids = (*gene.orthologues, *self._usage[label].orthologues.get(gene.id, ()))
            yield from filter(None, (self.concept(one, label) for one in ids))

    def documents(self, ids: Iterable[str], label: str) -> float:
        """How many documents have these concepts, counting each document for each."""
        counts = self._usage[label].counts.documents
        return sum(filter(None, map(counts.get, ids)))

    def _links(self, number: int, label: str) -> tuple[list[tuple[Concept, float]], float]:
        links = self._usage[label].counts.links[number]
        found = [(one and self.concept(one, label), count) for one, count in links.items()]
        return [(concept, count) for concept, count in found if concept], sum(links.values())

    def annotated(self, text: str, label: str) -> tuple[list[tuple[Concept, float]], float]:
        """The concepts that the text was given, with their documents; and all its documents."""
        found: list[tuple[Concept, float]] = []
        total = 0.0
        for number in self._usage[label].texts.named(text):
            links, documents = self._links(number, label)
            found, total = found + links, total + documents
        return found, total

    def annotated_near(
        self, text: str, label: str, least: float
    ) -> Iterator[tuple[Concept, str, float, float, float]]:
        """For like texts: a concept, the text, its cosine, its documents, and all the text's."""
        names = self._usage[label].texts
        for number, cosine in names.similar(text, least, _MOST_NEAR):
            (links, total), name = self._links(number, label), names.texts[number]
            yield from ((concept, name, cosine, documents, total) for concept, documents in links)

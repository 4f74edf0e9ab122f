"""What a document says for each candidate: the species that it names, and its other concepts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from nearner.linking.queries import Query
from nearner.linking.rewording import GENE, TAXON, species_letter
from nearner.text.concepts import Concept

_SPECIES, _SUPPORT = 17, 3
FEATURES = _SPECIES + _SUPPORT
_NO_SPECIES = (0.0,) * _SPECIES
_HUMAN = "Homo"
#: Words that tell what a study was made in, though they name no species: mice, human cells, people.
_CUES = [
    frozenset(words.split())
    for words in (
        "knockout KO transgenic null littermates Cre C57BL NIH3T3 3T3 MEFs RAW RAW264 C2C12",
        "xenograft xenografts nude HeLa HEK HEK293 293T MCF HepG2 A549 HUVECs Jurkat lines",
        "polymorphism polymorphisms genotype genotyped allele families proband cohort subjects",
    )
]
_ALL_CUES = frozenset[str]().union(*_CUES)
_SHORTEST_TELLING_WORD = 4


def genus(taxon: Concept | None) -> str:
    """Genes are told apart by genus, so that "Drosophila" and a yeast's strain find theirs."""
    return (taxon.name or "").partition(" ")[0] if taxon else ""


class Document:
    """Its taxa are answered first, so that the genes can ask about them."""

    def __init__(
        self, words: Sequence[str], queries: Sequence[Query], genus_of: Callable[[str], str]
    ) -> None:
        self.words, self.queries, self.genus_of = words, queries, genus_of

    @cached_property
    def genera(self) -> dict[str, list[int]]:
        """The sentences of the mentions of each genus."""
        found: dict[str, list[int]] = {}
        for query in self.queries:
            if query.label == TAXON and query.answer:
                found.setdefault(genus(query.answer), []).extend(query.sentences)
        return found

    @cached_property
    def _spelt_for(self) -> dict[str, float]:
        """For each taxon, the share of the document's genes whose best candidate is of it."""
        votes: dict[str, float] = defaultdict(float)
        genes = [q.options for q in self.queries if q.label == GENE and q.options.concepts]
        for options in genes:
            best = max(options.scores)
            for concept, score in zip(options.concepts, options.scores, strict=True):
                if score == best:
                    votes[concept.taxon] += 1 / len(genes)
        return votes

    @cached_property
    def _cues(self) -> list[bool]:
        found = _ALL_CUES.intersection(self.words)
        return [not found.isdisjoint(cues) for cues in _CUES]

    def suggests_animals(self) -> bool:
        """Whether it names a species other than ours, or has a word such as "knockout"."""
        return bool(self.genera.keys() - {_HUMAN}) or self._cues[0]

    @cached_property
    def _named(self) -> dict[str, int]:
        """How many queries name each concept."""
        counts: dict[str, int] = {}
        for query in self.queries:
            for concept_id in query.options.named:
                counts[concept_id] = counts.get(concept_id, 0) + 1
        return counts

    @cached_property
    def _stems(self) -> set[str]:
        return {word[:6].lower() for word in set(self.words)}

    def _species(self, query: Query, taxon: str) -> tuple[float, ...]:
        genera, own = self.genera, self.genus_of(taxon)
        sentences = genera.get(own, ())
        total = sum(map(len, genera.values()))
        beside = genus(query.species.answer) if query.species else ""
        letter = species_letter(query.short or query.text)
        return (
            own == _HUMAN,
            own == "Mus",
            own == "Rattus",
            bool(sentences),
            len(sentences) / (total + 0.5),
            bool(sentences) and min(sentences) == min(map(min, genera.values())),
            sum(one in sentences for one in query.sentences) / (len(query.sentences) or 1),
            not genera,
            len(genera.get(_HUMAN, ())) / (total + 0.5),
            len(genera.get("Mus", ())) / (total + 0.5),
            len(genera.get("Rattus", ())) / (total + 0.5),
            bool(beside) * (1 if beside == own else -1),
            bool(letter) * (1 if letter == own else -1),
            self._spelt_for[taxon],
            *self._cues,
        )

    def _words_present(self, concept: Concept) -> float:
        """The share of the words of its name that the document has, in any form."""
        name = (concept.full_name if concept.taxon else concept.name) or ""
        stems = [w[:6] for w in name.lower().split() if len(w) >= _SHORTEST_TELLING_WORD]
        return sum(stem in self._stems for stem in stems) / (len(stems) + 0.5)

    def features(self, query: Query) -> list[float]:
        """(candidates, FEATURES), flat."""
        options, named = query.options, self._named
        by_taxon = {"": _NO_SPECIES}
        rows: list[float] = []
        for concept in options.concepts:
            if concept.taxon not in by_taxon:
                by_taxon[concept.taxon] = self._species(query, concept.taxon)
            rows += by_taxon[concept.taxon]
            rows += (
                named.get(concept.id, 0) > (concept.id in options.named),
                not named.keys().isdisjoint(concept.parents),
                self._words_present(concept) if options.is_ambiguous else 0,
            )
        return rows

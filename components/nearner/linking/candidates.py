"""The concepts that a mention's text may name, each with a score and the evidence for it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING

from nearner.knowledge.keys import keys_of
from nearner.lexicon.term import COLLECTIVE, NAME, RELATED, SYNONYM, VARIANT
from nearner.linking.likeness import is_preferred_name, is_words, overlap, spelling_of
from nearner.linking.rewording import GENE, TAXON, noun_of, parts_of_name, rewordings
from nearner.text.concepts import Concept

if TYPE_CHECKING:
    from nearner.linking.usage import Annotated

#: How a candidate was found, best first.
AS_WRITTEN, REWORDED, SIMILAR, BY_PART = range(4)
#: The kinds of name of a concept that the text is no name of: one that annotators gave the text,
#: and a gene that has the name in another species.
ANNOTATED, ORTHOLOGUE = RELATED + 1, RELATED + 2

_WAY_SCORES = {AS_WRITTEN: 1.0, REWORDED: 0.9, SIMILAR: 0.7, BY_PART: 0.5}
_KIND_SCORES = {NAME: 1.0, SYNONYM: 0.95, COLLECTIVE: 0.9, VARIANT: 0.9, ANNOTATED: 0.85}
_KIND_SCORES |= {RELATED: 0.8, ORTHOLOGUE: 0.75}
#: By `Candidate.spelling`.
_SPELLING_SCORES = (0.97, 0.99, 1.0)
_MOST_EXACT = 24
#: The similarity that stands for any below the least.
_UNLIKE = 0.4


@dataclass(slots=True)
class Candidate:
    concept: Concept
    #: From 0 to 1.
    score: float
    way: int = AS_WRITTEN
    #: That of its best name that matches.
    kind: int = SYNONYM
    #: 2 if a name has the text's letters in their case, 1 if in another case, else 0.
    spelling: int = 0
    similarity: float = 1.0
    #: For a like name or a part: the share of the text's words that it has, and the reverse.
    overlap: tuple[float, float] = (1.0, 1.0)
    #: In how many documents annotators gave it to the text, and in how many they linked the text.
    documents: float = 0.0
    out_of: float = 0.0


#: From a knowledge base, a mention's words with spaces between them, and its label.
CandidateFinder = Callable[..., Iterable[Candidate | tuple[Concept, float]]]


class _Found(dict[str, Candidate]):
    """The candidates of one text so far, by id. The first way that finds one describes it."""

    def __init__(self, known: Annotated, label: str) -> None:
        self.known, self.label = known, label
        self._looked_up: set[tuple[str, ...]] = set()

    def add(
        self, concept: Concept, way: int, kind: int, spelling: int = 0, similarity: float = 1.0
    ) -> Candidate:
        score = _WAY_SCORES[way] * _KIND_SCORES[kind] * _SPELLING_SCORES[spelling] * similarity
        if (old := self.get(concept.id)) is None:
            old = self[concept.id] = Candidate(concept, score, way, kind, spelling, similarity)
        elif old.way == way:
            old.score, old.similarity = max(old.score, score), max(old.similarity, similarity)
            old.kind, old.spelling = min(old.kind, kind), max(old.spelling, spelling)
        return old

    def look_up(self, text: str, way: int) -> None:
        if (keys := keys_of(text)) in self._looked_up:
            return
        self._looked_up.add(keys)
        for concept, name, kind in self.known.named(text, self.label):
            self.add(concept, way, kind, spelling_of(text, name))
        links, total = self.known.annotated(text, self.label)
        for concept, documents in links:
            self.add(concept, way, ANNOTATED).documents += documents
        for candidate in self.values() if total else ():
            candidate.out_of += total * (candidate.way == way)

    def look_near(self, text: str, least: float, most: int) -> None:
        near = [(*one, 0.0, 0.0) for one in self.known.similar(text, self.label, least, most)]
        near += self.known.annotated_near(text, self.label, least)
        for concept, name, cosine, documents, total in near:
            is_new, shared = concept.id not in self, overlap(text, name)
            candidate = self.add(concept, SIMILAR, ANNOTATED if total else SYNONYM, 0, cosine)
            candidate.overlap = shared if is_new else max(candidate.overlap, shared, key=sum)
            candidate.documents += documents
            candidate.out_of += total

    def look_at_part(self, text: str, part: str) -> bool:
        """Whether it names anything. What it names outranks a name that is only alike."""
        own = _Found(self.known, self.label)
        own.look_up(part, BY_PART)
        for concept_id, candidate in own.items():
            if (old := self.get(concept_id)) is None or old.way == SIMILAR:
                candidate.overlap = overlap(text, part)
                candidate.similarity = old.similarity if old else _UNLIKE
                candidate.score *= 0.5 + candidate.overlap[0] / 2
                self[concept_id] = candidate
        return bool(own)

    def drop_conventions(self, text: str) -> None:
        """Where the text is a concept's name or exact synonym, annotators' habits add no other.

        They chose from an older MeSH, and for their own documents: "hepatitis" was drug-induced.
        """
        if not (habits := [key for key, one in self.items() if one.kind == ANNOTATED]):
            return
        is_spelt = any(one.kind <= SYNONYM and one.spelling for one in self.values())
        if (is_spelt and is_words(text)) or any(
            is_preferred_name(text, one.concept) for one in self.values()
        ):
            for key in habits:
                if not is_preferred_name(text, self[key].concept):
                    del self[key]

    def add_orthologues(self) -> None:
        """Not through an alias in another letter case, which is too weak to cross species."""
        for one in [one for one in self.values() if one.concept.taxon]:
            is_alias = one.way == AS_WRITTEN and one.kind in (SYNONYM, RELATED)
            if is_alias and one.spelling < 2 and not one.documents:
                continue
            for concept in self.known.orthologues(one.concept, self.label):
                if concept.id not in self:
                    self.add(concept, one.way, ORTHOLOGUE, 0, one.similarity).overlap = one.overlap

    def best_first(self) -> list[Candidate]:
        return sorted(self.values(), key=attrgetter("score", "documents"), reverse=True)


@dataclass(frozen=True)
class NameSearch:
    """The text's own concepts; else those of a rewording; else those of like names and of parts."""

    min_similarity: float = 0.5
    most_similar: int = 5

    def __call__(self, known: Annotated, text: str, label: str) -> list[Candidate]:
        found = _Found(known, label)
        found.look_up(noun_of(text, label), AS_WRITTEN)
        if label not in (GENE, TAXON):
            found.drop_conventions(text)
        if NAME not in [one.kind for one in found.values()]:
            for reworded in rewordings(text, label):
                found.look_up(reworded, REWORDED)
        if not found:
            if " " in text or text[1:].islower():  # A symbol that differs by a letter is another.
                found.look_near(text, self.min_similarity, self.most_similar)
            for parts in parts_of_name(text, label):
                if sum(found.look_at_part(text, part) for part in parts):
                    break
        for extra in found.best_first()[_MOST_EXACT:] if len(found) > _MOST_EXACT else ():
            if not extra.documents:
                del found[extra.concept.id]
        found.add_orthologues()
        return found.best_first()

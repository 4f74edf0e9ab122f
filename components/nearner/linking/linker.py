"""The three pieces at work: from documents' mentions to their concepts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from nearner.linking import coordination
from nearner.linking.candidates import ANNOTATED, REWORDED, Candidate, CandidateFinder
from nearner.linking.context import Document, genus
from nearner.linking.likeness import is_preferred_name, is_words
from nearner.linking.options import Options, options_of
from nearner.linking.queries import Passage, Query, queries_of
from nearner.linking.ranker import Question, Ranker
from nearner.linking.rewording import TAXON, VARIANT, rewordings
from nearner.linking.usage import Annotated
from nearner.text.concepts import Concept

_CACHED_QUERIES = 30_000
#: Few: a text recurs mostly within its document, with a short form and without.
_CACHED_TEXTS = 256
#: A longer mention, in characters, is no name.
_LONGEST = 300
#: The least score of a name or an exact synonym, as it is written.
_EXACT = 0.92
_RS_NUMBER = re.compile(r"rs ?(?:- )?(\d+)", re.IGNORECASE)
#: The genera of the usual species, for a knowledge base that has genes and no taxonomy.
_GENERA = {"9606": "Homo", "10090": "Mus", "10116": "Rattus"}


class Linker:
    def __init__(self, known: Annotated, finder: CandidateFinder, ranker: Ranker) -> None:
        self.known, self.finder, self.ranker = known, finder, ranker
        self._options = lru_cache(_CACHED_QUERIES)(self._find_options)
        self._candidates = lru_cache(_CACHED_TEXTS)(self._find_candidates)
        orders = getattr(known.base, "ids", {})
        self._first_vocabulary = {label: f"{own[0]}:" for label, own in orders.items() if own}
        self._genus_of = lru_cache(1024)(self._find_genus)

    def __reduce__(self) -> tuple[Any, ...]:
        return Linker, (self.known, self.finder, self.ranker)

    def _find_genus(self, taxon: str) -> str:
        concept = self.known.concept(taxon, TAXON) if TAXON in self.known.labels else None
        return genus(concept) or _GENERA.get(taxon.partition(":")[2], taxon)

    def _find_candidates(self, text: str, label: str) -> list[Candidate]:
        found = self.finder(self.known, text, label)
        return [one if isinstance(one, Candidate) else Candidate(*one) for one in found]

    def _is_name(self, text: str, label: str) -> bool:
        texts = chain([text], rewordings(text, label))
        return any(self.known.named(t, label) or self.known.annotated(t, label)[0] for t in texts)

    def _parts(self, text: str, label: str) -> Sequence[str]:
        """The first reading in which every part is a name."""
        for parts in coordination.readings(text):
            if all(self._is_name(part, label) for part in parts):
                return parts
        return ()

    def _find_options(self, label: str, text: str, short: str) -> Options:
        if label not in self.known.labels or not 0 < len(text) <= _LONGEST:
            return Options()
        found = self._candidates(text, label)
        if coordination.may_be(text):
            is_known = any(one.way <= REWORDED and one.kind != ANNOTATED for one in found)
            if not is_known and (parts := self._parts(text, label)):
                return Options(parts=parts)
        found_short = self._candidates(short, label) if short else None
        return options_of(self.known, label, text, found, found_short)

    def read(self, passage: Passage) -> tuple[Document, list[Query]]:
        """The document with its queries still open, and the query of each mention."""
        queries, asked = queries_of(passage)
        for query in queries:  # It grows by the parts of coordinations.
            query.options = self._options(query.label, query.text, query.short)
            if query.options.parts:
                query.parts = [
                    Query(query.label, text, "", query.species, query.sentences)
                    for text in query.options.parts
                ]
                queries += query.parts
            elif query.label == VARIANT and (found := _RS_NUMBER.fullmatch(query.text)):
                query.answer = Concept(f"dbSNP:rs{found[1]}", f"rs{found[1]}")
        return Document(passage.words, queries, self._genus_of), asked

    def _in_first_vocabulary(self, query: Query, chosen: Concept) -> Concept:
        """The text may name two records, of which the label's first vocabulary has the closer.

        "Deafness" is a heading of MeSH, and a synonym of HPO's "Hearing impairment". The ranker
        learnt from MeSH's ids and cannot tell them apart, so its choice gives just the heading.
        """
        first, text = self._first_vocabulary.get(query.label), query.text
        if not first or len(query.options.concepts) < 2 or not is_words(text):
            return chosen
        exact = [concept for concept, score in query.candidates if score >= _EXACT]
        own = [concept for concept in exact if concept.id.startswith(first)]
        own = [concept for concept in own if is_preferred_name(text, concept)] or own
        if chosen not in exact or chosen in own or len(own) != 1:
            return chosen
        heading = filter(None, [chosen.id_in("MESH")])
        return own[0].with_xrefs(tuple(dict.fromkeys([*heading, *own[0].xrefs])))

    def answer(self, documents: Iterable[Document], labels: Sequence[str] | None = None) -> None:
        """Answer the open queries of all labels, or of some. Taxa come first."""
        by_label: dict[str, list[Question]] = defaultdict(list, {TAXON: []})
        for document in documents:
            for query in document.queries:
                if query.options.concepts and query.answer is None:
                    by_label[query.label].append((document, query))
        for label, questions in by_label.items():
            if questions and (labels is None or label in labels):
                for (_, query), concept in zip(questions, self.ranker(questions), strict=True):
                    query.answer = concept and self._in_first_vocabulary(query, concept)


def concepts_of(query: Query) -> list[Concept]:
    """Its answer, or those of its parts."""
    if query.answer or not query.parts:
        return [query.answer] if query.answer else []
    return list({one.id: one for part in query.parts for one in concepts_of(part)}.values())

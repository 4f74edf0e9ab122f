"""A document's mentions as questions for the ranker: one for all that must get the same answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from nearner.linking.rewording import GENE, TAXON
from nearner.text.concepts import Concept

if TYPE_CHECKING:
    from nearner.linking.options import Options

#: A mention's start and end among its document's words, its label and its sentence's number.
Place = tuple[int, int, str, int]
_SHORT_GENUS = re.compile(r"([A-Z][a-z]?) \. ([a-z]+)")
#: What may stand between a gene and its species, before the gene and after it.
_BEFORE_GENE: Sequence[list[str]] = ([], ["recombinant"], ["-"], ["protein"], ["gene"])


class Passage(NamedTuple):
    """A document as the linker reads it."""

    words: list[str]
    mentions: Sequence[Place]
    #: For the start and end of each short form, those of its long form.
    long_forms: dict[tuple[int, int], tuple[int, int]]


@dataclass(slots=True, eq=False)
class Query:
    label: str
    #: Its words with spaces between them, and with short forms spelt out.
    text: str
    #: The same with short forms in place of long ones, or "" if it has neither.
    short: str = ""
    #: For a gene, the mention of a species right before it.
    species: Query | None = None
    #: The sentence of each of its mentions.
    sentences: list[int] = field(default_factory=list)
    options: Options = None  # type: ignore[assignment]
    #: For a coordination, its parts, which are asked in its place.
    parts: Sequence[Query] = ()
    answer: Concept | None = None

    @property
    def candidates(self) -> list[tuple[Concept, float]]:
        return list(zip(self.options.concepts, self.options.scores, strict=True))


def _spellings(passage: Passage, start: int, end: int, starts: dict[int, int]) -> tuple[str, str]:
    """A mention's words with its short forms spelt out, and with just them.

    "Interleukin (IL)-6" is "Interleukin - 6" and "IL - 6". `starts` has each short form's end.
    """
    words, place = passage.words, start
    full: list[str] = []
    short: list[str] = []
    while place < end:
        stop = starts.get(place, end + 1)
        if stop > end:
            full.append(words[place])
            short.append(words[place])
            place += 1
            continue
        long_start, long_end = passage.long_forms[place, stop]
        if long_end + 1 == place and start < long_end:  # It is defined in this very mention.
            del full[-1], short[max(0, len(short) - (place - long_start)) :]
            short += words[place:stop]
            place = stop + 1
        else:
            full += words[long_start:long_end]
            short += words[place:stop]
            place = stop
    return " ".join(full), " ".join(short)


def _with_genus(text: str, passage: Passage) -> str:
    """ "S. aureus" as "Staphylococcus aureus", if the document has that or the genus."""
    if not (found := _SHORT_GENUS.match(text)):
        return text
    words, initial = passage.words, found[1]
    before = (words[place - 1] for place in range(1, len(words)) if words[place] == found[2])
    alone = (words[a] for a, b, label, _ in passage.mentions if label == TAXON and b == a + 1)
    genus = next((w for w in chain(before, alone) if len(w) > 2 and w.startswith(initial)), None)
    return f"{genus} {text[found.start(2) :]}" if genus else text


class _Queries(dict[tuple[str, str, Query | None], Query]):
    """The distinct queries of one passage so far."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.short_ends = passage, dict(passage.long_forms.keys())
        self.by_end = {place[1]: place for place in passage.mentions}
        ends = [place[1] for place in passage.mentions if place[2] == TAXON]
        #: Where a gene may start that has its species before it.
        self.after_taxa = {*ends, *[end + 1 for end in ends]}
        self.in_short_forms = {w for start, end in passage.long_forms for w in range(start, end)}

    def _species_before(self, start: int, label: str) -> Query | None:
        for between in _BEFORE_GENE if label == GENE and start in self.after_taxa else ():
            other = self.by_end.get(edge := start - len(between))
            if other and other[2] == TAXON and self.passage.words[edge:start] == between:
                return self.query_of(*other[:3])
        return None

    def query_of(self, start: int, end: int, label: str) -> Query:
        passage = self.passage
        species = self._species_before(start, label) if label == GENE else None
        text, short = " ".join(passage.words[start:end]), ""
        if long_form := passage.long_forms.get((start, end)):
            short, (start, end) = text, long_form
            # The long form's mention, unless that is only a small part of it.
            if (named := self.by_end.get(end)) and 2 * (end - named[0]) >= end - start:
                start = named[0]
            species = species or self._species_before(start, label)
            text = " ".join(passage.words[start:end])
        if end - start > 1 and not self.in_short_forms.isdisjoint(range(start, end)):
            text, shortened = _spellings(passage, start, end, self.short_ends)
            short = short or (shortened if shortened != text else "")
        if label == TAXON and " . " in text:
            text = _with_genus(text, passage)
        # A title's capital, or a sentence's, makes no other query.
        key = (label, text.lower() if len(text) > 7 and text[1:].islower() else text, species)
        if (query := self.get(key)) is None:
            query = self[key] = Query(label, text, short, species, [])
        query.short = query.short or short
        return query


def queries_of(passage: Passage) -> tuple[list[Query], list[Query]]:
    """The distinct queries, and that of each mention. A short form shares its long form's."""
    queries, (words, mentions, long_forms) = _Queries(passage), passage
    asked: list[Query] = []
    by_word: dict[tuple[Any, ...], Query] = {}
    for start, end, label, sentence in mentions:
        if end - start > 1 or (label == GENE and start in queries.after_taxa):
            query = queries.query_of(start, end, label)
        else:  # Most mentions are one word that has been seen before.
            key = (words[start], label, long_forms.get((start, end)))
            query = by_word.get(key) or by_word.setdefault(key, queries.query_of(start, end, label))
        asked.append(query)
        query.sentences.append(sentence)
    return list(queries.values()), asked

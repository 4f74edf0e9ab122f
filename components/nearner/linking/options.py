"""A query's candidates, with all that the ranker can know of them without the document."""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from nearner.lexicon.term import NAME, RELATED, SYNONYM
from nearner.linking.candidates import (
    ANNOTATED,
    AS_WRITTEN,
    BY_PART,
    ORTHOLOGUE,
    REWORDED,
    SIMILAR,
    Candidate,
)
from nearner.linking.likeness import is_acronym, is_words, overlap
from nearner.linking.rewording import TAXON
from nearner.linking.usage import Annotated
from nearner.text.concepts import Concept

#: For each of the text and its short form; then of the concept, and of the query.
_EVIDENCE, _OTHERS = 19, 15
FEATURES = 2 * _EVIDENCE + _OTHERS
_WAYS = (AS_WRITTEN, REWORDED, SIMILAR, BY_PART)
_ONE_HOT = {way: tuple(way == other for other in _WAYS) for way in _WAYS}
_NOT_FOUND = (0.0,) * _EVIDENCE
#: A family's name stands for one gene if annotators took it so in this many documents, and in
#: this share of those that have it: "VEGF" is VEGFA.
_HABIT_DOCUMENTS, _HABIT_SHARE = 3, 0.6
#: A shorter symbol is too likely to be spelt by chance.
_SURE_SYMBOL = 4
#: The share of a long form's words that a gene's name must have, and that any other name must: one
#: word in three would make "sickle cell crisis (SCC)" a squamous cell carcinoma.
_LEAST_SHARED_BY_GENE, _LEAST_SHARED = 0.3, 0.4
_DETAILS = re.compile(r"\d+|(?<![A-Za-z])[A-Za-z](?![A-Za-z])")
_PLURAL = re.compile(r"[a-z]{3}[^aisu\W]s$")


class Options(NamedTuple):
    concepts: Sequence[Concept] = ()
    scores: Sequence[float] = ()
    #: (concepts, FEATURES) 32-bit floats, as bytes, which are quick to join. Empty if the text is
    #: plainly the name of its one candidate, so that there is nothing to learn or decide.
    features: bytes = b""
    #: The ids of the concepts that have the text as a name, and of their orthologues.
    named: Sequence[str] = ()
    #: Whether the text is an acronym that the document does not define, of several concepts.
    is_ambiguous: bool = False
    #: For a coordination, the texts of its parts.
    parts: Sequence[str] = ()


def _group(concept: Concept) -> str:
    """The same for a gene in all species."""
    return min(concept.id, *concept.orthologues) if concept.orthologues else concept.id


def _pooled(found: Sequence[Candidate]) -> dict[str, tuple[Candidate, float]]:
    """For each group, its best candidate and the documents of all."""
    groups: dict[str, tuple[Candidate, float]] = {}
    for one in found:
        best, documents = groups.get(group := _group(one.concept), (one, 0.0))
        groups[group] = best, documents + one.documents
    return groups


def _evidence(found: Sequence[Candidate]) -> dict[str, tuple[float, ...]]:
    """By id. What speaks for a gene in one species speaks for it in all."""
    rows, groups, of_group = {}, _pooled(found), {}
    for group, (best, documents) in groups.items():
        of_group[group] = (
            *_ONE_HOT[best.way],
            *(best.kind == NAME, NAME < best.kind < RELATED, best.kind == ANNOTATED),
            best.spelling / 2,
            4 * (1 - best.similarity),
            *(2 - 2 * best.overlap[0], 2 - 2 * best.overlap[1]),
            4 * (found[0].score - best.score),
            log1p(documents),
            documents / (max(best.out_of, documents) + 0.5),
            log1p(len(groups)),
        )
    for one in found:
        own = one.spelling / 2, log1p(one.documents), one.documents / (one.out_of + 0.5)
        rows[one.concept.id] = (*of_group[_group(one.concept)], one.kind == ORTHOLOGUE, *own)
    return rows


def _names_family(text: str, found: Sequence[Candidate]) -> bool:
    """Whether the text is a family's name, and neither a gene's own nor by habit one gene's alias.

    So is a plural that only annotators linked, to several genes: "proinflammatory cytokines".
    """
    is_plural = text[-1] == "s" and _PLURAL.search(text)
    if is_plural and all(one.way == AS_WRITTEN and one.kind > RELATED for one in found):
        return len({_group(one.concept) for one in found if one.concept.taxon}) > 1
    ways = [one.way for one in found if one.concept.is_family]
    if not ways or (way := min(ways)) > REWORDED or any(one.way < way for one in found):
        return False
    genes = [one for one in found if not one.concept.is_family]
    if any(one.kind == NAME and one.spelling == 2 and one.concept.orthologues for one in genes):
        return False
    pooled = _pooled(genes).values()
    documents = max((count for best, count in pooled if best.kind <= RELATED), default=0)
    total = max(one.out_of for one in found)
    return documents < _HABIT_DOCUMENTS or documents < _HABIT_SHARE * total


def _agreeing(
    of_short: Sequence[Candidate], of_long: Sequence[Candidate], long_form: str
) -> list[Candidate]:
    """The short form's candidates that the long form may mean.

    Beside the long form's own, those whose names share words with it, and a gene's official symbol.
    """
    groups = {_group(one.concept) for one in of_long}
    if not any(one.way == AS_WRITTEN and one.kind <= SYNONYM for one in of_long):
        for one in of_short:
            concept = one.concept
            is_symbol = one.kind in (NAME, ANNOTATED) and len(concept.name or "") >= _SURE_SYMBOL
            shared = overlap(long_form, _DETAILS.sub("", f"{concept.name} {concept.full_name}"))[0]
            least = _LEAST_SHARED_BY_GENE if concept.taxon else _LEAST_SHARED
            if shared >= least or (is_symbol and concept.taxon):
                groups.add(_group(concept))
    return [one for one in of_short if _group(one.concept) in groups]


def _is_plain(label: str, text: str, only: Candidate) -> bool:
    """A gene's species is always in doubt, and a taxon's name may be an everyday word."""
    is_named = only.way == AS_WRITTEN and only.kind <= SYNONYM and is_words(text)
    is_usual = only.documents >= max(_HABIT_DOCUMENTS, 0.9 * only.out_of) and not is_acronym(text)
    return (
        not only.concept.taxon
        and not only.concept.is_family
        and (is_usual or (is_named and label != TAXON))
    )


def options_of(
    known: Annotated,
    label: str,
    text: str,
    found: Sequence[Candidate],
    found_short: Sequence[Candidate] | None,
) -> Options:
    """From the candidates of a text, and those of its short form, if it has one."""
    if _names_family(text, found):
        return Options()
    if found_short:
        found_short = _agreeing(found_short, found, text)
    if len(found) == 1 and len(found_short or ()) < 2 and _is_plain(label, text, found[0]):
        concept = found[0].concept
        return Options((concept,), (found[0].score,), named=(concept.id,))
    both = [*found, *(found_short or ())]
    best = {one.concept.id: one for one in reversed(both) if not one.concept.is_family}
    if not best:
        return Options()
    chosen = list(reversed(best.values()))
    own, short = _evidence(found), _evidence(found_short) if found_short else {}
    acronym = found_short is None and is_acronym(text)
    of_query = (
        acronym,
        found_short is not None,
        log1p(text.count(" ")),
        log1p(len(text)) - 2,
        text.isupper(),
        text.islower(),
        text[-1] == "s",
        any(one.concept.is_family for one in both),
        found[0].score if found else 0,
        log1p(max((one.out_of for one in found), default=0)),
    )
    rows: list[float] = []
    for one in chosen:
        concept = one.concept
        rows += own.get(concept.id, _NOT_FOUND)
        rows += short.get(concept.id, _NOT_FOUND)
        rows += of_query
        rows += (
            log1p(known.documents([concept.id], label)),
            log1p(known.documents([concept.id, *concept.orthologues], label)),
            log1p(concept.names) - 2,
            log1p(len(concept.orthologues)),
            concept.id_in("MESH") is not None,
        )
    named = [
        o.concept for o in found if (o.way <= REWORDED and o.kind <= SYNONYM) or o.documents > 1
    ]
    return Options(
        tuple(one.concept for one in chosen),
        tuple(one.score * (1 if one.concept.id in own else 0.5) for one in chosen),
        struct.pack(f"{len(rows)}f", *rows),
        tuple({one for concept in named for one in (concept.id, *concept.orthologues)}),
        acronym and len(chosen) > 1,
    )

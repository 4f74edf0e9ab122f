"""An ontology's terms, and the ways in which each may be worded."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib import resources
from itertools import combinations
from typing import NamedTuple

from nearner.lexicon.readers import obo
from nearner.lexicon.readers.ontology import Concept, wanted
from nearner.lexicon.source import TermSource
from nearner.lexicon.term import NAME, RELATED, SYNONYM
from nearner.lexicon.term import Term as Synonym
from nearner.phenotypes.stems import plain_words

#: The id of the term whose names are no findings, such as "small intestine".
NO_TERM = ""
#: How far a wording strays from a term's name, by the kind of synonym.
_COSTS = {NAME: 0, SYNONYM: 1, RELATED: 3}
_OBSOLETE, _ADDED, _BORROWED, _SHORTENED, _ONE_OF_TWO = 2, 0, 4, 4, 4

_FUNCTION_WORDS = frozenset(["the", "of", "in", "on", "at", "to", ",", "(", ")"])
#: Words that authors leave out: "elevated lactate" for "elevated circulating lactate level".
_IMPLIED = frozenset(
    {"morphology", "concentration", "level", "activity", "circulating", "serum", "count"}
    | {"shaped", "appearance", "localized"}
)
#: Likewise, but only after a word that implies them: "mitral regurgitation", "thyroid anomalies".
_IMPLIED_NOUNS = frozenset({"system", "gland", "bone", "joint", "tract", "valve", "interval"})
_IMPLIES = re.compile(
    r"(?!congenital|cortical|structural|functional|tubular|abnormal|normal|degenerative|progressive)"
    r".*(al|ar|ary|ory|ic|oid|ine|ive|une)|qt|pr|elbow|knee|hip|wrist|ankle"
)
#: A "chromosomal anomaly" or a "mitochondrial disorder" is a cause, and no matter of shape.
_SMALL_PARTS = frozenset({"chromosome", "cell", "mitochondrial", "peroxisomal", "lysosomal"})
_EITHER = re.compile(r"([A-Za-z]{4,})/([A-Za-z]{4,})(?: (?:involving|affecting))?")
#: Such a term was withdrawn in favour of its parts, though only one is named as its replacement.
_TWO_FINDINGS = re.compile(", | and ")
#: An inverted name or an acronym.
_NOT_PROSE = re.compile(r"[,(]|[A-Z]{2}")


class Term(NamedTuple):
    id: str
    name: str
    parents: list[str]
    #: Each name and synonym, with its cost.
    texts: list[tuple[str, int]]


def _replacement(concept: Concept, by_id: dict[str, Concept]) -> Concept | None:
    """The term in use that stands for an obsolete one, perhaps through several others."""
    seen = set()
    while concept.obsolete and concept.id not in seen:
        seen.add(concept.id)
        concept = by_id.get((concept.links["replaced_by"] or [concept.id])[0], concept)
    return None if concept.obsolete else concept


def read_terms(source: TermSource) -> list[Term]:
    """The names of an obsolete term go to the term that replaced it, or took over its id."""
    concepts = [concept for file in source.files for concept in wanted(file, source, obo.parse)]
    by_id = {concept.id: concept for concept in concepts}
    by_id |= {old: c for c in concepts if not c.obsolete for old in c.links["alt_id"]}
    terms = {
        c.id: Term(c.id, c.terms[0][0], c.links["is_a"], [(t, _COSTS[kind]) for t, kind in c.terms])
        for c in concepts
        if c.terms and not c.obsolete
    }
    for old in (concept for concept in concepts if concept.obsolete):
        if (new := _replacement(old, by_id)) and new.id in terms:
            for text, kind in old.terms:
                if not _TWO_FINDINGS.search(text):
                    text = re.sub(r"(?i)^obsolete:? ", "", text)
                    terms[new.id].texts.append((text, _COSTS[kind] + _OBSOLETE))
    return list(terms.values())


def borrow_synonyms(terms: Sequence[Term], others: Iterable[Synonym]) -> None:
    """Give a term the synonyms of another vocabulary's concept that is named as it is.

    A concept that spans several terms, as MeSH's often do, gives none.
    """
    owners = {_spelling(text): term for term in terms for text, _ in term.texts}
    by_concept = defaultdict(list)
    for other in others:
        if other.is_exact:
            by_concept[other.id].append(other.text)
    for texts in by_concept.values():
        found = [owners.get(_spelling(text)) for text in texts]
        if (term := found[0]) and all(one is None or one is term for one in found):
            new = (text for text, one in zip(texts, found, strict=True) if one is None)
            term.texts.extend((text, _BORROWED) for text in new if not _NOT_PROSE.search(text))


def _spelling(text: str) -> str:
    return " ".join(plain_words(text))


def with_phrases(terms: Sequence[Term]) -> list[Term]:
    """The terms with the synonyms of `phrases.txt`, and last a term for what names none."""
    nothing = Term(NO_TERM, "", [], [])
    by_text = {text.lower(): term for term in terms for text, _ in term.texts}
    names = {term.name.lower(): term for term in terms}
    by_text |= {**names, "none": nothing}
    for line in (resources.files(__package__) / "phrases.txt").read_text("utf-8").splitlines():
        text, _, phrases = line.partition(": ")
        if term := by_text.get(text):
            term.texts.extend((one, _ADDED) for one in phrases.split(", ") if one not in names)
    barred = {text for text, _ in nothing.texts}
    # HPO has the synonym "bone ulna" for "Fractured ulna", and so on.
    barred |= {name.replace("fractured ", "bone ") for name in names if "fractured " in name}
    for term in terms:
        term.texts[:] = [one for one in term.texts if one[0].lower() not in barred]
    return [*terms, nothing]


def content_words(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _FUNCTION_WORDS]


def _is_implied(word: str, before: str) -> bool:
    if word == "morphology" and before in _SMALL_PARTS:
        return False
    return word in _IMPLIED or (word in _IMPLIED_NOUNS and bool(_IMPLIES.fullmatch(before)))


def wordings(text: str) -> Iterator[tuple[list[str], int]]:
    """The words that a text must have to mean this name, in each way that it may, with a cost."""
    texts = [(text, 0)]
    if _EITHER.search(text):  # "Aplasia/Hypoplasia of the thumb"
        texts += [(_EITHER.sub(side, text, count=1), _ONE_OF_TWO) for side in (r"\1", r"\2")]
    for one, cost in texts:
        words = content_words(plain_words(re.sub(r" an? ", " ", one)))
        if {"level", "concentration"} & set(words):
            words = ["circulating" if word == "blood" else word for word in words]
        yield words, cost
        implied = [
            at for at, word in enumerate(words) if _is_implied(word, words[at - 1] if at else "")
        ]
        for count in range(1, min(len(implied), len(words) - 2) + 1):
            for left_out in combinations(implied, count):
                yield [w for at, w in enumerate(words) if at not in left_out], cost + _SHORTENED

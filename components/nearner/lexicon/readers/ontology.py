"""An ontology's concepts, whichever format they came in, as terms and as entries."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nearner.files.errors import InputError
from nearner.lexicon.entry import Entry
from nearner.lexicon.readers.taxdump import common_name_kind
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.term import RELATED, SYNONYM, VARIANT, Term


@dataclass
class Concept:
    id: str = ""
    obsolete: bool = False
    #: Its name comes first.
    terms: list[tuple[str, int]] = field(default_factory=list)
    #: The ids under "is_a", "alt_id", "replaced_by" and "xref", and the words under "adjective".
    links: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add_synonym(self, text: str, is_exact: bool, type: str) -> None:
        """A type such as HPO's "obsolete_synonym" marks one as withdrawn, and it is left out."""
        if not any(word in type.lower() for word in ("obsolete", "deprecated", "discarded")):
            kind = SYNONYM if is_exact else RELATED
            if is_exact and type.endswith("common_name") and self.terms:
                kind = common_name_kind(self.terms[0][0])
            self.terms.append((text, kind))


class Ontology(NamedTuple):
    #: The prefix of its own ids, in lower case, if it states one.
    name: str
    #: With the obsolete ones, and those that it imports from other ontologies.
    concepts: list[Concept]

    def own(self) -> list[Concept]:
        return [
            c for c in self.concepts if c.id.lower().startswith(f"{self.name}:")
        ] or self.concepts


Parser = Callable[[TermFile], Ontology]


def _under(concepts: Iterable[Concept], source: TermSource) -> set[str]:
    """The descendants of the source's roots, by is_a. The roots themselves are mere headings."""
    children = defaultdict(list)
    for concept in (concept for concept in concepts if not concept.obsolete):
        for parent in concept.links["is_a"]:
            children[parent].append(concept.id)
    pending = list(source.only)
    found: set[str] = set()
    for root in pending:
        if root not in children:
            names = ", ".join(file.name for file in source.files)
            raise InputError(names, None, f"'only' names {root}, which has no terms below it")
    while pending:
        new = set(children[pending.pop()]) - found
        found |= new
        pending += new
    return found


def wanted(file: TermFile, source: TermSource, parse: Parser) -> list[Concept]:
    """A branch may lead through imported concepts, and through the source's other files."""
    ontology = parse(file)
    if not source.only:
        return ontology.own()
    others = (c for other in source.files if other is not file for c in parse(other).concepts)
    under = _under([*ontology.concepts, *others], source)
    return [concept for concept in ontology.own() if concept.obsolete or concept.id in under]


def terms(file: TermFile, source: TermSource, parse: Parser) -> Iterator[Term]:
    for concept in wanted(file, source, parse):
        for text, kind in () if concept.obsolete else concept.terms:
            yield Term(text, concept.id, kind)


def entries(file: TermFile, source: TermSource, parse: Parser) -> Iterator[Entry]:
    """An adjective that the ontology gives, such as UBERON's "renal", is a name too."""
    concepts = wanted(file, source, parse)
    for concept in (concept for concept in concepts if not concept.obsolete):
        links = concept.links
        names = concept.terms + [(adjective, VARIANT) for adjective in links["adjective"]]
        yield Entry(concept.id, names, links["is_a"], links["xref"], links["alt_id"])
    for concept in concepts:
        for replacement in concept.links["replaced_by"][:1] if concept.obsolete else ():
            yield Entry(replacement, old_ids=[concept.id])

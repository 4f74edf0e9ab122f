"""OBO ontologies: the text of versions 1.0 to 1.4, and OBO Graph JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nearner.lexicon.entry import Entry, xref
from nearner.lexicon.readers import obo_graph, ontology
from nearner.lexicon.readers.ontology import Concept, Ontology
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.term import NAME, Term

SETTINGS = ("only",)

_SYNONYMS = {"synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym"}
_LINKS = {"is_a", "alt_id", "replaced_by"}
_TAGS = {"id", "name", "is_obsolete", "xref", "property_value", *_LINKS, *_SYNONYMS}
_ADJECTIVE = re.compile(r'has_relational_adjective "([^"]+)"')
# The text ends at the mark before its scope or its references, as some leave a mark unescaped.
_QUOTED = re.compile(
    r'"((?:[^\\]|\\.)*?)"\s*(?:(EXACT|BROAD|NARROW|RELATED)\b\s*([\w:-]*)|(?=\w*\s*(?:[\[{!]|$)))',
    re.IGNORECASE,
)
_TRAILER = re.compile(r"\s!(\s.*)?$|\s\{[^{}]*=[^{}]*\}\s*(!.*)?$")
_ID = re.compile(r"[\w.-]+:[^/\s]")
_ESCAPE = re.compile(r"\\(.)")


def recognises(head: list[str]) -> bool:
    is_text = any(line.strip().lower().startswith(("format-version:", "[term]")) for line in head)
    return is_text or obo_graph.recognises(head)


def read(file: TermFile, source: TermSource) -> Iterator[Term]:
    return ontology.terms(file, source, parse)


def entries(file: TermFile, source: TermSource) -> Iterator[Entry]:
    return ontology.entries(file, source, parse)


def parse(file: TermFile) -> Ontology:
    if obo_graph.recognises(file.head):
        return obo_graph.parse(file)
    stanzas: list[tuple[int, Concept]] = []
    concept, name = None, ""
    for number, line in file.numbered():
        tag, colon, value = line.partition(":")
        tag = tag.strip().lower()
        if tag.startswith("["):
            concept = Concept() if tag.startswith("[term]") else None
            stanzas += [(number, concept)] if concept else []
        elif tag == "ontology":
            name = re.split(r"[/.\-]", value.strip())[0].lower()
        elif concept and tag in _TAGS:
            _note(concept, tag, value.strip(), file, number)
        elif concept and not colon and not tag.startswith("!"):
            raise file.error(number, "expected 'tag: value'; is the file cut short?")
    for number, concept in stanzas:
        if not concept.id:
            raise file.error(number, "this term has no id")
    return Ontology(name, [concept for _, concept in stanzas])


def _note(concept: Concept, tag: str, value: str, file: TermFile, number: int) -> None:
    if tag in _SYNONYMS:
        quoted = _QUOTED.match(value)
        if not quoted:
            raise file.error(number, "a synonym must be in double quotation marks")
        is_exact = tag == "exact_synonym" or (quoted[2] or "").upper() == "EXACT"
        concept.add_synonym(_unescape(quoted[1]), is_exact, quoted[3] or "")
        return
    value = _unescape(_TRAILER.sub("", value))
    word = re.split(r"[\s!]", value, maxsplit=1)[
        0
    ]  # An id has no space, and a comment may touch it.
    if tag == "id":
        concept.id = re.split(r"\s*!", value)[0]
    elif tag == "name":
        concept.terms.insert(0, (value, NAME))
    elif tag == "is_obsolete":
        concept.obsolete = word.lower() == "true"
    elif tag == "xref":
        concept.links[tag] += [xref(value.split()[0])] if _ID.match(value) else []
    elif tag in _LINKS:
        concept.links[tag].append(word)
    elif adjective := _ADJECTIVE.match(value):
        concept.links["adjective"].append(adjective[1])


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text).strip()

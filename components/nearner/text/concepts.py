"""`span._.concept`: what a mention's id stands for.

The Doc keeps each linked span's name and other ids, so copies and DocBins need no knowledge base.
The key has the id in it, so a span whose id is changed does not keep the old name.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from nearner.text.span_values import Key, span_values

if TYPE_CHECKING:
    from spacy.tokens import Span

#: The attributes of a mention that describe its id.
NAME, XREFS = "name", "xrefs"
#: The attribute of a coordination, "breast and ovarian cancer", that has the ids of all its parts.
PART_IDS = "part_ids"


class Concept(NamedTuple):
    id: str
    #: None for an id that came without one, as from a gazetteer.
    name: str | None = None
    #: Its other ids.
    xrefs: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    #: For a gene: its species, the same gene's ids in other species, and its full name.
    taxon: str = ""
    orthologues: tuple[str, ...] = ()
    full_name: str = ""
    #: How many names it has, which shows how much has been written about it.
    names: int = 1
    #: Whether it is a family of genes, which a mention may name and yet get no id.
    is_family: bool = False

    def id_in(self, prefix: str) -> str | None:
        """Its id in a vocabulary, such as "MESH"."""
        start = f"{prefix}:"
        for one in (self.id, *self.xrefs):
            if one.startswith(start):
                return one
        return None

    def with_xrefs(self, xrefs: tuple[str, ...]) -> Concept:
        return Concept(self.id, self.name, xrefs, *self[3:])  # `_replace` is slow.

    def under(self, concept_id: str) -> Concept:
        """The same concept, known by another of its ids."""
        others = tuple(one for one in (self.id, *self.xrefs) if one != concept_id)
        return self._replace(id=concept_id, xrefs=others)


def concept_key(concept_id: str, start: int, end: int) -> Key:
    """The key in `doc.user_data` of a concept's name and xrefs. Offsets count characters."""
    return ("._.", f"concept:{concept_id}", start, end)


def saved_concept(span: Span, concept_id: str) -> Concept | None:
    data: dict[Any, Any] = span.doc.user_data
    saved = data.get(concept_key(concept_id, span.start_char, span.end_char))
    return saved and Concept(concept_id, saved[0], tuple(saved[1]))


def save_concept(span: Span, concept: Concept) -> None:
    data: dict[Any, Any] = span.doc.user_data
    data[concept_key(concept.id, span.start_char, span.end_char)] = concept.name, concept.xrefs


def _entity_id(span: Span) -> str:
    """A slice without a label, such as `doc[3:5]`, stands for the entity with its bounds."""
    if span.label or not span[0].ent_kb_id:
        return ""
    return next((e.kb_id_ for e in span.ents if (e.start, e.end) == (span.start, span.end)), "")


def get_concept(span: Span) -> Concept | None:
    if not len(span) or not (concept_id := span.kb_id_ or _entity_id(span)):
        return None
    if concept := saved_concept(span, concept_id):
        return concept
    attributes = span_values(span)[4] or {}  # As a file that has been read gives them.
    name, xrefs = attributes.get(NAME), attributes.get(XREFS)
    return Concept(
        concept_id,
        name if isinstance(name, str) else None,
        tuple(xrefs) if isinstance(xrefs, list | tuple) else (),
    )

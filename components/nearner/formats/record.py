"""The document that every reader gives and every writer takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

#: The layer of gazetteer matches, whose labels are the gazetteers.
CONCEPTS = "concepts"
#: The layer of ontology terms for a patient's findings.
PHENOTYPES = "phenotypes"
#: The key, in a record's JSON and in the `attrs` of a Doc's phenotypes, of `Record.ontologies`.
ONTOLOGIES = "ontologies"
#: Layers that are known by their names, even where a file does not mark them as layers.
USUAL_LAYERS = (CONCEPTS, PHENOTYPES)
#: These keys of `doc.spans` mean something else, so a Doc cannot hold layers with these names.
RESERVED_GROUPS = ("mentions", "gazetteer")

#: A start and an end in a record's text.
Stretch = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Mention:
    """A labelled stretch of a record's text: `text[start:end]`."""

    start: int
    end: int
    label: str
    kb_id: str | None = None
    confidence: float | None = None
    #: What else is known of it, such as {"negated": True}, in JSON's types. Never changed in place.
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(slots=True)
class Record:
    id: str
    text: str
    mentions: list[Mention] = field(default_factory=list)
    domain: str | None = None
    #: Where the title ends, if the text is a title, one separator character and an abstract.
    title_end: int | None = None
    #: The labelled parts of a structured abstract.
    sections: list[Mention] = field(default_factory=list)
    #: Further lists of mentions, by name. They may nest, and are neither learnt from nor scored.
    layers: dict[str, list[Mention]] = field(default_factory=dict)
    #: An update file withdrew this record. It has an id and no text.
    deleted: bool = False
    #: The labels that were looked for: of any other, `mentions` says nothing. None if not stated.
    annotated: frozenset[str] | None = None
    #: Stretches of the text, by start and end, of which `mentions` says nothing.
    unannotated: tuple[Stretch, ...] = ()
    #: The version of a PMID. A deletion withdraws that version alone.
    version: int | None = None
    #: The domain that a pipeline took it for, where it names none. Nothing is learnt from that.
    predicted_domain: str | None = None
    #: The version of each ontology of its phenotypes, by prefix; "" if the ontology states none.
    ontologies: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_annotated(self) -> bool:
        """Whether anyone has looked for mentions in it."""
        return bool(self.mentions) or (0, len(self.text)) not in self.unannotated

    def mark_unannotated(self) -> Record:
        self.unannotated = ((0, len(self.text)),) if self.text else ()
        return self

    def all_mentions(self) -> Iterator[tuple[str | None, Mention]]:
        """Each mention with the name of its layer. The entities come first, and have none."""
        for mention in self.mentions:
            yield None, mention
        for layer, mentions in self.layers.items():
            for mention in mentions:
                yield layer, mention

    def annotates(self, label: str) -> bool:
        return self.annotated is None or label in self.annotated

    def scorable(self, predicted: Iterable[Mention]) -> list[Mention]:
        """The predictions that this record's mentions can show to be right or wrong."""
        return [
            mention
            for mention in predicted
            if self.annotates(mention.label)
            and not any(a < mention.end and mention.start < b for a, b in self.unannotated)
        ]

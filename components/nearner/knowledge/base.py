"""The knowledge base: each label's concepts, found by id or by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

from nearner.files import stored
from nearner.files.stored import prefixed, within
from nearner.knowledge.section import Section
from nearner.text.concepts import Concept

#: For each label, the vocabularies in which a concept's id is sought, in order.
DEFAULT_IDS = {
    "ANA": ["FMA", "UBERON"],
    "CHE": ["CHEBI", "MESH"],
    "DIS": ["MONDO", "MESH", "HP"],
    "PHE": ["HP", "MESH", "MP"],
}
_KIND, _VERSION = "knowledge base", 1
_CACHED_CONCEPTS = 20_000


class Concepts(Protocol):
    """What the linker asks of a knowledge base."""

    @property
    def labels(self) -> Mapping[str, str]:
        """For each label that it has concepts for, the name of their section."""

    def concept(self, concept_id: str, label: str) -> Concept | None:
        """The concept with this id or cross-reference, or the one that has replaced it."""

    def named(self, text: str, label: str) -> Iterable[tuple[Concept, str, int]]:
        """Each name that is the same as `text` once folded, between its concept and its kind."""

    def similar(
        self, text: str, label: str, least: float, most: int
    ) -> Iterable[tuple[Concept, str, float]]:
        """The `most` nearest names, each between its concept and a cosine of `least` or more."""


class KnowledgeBase:
    def __init__(self, ids: Mapping[str, Sequence[str]] | None = None) -> None:
        """`ids` replaces `DEFAULT_IDS` for the labels that it has."""
        self.ids = {**DEFAULT_IDS, **(ids or {})}
        self.labels: dict[str, str] = {}
        #: What each resource is, with its version.
        self.resources: dict[str, Any] = {}
        #: The vocabularies of its ids and xrefs.
        self.prefixes: list[str] = []
        self._sections: dict[str, Section] = {}
        self._concept = lru_cache(_CACHED_CONCEPTS)(self._read_concept)

    def __reduce__(self) -> tuple[Any, ...]:
        return KnowledgeBase, (self.ids,), self.to_bytes()

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data, "a copy of the knowledge base")

    def _read_concept(self, number: int, label: str) -> Concept:
        return self._sections[self.labels[label]].concept(number, self.ids.get(label, ()))

    def concept(self, concept_id: str, label: str) -> Concept | None:
        number = self._sections[self.labels[label]].find(concept_id)
        return None if number is None else self._concept(number, label)

    def named(self, text: str, label: str) -> list[tuple[Concept, str, int]]:
        section = self._sections[self.labels[label]]
        if not (names := section.names.named(text)):
            return []
        texts, kinds, owners = section.names.texts, section.kinds, section.owners
        return [(self._concept(owners[n], label), texts[n], kinds[n]) for n in names]

    def similar(
        self, text: str, label: str, least: float, most: int
    ) -> list[tuple[Concept, str, float]]:
        section = self._sections[self.labels[label]]
        return [
            (self._concept(section.owners[name], label), section.names.texts[name], cosine)
            for name, cosine in section.names.similar(text, least, most)
        ]

    def sizes(self) -> dict[str, tuple[int, int]]:
        """The number of concepts and of names in each section."""
        return {name: (len(one), len(one.names.texts)) for name, one in self._sections.items()}

    def add(self, sources: Mapping[str, Any]) -> None:
        """Add resources, by name. Only the sections of their labels are built again."""
        from nearner.knowledge.building import build_section, label_groups
        from nearner.knowledge.resources import Resource

        resources = [Resource.from_settings(name, given) for name, given in sources.items()]
        old = [[k for k, own in self.labels.items() if own == name] for name in self._sections]
        labels, sections, prefixes = dict(self.labels), {}, set(self.prefixes)
        for group in label_groups([*old, *(one.settings.labels for one in resources)]):
            names = dict.fromkeys(labels[label] for label in group if label in labels)
            before = [self._sections[name] for name in names]
            new = [one for one in resources if one.settings.labels[0] in group]
            name = "+".join(group)
            sections[name] = build_section(before, new, prefixes) if new else before[0]
            labels.update(dict.fromkeys(group, name))
        self.resources = self.resources | {one.name: one.description() for one in resources}
        self.labels, self._sections = labels, sections
        self.prefixes = sorted(prefixes)
        self._concept.cache_clear()

    def to_bytes(self) -> bytes:
        arrays = {}
        for number, section in enumerate(self._sections.values()):
            arrays.update(prefixed(str(number), section.arrays))
        meta = {
            "labels": self.labels,
            "sections": list(self._sections),
            "resources": self.resources,
            "prefixes": self.prefixes,
        }
        return stored.pack(_KIND, _VERSION, meta, arrays)

    def from_bytes(self, data: bytes, origin: str) -> None:
        self._restore(stored.unpack(data, _KIND, _VERSION, origin))

    def from_file(self, path: Path) -> None:
        self._restore(stored.open_mapped(path, _KIND, _VERSION))

    def _restore(self, saved: stored.Stored) -> None:
        self.labels, self.resources = saved.meta["labels"], saved.meta["resources"]
        self.prefixes = saved.meta["prefixes"]
        self._sections = {
            name: Section(within(saved.arrays, str(number)))
            for number, name in enumerate(saved.meta["sections"])
        }
        self._concept.cache_clear()

"""The concepts of one label, or of labels that share their resources as DIS and PHE do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

import numpy as np

from nearner.files.stored import prefixed, within
from nearner.knowledge.names import Names
from nearner.knowledge.tables import Arrays, Index, Strings, cells
from nearner.lexicon.term import NAME
from nearner.text.concepts import Concept

_FIELDS, _ITEMS = "\x1e", "\x1f"
#: Names of more characters are systematic ones, which hardly occur with a slip in them.
_LONGEST_APPROXIMATE = 60


@dataclass(slots=True)
class Merged:
    """A concept while a section is built: the records of one or more resources, joined."""

    #: Its id in each resource. The first of `names` are their preferred names, in this order.
    ids: list[str]
    names: list[tuple[str, int]]
    parents: list[str] = field(default_factory=list)
    xrefs: list[str] = field(default_factory=list)
    old_ids: list[str] = field(default_factory=list)
    taxon: str = ""
    orthologues: list[str] = field(default_factory=list)
    is_family: bool = False
    approximate: bool = False

    def row(self) -> str:
        lists = [self.ids, self.parents, self.xrefs, self.old_ids, self.orthologues]
        flags = "f" * self.is_family + "a" * self.approximate
        return _FIELDS.join([*map(_ITEMS.join, lists), self.taxon, flags])


def prefix_of(concept_id: str) -> str:
    return concept_id.partition(":")[0] if ":" in concept_id else ""


def _items(joined: str) -> list[str]:
    return joined.split(_ITEMS) if joined else []


class Section:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.names, self.kinds = Names(within(arrays, "names")), cells(arrays["kinds"])
        self._rows, self._ids = Strings(within(arrays, "rows")), Index(within(arrays, "ids"))
        self._first_names = cells(arrays["first_names"])

    @classmethod
    def build(cls, concepts: Sequence[Merged]) -> Section:
        texts = [text for concept in concepts for text, _ in concept.names]
        owners = [number for number, concept in enumerate(concepts) for _ in concept.names]
        approximate = [
            concepts[owner].approximate and len(text) <= _LONGEST_APPROXIMATE
            for text, owner in zip(texts, owners, strict=True)
        ]
        ids = (  # A concept's own id outranks another's old id or cross-reference.
            (one, number)
            for role in ("ids", "old_ids", "xrefs")
            for number, concept in enumerate(concepts)
            for one in getattr(concept, role)
        )
        first_names = accumulate((len(concept.names) for concept in concepts), initial=0)
        return cls(
            {
                **prefixed("names", Names.pack(texts, owners, approximate)),
                **prefixed("rows", Strings.pack(concept.row() for concept in concepts)),
                **prefixed("ids", Index.pack(ids)),
                "kinds": np.array([k for concept in concepts for _, k in concept.names], np.uint8),
                "first_names": np.fromiter(first_names, np.uint32),
            }
        )

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, concept_id: str) -> int | None:
        """The number of the concept that has this id, or has replaced it."""
        numbers = self._ids.get(concept_id)
        return numbers[0] if numbers else None

    @cached_property
    def owners(self) -> Sequence[int]:
        """The concept of each name."""
        counts = np.diff(self.arrays["first_names"])
        return cells(np.repeat(np.arange(len(counts), dtype=np.uint32), counts))

    def concept(self, number: int, order: Sequence[str]) -> Concept:
        """Under its id in the first of the vocabularies `order` that has it, or else its first."""
        joined, parents, xrefs, _, orthologues, taxon, flags = self._rows[number].split(_FIELDS)
        ids, place = joined.split(_ITEMS), 0
        if len(ids) > 1:
            prefixes = list(map(prefix_of, ids))
            for prefix in reversed(order):
                place = prefixes.index(prefix) if prefix in prefixes else place
        first, end = self._first_names[number], self._first_names[number + 1]
        has_full_name = taxon and first + 1 < end and self.kinds[first + 1] == NAME
        return Concept(
            ids.pop(place),
            self.names.texts[first + place],
            (*ids, *_items(xrefs)),
            tuple(_items(parents)),
            taxon,
            tuple(_items(orthologues)),
            self.names.texts[first + 1] if has_full_name else "",
            end - first,
            "f" in flags,
        )

    def unpacked(self) -> Iterator[Merged]:
        """What `build` was given."""
        for number in range(len(self)):
            *lists, taxon, flags = self._rows[number].split(_FIELDS)
            ids, parents, xrefs, old_ids, orthologues = map(_items, lists)
            own = range(self._first_names[number], self._first_names[number + 1])
            names = [(self.names.texts[name], self.kinds[name]) for name in own]
            yield Merged(
                ids, names, parents, xrefs, old_ids, taxon, orthologues, "f" in flags, "a" in flags
            )

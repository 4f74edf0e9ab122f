"""How a group of terms is labelled, named and spelt."""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

_VOCABULARIES = {"DIS": ["MONDO", "MESH", "HP"], "PHE": ["HP", "MESH", "MP"]}
_TERMS = """
SELECT root, key, id, label, spelling, is_generic, uses, name, xrefs
FROM terms JOIN groups USING (key) ORDER BY root
"""


def commonest(counts: Counter[str], most: int | None = None) -> list[str]:
    """Ties are broken so that the order of the documents plays no part, with lower case first."""
    return sorted(counts, key=lambda text: (-counts[text], text.swapcase()))[:most]


@dataclass
class Profile:
    """Its names and xrefs are those that came with its `id`, and not with its `other_ids`."""

    key: str
    id: str = ""
    uses: int = 0
    generic_uses: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    spellings: Counter[str] = field(default_factory=Counter)
    names: Counter[str] = field(default_factory=Counter)
    xrefs: Counter[str] = field(default_factory=Counter)
    other_ids: set[str] = field(default_factory=set)

    @property
    def label(self) -> str:
        return commonest(self.labels)[0]

    @property
    def name(self) -> str:
        return commonest(self.names or self.spellings)[0]


def _leader(ids: dict[str, str], label: str) -> str:
    """Of a finding's keys, that of the vocabulary that the linker prefers for its label."""
    order = _VOCABULARIES.get(label, [])

    def rank(key: str) -> tuple[int, str]:
        vocabulary = ids[key].partition(":")[0]
        return [*order, vocabulary].index(vocabulary), key

    return min(ids, key=rank)


def profiles(database: sqlite3.Connection) -> Iterator[Profile]:
    """One for each group, in the order of their keys."""
    for root, group in groupby(database.execute(_TERMS), itemgetter(0)):
        profile, rows, ids = Profile(root), list(group), {}
        for _, key, concept_id, label, spelling, is_generic, uses, _, _ in rows:
            profile.uses += uses
            profile.generic_uses += uses * is_generic
            profile.labels[label] += uses
            profile.spellings[spelling] += uses
            if concept_id:
                ids[key] = concept_id
        leader = _leader(ids, profile.label) if ids else root
        profile.id = ids.pop(leader, "")
        profile.other_ids = set(ids.values())
        for _, key, *_, uses, name, xrefs in rows:
            if key == leader and name:
                profile.names[name] += uses
                profile.xrefs[xrefs] += uses
        yield profile

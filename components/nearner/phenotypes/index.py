"""An ontology's wordings, by their keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from nearner.phenotypes.names import Term, wordings
from nearner.phenotypes.stems import plain_words
from nearner.phenotypes.thesaurus import Thesaurus, shipped_thesaurus
from nearner.phenotypes.words import Words, key_of

#: A wording of more roots is found only in its own order.
_ANY_ORDER = 8
#: The table of parts has at least this many bits for each part.
_BITS = 16


def _parts(roots: Sequence[str]) -> list[int]:
    """The key of each part of a wording that a text can have spelt so far."""
    if len(roots) > _ANY_ORDER:
        return [key_of(roots[start:end]) for start, end in combinations(range(len(roots) + 1), 2)]
    keys = [0]
    for own in [key_of([root]) for root in roots]:
        keys += [(key + own) % 2**64 for key in keys]
    return keys[1:]


def _as_bits(keys: np.ndarray) -> np.ndarray:
    bits = np.zeros(1 << (_BITS * len(keys)).bit_length(), bool)
    bits[keys & np.uint64(len(bits) - 1)] = True
    return np.packbits(bits, bitorder="little")


@dataclass
class TermIndex:
    words: Words
    #: By the prefix of its ids, the version of the ontology.
    versions: dict[str, str]
    #: For each term.
    ids: list[str]
    names: list[str]
    parents: list[Sequence[int]]
    #: Every name and synonym.
    texts: list[str]
    #: (wordings,) in order.
    keys: np.ndarray
    #: (wordings, 3) each one's term, text and cost.
    wordings: np.ndarray
    #: A bit for the end of each part's key. The search goes on only from a key that has one.
    parts: np.ndarray

    @classmethod
    def build(cls, terms: Sequence[Term], versions: Mapping[str, str]) -> TermIndex:
        texts = [text for term in terms for text, _ in term.texts]
        words = Words.learn(Thesaurus(shipped_thesaurus()), map(plain_words, texts))
        numbers = {term.id: number for number, term in enumerate(terms)}
        owners = [(numbers[term.id], cost) for term in terms for _, cost in term.texts]
        keys, rows, parts = [], [], set()
        for number, (text, (term, cost)) in enumerate(zip(texts, owners, strict=True)):
            for wording, more in wordings(text):
                if roots := words.roots_of(wording):
                    keys.append(key_of(roots))
                    rows.append((term, number, cost + more))
                    parts.update(_parts(roots))
        order = np.argsort(np.array(keys, np.uint64), kind="stable")
        return cls(
            words,
            dict(versions),
            [term.id for term in terms],
            [term.name for term in terms],
            [[numbers[one] for one in term.parents if one in numbers] for term in terms],
            texts,
            np.array(keys, np.uint64)[order],
            np.array(rows, np.int32)[order],
            _as_bits(np.fromiter(parts, np.uint64)),
        )

    @cached_property
    def wholes(self) -> np.ndarray:
        """Like `parts`, for `keys`."""
        return _as_bits(self.keys)

    def ancestors(self, term: int) -> tuple[int, ...]:
        found, pending = set[int](), [term]
        while pending:
            new = set(self.parents[pending.pop()]) - found
            found |= new
            pending += new
        return tuple(found)

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        saved = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: one for name, one in saved.items() if isinstance(one, np.ndarray)}
        meta = {name: one for name, one in saved.items() if name not in arrays}
        return {**meta, "words": self.words.to_meta()}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> TermIndex:
        saved: dict[str, Any] = {**meta, **arrays, "words": Words.from_meta(meta["words"])}
        saved["parents"] = [*map(tuple, meta["parents"])]  # The garbage collector skips these.
        return cls(**saved)

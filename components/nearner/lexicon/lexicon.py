"""A set of named gazetteers: matching, word statistics and the saved form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from nearner.files import stored
from nearner.files.errors import NearnerError
from nearner.lexicon.codes import encode
from nearner.lexicon.folding import Atom, fold
from nearner.lexicon.index import (
    CATEGORY,
    COLUMNS,
    CONCEPT,
    END,
    GAZETTEER,
    KIND,
    START,
    Index,
)
from nearner.lexicon.term import Term
from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache

_KIND, _VERSION = "gazetteer", 1
_COUNTED = ("keys", "count_starts", "count_gazetteer", "counts")


def _main_atom(word: str) -> Atom:
    if len(atoms := fold(word)) == 1:
        return atoms[0]
    return max(atoms, key=lambda atom: (atom[0].isalpha(), len(atom[0])), default=("", 0))


def in_order(matches: np.ndarray) -> np.ndarray:
    """A row for each span, concept and category, sorted by start, then end."""
    spans = matches[:, START].astype(np.int64) << 32 | matches[:, END]
    meanings = matches[:, CONCEPT].astype(np.int64) << 16 | matches[:, CATEGORY]
    order = np.lexsort((meanings << 3 | matches[:, KIND], spans))
    # A concept may have matched twice, as by a term with its case and by one without.
    spans, meanings, is_new = spans[order], meanings[order], np.ones(len(order), bool)
    is_new[1:] = (spans[1:] != spans[:-1]) | (meanings[1:] != meanings[:-1])
    return matches.take(order[is_new], axis=0)


class Lexicon:
    """Never changes. Gazetteers added later get an index of their own, beside the earlier ones."""

    def __init__(
        self,
        names: Sequence[str] = (),
        sizes: Sequence[int] = (),
        categories: Sequence[str] = ("",),
        parts: Sequence[tuple[Index, list[int]]] = (),
    ) -> None:
        #: The gazetteers, by number, and how many terms each has.
        self.names, self.sizes = tuple(names), tuple(sizes)
        #: The categories, by number. The first is "", for none.
        self.categories = tuple(categories)
        #: Each index, with the numbers here of its gazetteers: -1 for one that has been replaced.
        self._parts = list(parts)
        self._first_concepts = [0, *accumulate(len(i.arrays["gazetteer"]) for i, _ in parts)]
        counted = [index.arrays[name] for index, _ in parts for name in _COUNTED]
        layout = repr([len(self.names), *(numbers for _, numbers in parts)]).encode()
        self._counts = WordCache(self._count_words, cache_name("counts", layout, *counted))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.names, self.sizes, self.categories, self._parts)

    def extended(self, gazetteers: Mapping[str, Iterable[Term]]) -> Lexicon:
        """This with more gazetteers. One with a name in use takes that one's place and number."""
        from nearner.lexicon.building import Builder

        if not gazetteers:
            return self
        builder = Builder(self.categories)
        for name, terms in gazetteers.items():
            builder.add(terms)
            if not builder.sizes[-1]:
                raise NearnerError(f"the gazetteer '{name}' has no terms")
        index = Index(builder.finish())
        sizes = dict(zip([*self.names, *gazetteers], [*self.sizes, *builder.sizes], strict=True))
        names = list(sizes)
        added = [names.index(name) for name in gazetteers]
        parts = [(old, [-1 if n in added else n for n in numbers]) for old, numbers in self._parts]
        parts = [part for part in parts if max(part[1]) >= 0]
        return Lexicon(
            names, list(sizes.values()), list(builder.categories), [*parts, (index, added)]
        )

    def find(self, batch: Batch) -> np.ndarray:
        """(n, COLUMNS) the matches, in no order and some twice. Words are counted through the whole
        batch, and characters through each Doc."""
        found = [np.empty((0, COLUMNS), np.int32)]
        for (index, numbers), first in zip(self._parts, self._first_concepts, strict=False):
            matches = index.match(batch)
            matches[:, GAZETTEER] = np.array(numbers)[matches[:, GAZETTEER]]
            matches[:, CONCEPT] += first
            found.append(matches[matches[:, GAZETTEER] >= 0] if -1 in numbers else matches)
        return found[1] if len(found) == 2 else np.concatenate(found)

    def match(self, batch: Batch) -> np.ndarray:
        return in_order(self.find(batch))

    def ids(self, concepts: np.ndarray) -> list[str]:
        """The id of each concept, given their numbers in ascending order."""
        pieces = np.split(concepts, np.searchsorted(concepts, self._first_concepts[1:-1]))
        parts = zip(self._parts, pieces, self._first_concepts, strict=False)
        return [name for (index, _), piece, first in parts for name in index.ids(piece - first)]

    def type_counts(self, batch: Batch) -> np.ndarray:
        """(types, gazetteers, 2) how many terms hold each of `batch.types`, and how many it heads.

        The head is a term's last word of letters before any preposition, comma or bracket. A word
        of several atoms, such as PTPN11, counts as its longest run of letters.
        """
        return self._counts.by_type(batch)

    def _count_words(self, words: list[str]) -> np.ndarray:
        codes = encode(map(_main_atom, words))
        table = np.zeros((len(words), len(self.names), 2), np.int32)
        for index, numbers in self._parts:
            word, gazetteer, counts = index.word_counts(codes)
            number = np.array(numbers)[gazetteer]
            table[word[number >= 0], number[number >= 0]] = counts[number >= 0]
        return table

    def to_bytes(self) -> bytes:
        meta = {
            "names": self.names,
            "sizes": self.sizes,
            "categories": self.categories,
            "parts": [numbers for _, numbers in self._parts],
        }
        arrays = {
            f"{i}/{name}": array
            for i, (index, _) in enumerate(self._parts)
            for name, array in index.arrays.items()
        }
        return stored.pack(_KIND, _VERSION, meta, arrays)

    @classmethod
    def from_bytes(cls, data: bytes, origin: str) -> Lexicon:
        _, meta, arrays = stored.unpack(data, _KIND, _VERSION, origin)
        groups: list[dict[str, np.ndarray]] = [{} for _ in meta["parts"]]
        for key, array in arrays.items():
            part, name = key.split("/")
            groups[int(part)][name] = array
        parts = list(zip(map(Index, groups), meta["parts"], strict=True))
        return cls(meta["names"], meta["sizes"], meta["categories"], parts)

"""From a batch of Docs and a list of family names to the feature matrix."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.strings import hash_string

from nearner.crf.compiling import kernel
from nearner.crf.keys import mix
from nearner.crf.matrix import Matrix
from nearner.features import (  # noqa: F401
    cell_lines,
    context,
    gazetteers,
    spelling,
    tags,
    variants,
    vectors,
)
from nearner.features.family import FAMILIES, WORD, Block, Window
from nearner.files.errors import NearnerError
from nearner.text.batch import Batch

#: Not a family of its own: a short form gets the features of its long form's head, and leans
#: towards that word's label.
LONG_FORM = "long_form"

#: The names, window and group of each block.
Layout = tuple[tuple[tuple[str, ...], Window, str], ...]

_ALL = slice(None)


class Templates(NamedTuple):
    """Rules that each make one feature from one column."""

    places: np.ndarray  #: (T, 3) the column and two offsets, the same if there is just one
    seeds: np.ndarray  #: (T,)


class Selection(NamedTuple):
    """Some templates, with their columns counted through just the blocks that they read."""

    blocks: list[int]
    templates: Templates


class Columns(NamedTuple):
    """All that the families say of a batch's words."""

    layout: Layout
    #: The values of each block in the layout. Joining them all costs more than using them.
    blocks: list[np.ndarray]
    dense: list[np.ndarray]
    links: np.ndarray
    sentence_starts: np.ndarray
    #: (words,) each one's row in the blocks of the group WORD.
    types: np.ndarray

    def values(self, blocks: Sequence[int], words: np.ndarray | slice = _ALL) -> np.ndarray:
        """(words, columns) uint64, of the blocks with these numbers."""
        types = self.types[words]
        parts = [
            self.blocks[n].take(types, axis=0)
            if self.layout[n][2] == WORD
            else self.blocks[n][words]
            for n in blocks
        ]
        parts = parts or [np.empty((len(types), 0))]
        return np.concatenate(parts, axis=1, dtype=np.uint64, casting="unsafe")

    def matrix(self, selection: Selection, dense: Sequence[np.ndarray] = ()) -> Matrix:
        """The selected features. Links bring those of all templates at offset 0."""
        linked, inherited = np.flatnonzero(self.links), _inherited(self.layout)
        keys, starts = _spread(
            self.values(selection.blocks),
            selection.templates,
            self.values(inherited.blocks, linked + self.links[linked]),
            inherited.templates,
            self.sentence_starts,
            self.links,
        )
        joined = np.concatenate([np.empty((len(self.links), 0), np.float32), *dense], axis=1)
        return Matrix(keys, starts, self.sentence_starts, joined, self.links)


def check_families(families: Sequence[str]) -> None:
    for name in families:
        kind = name.partition(":")[0]
        if kind != LONG_FORM and kind not in FAMILIES:
            known = ", ".join(sorted({*FAMILIES, LONG_FORM}))
            raise NearnerError(
                f"no feature family is named '{name}'. If another package adds it, install that; "
                f"there are: {known}"
            )


def _blocks(batch: Batch, name: str) -> Iterable[Block]:
    kind, _, argument = name.partition(":")
    return [] if kind == LONG_FORM else FAMILIES[kind](batch, argument)


def family_blocks(batch: Batch, name: str) -> list[Block]:
    """All with a row for each word."""
    return [
        block._replace(values=block.values[batch.types[1]]) if block.group == WORD else block
        for block in _blocks(batch, name)
    ]


def template_seed(column: str, offsets: tuple[int, ...]) -> int:
    """A feature's key is this seed, mixed with the value at each offset in turn."""
    return hash_string(f"{column}@{','.join(map(str, offsets))}")


def bias_key() -> int:
    """The key of the feature that every word has."""
    return int(mix(np.uint64(template_seed("bias", (0,))), np.uint64(1)))


@lru_cache(maxsize=64)
def templates_of(layout: Layout) -> Templates:
    columns = [(name, window) for names, window, _ in layout for name in names]
    found = {  # A column that two families give counts once.
        template_seed(name, offsets): (number, offsets[0], offsets[-1])
        for number, (name, window) in enumerate(columns)
        for offsets in window
    }
    return Templates(np.array(list(found.values())), np.array(list(found), np.uint64))


def select(layout: Layout, kept: np.ndarray | slice = _ALL) -> Selection:
    """Those of `templates_of(layout)` that `kept` marks."""
    places, seeds = (array[kept].copy() for array in templates_of(layout))
    owners = np.repeat(np.arange(len(layout)), [len(names) for names, _, _ in layout])
    blocks = np.unique(owners[places[:, 0]])
    places[:, 0] = (np.cumsum(np.isin(owners, blocks)) - 1)[places[:, 0]]
    return Selection(blocks.tolist(), Templates(places, seeds))


@lru_cache(maxsize=64)
def _inherited(layout: Layout) -> Selection:
    return select(layout, np.count_nonzero(templates_of(layout).places[:, 1:], axis=1) == 0)


@kernel
def _spread(
    values: np.ndarray,
    templates: Templates,
    heads: np.ndarray,
    inherited: Templates,
    sentence_starts: np.ndarray,
    links: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Apply the templates to values (words, columns), within each sentence.

    `heads` has a row of values for each word with a link: those of the word that it points to.
    """
    places, seeds = templates
    used = np.zeros(values.shape[1], np.int64)
    for t in range(len(values)):
        for c in range(values.shape[1]):
            used[c] += values[t, c] != 0
    most = used[places[:, 0]].sum() + len(heads) * len(inherited.seeds)
    keys, starts = np.empty(most + 1, np.uint64), np.zeros(len(values) + 1, np.int64)
    count, head = np.uint64(0), 0
    for sentence in range(len(sentence_starts) - 1):
        start, end = sentence_starts[sentence], sentence_starts[sentence + 1]
        for t in range(start, end):
            for k in range(len(seeds)):
                column, left, right = np.uint64(places[k, 0]), places[k, 1], places[k, 2]
                if start <= t + left and t + right < end:
                    value = values[np.uint64(t + left), column]
                    key, present = mix(seeds[k], value), value != 0
                    if left != right:
                        value = values[np.uint64(t + right), column]
                        key, present = mix(key, value), present & (value != 0)
                    keys[count] = key
                    count += np.uint64(present)
            for k in range(len(inherited.seeds) if links[t] else 0):
                value = heads[head, inherited.places[k, 0]]
                keys[count] = mix(inherited.seeds[k], value)
                count += np.uint64(value != 0)
            starts[t + 1], head = count, head + (links[t] != 0)
    return keys[:count], starts


def columns_of(batch: Batch, families: Sequence[str]) -> Columns:
    """The earlier components must have run on the batch's Docs."""
    blocks = [block for name in ["bias", *families] for block in _blocks(batch, name)]
    sparse = [block for block in blocks if block.values.dtype.kind != "f"]
    dense = [block.values for block in blocks if block.values.dtype.kind == "f"]
    return Columns(
        tuple((block.names, block.window, block.group) for block in sparse),
        [block.values for block in sparse],
        [np.ascontiguousarray(values, np.float32) for values in dense],
        context.long_form_links(batch) if LONG_FORM in families else np.zeros(len(batch), int),
        batch.sentence_starts,
        batch.types[1],
    )


def extract(batch: Batch, families: Sequence[str]) -> Matrix:
    columns = columns_of(batch, families)
    return columns.matrix(select(columns.layout), columns.dense)

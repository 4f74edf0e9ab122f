"""Families from what was learnt of words in unlabelled text."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from spacy.strings import hash_string

from nearner.features.family import NEAR, WIDE, WORD, Block, family
from nearner.features.tags import tags_of
from nearner.features.word_classes import WordClasses
from nearner.files.errors import NearnerError
from nearner.text.batch import Batch


def _classes(batch: Batch) -> WordClasses:
    return batch.producer("word_classes").require_learnt()


@family("clusters")
def _clusters(batch: Batch, size: str) -> Iterator[Block]:
    """A word's cluster in the clustering of this size, or in each."""
    classes = _classes(batch)
    sizes, clusters = [str(count) for count in classes.sizes], classes.clusters.by_type(batch)
    if size and size not in sizes:
        raise NearnerError(f"there is no clustering of size {size}; there are: {', '.join(sizes)}")
    for column, count in enumerate(sizes):
        if size in ("", count):
            window = WIDE if column < 2 else NEAR
            yield Block((f"cluster{count}",), clusters[:, column : column + 1], window, WORD)


@family("vectors")
def _vectors(batch: Batch, _: str) -> Iterator[Block]:
    yield Block(("vectors",), _classes(batch).vectors(batch))


@family("head_vector")
def _head_vector(batch: Batch, chunker: str) -> Iterator[Block]:
    """For each word before the last of a noun phrase, that last word's vector."""
    tags = tags_of(batch, chunker)
    followed = np.roll(tags == np.uint64(hash_string("I-NP")), -1)
    ends = np.flatnonzero(~followed)
    heads = ends[ends.searchsorted(np.arange(len(batch)))]
    vectors = _classes(batch).vectors(batch)
    values = np.zeros_like(vectors)
    values[followed] = vectors.take(heads[followed], axis=0)
    yield Block(("head_vector",), values)


@family("encoder")
def _encoder(batch: Batch, _: str) -> Iterator[Block]:
    yield Block(("encoder",), batch.producer("encoder").vectors(batch))

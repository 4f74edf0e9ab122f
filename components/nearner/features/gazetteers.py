"""Families from gazetteer matches, and from how the gazetteers use each word."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from spacy.strings import hash_string

from nearner.crf.compiling import kernel
from nearner.features import match_roles
from nearner.features.family import MATCHES, NEAR, WORD, Block, Family, family
from nearner.files.errors import NearnerError
from nearner.lexicon.lexicon import Lexicon
from nearner.text.batch import Batch

SEMANTIC_TYPES = "semtype"


def _lexicon(batch: Batch) -> Lexicon:
    return batch.producer("gazetteer").lexicon


@lru_cache(maxsize=64)
def _hashes(names: tuple[str, ...]) -> np.ndarray:
    return np.array([hash_string(name) for name in names], np.uint64)


def _once(batch: Batch, key: Any, compute: Callable[[], Any]) -> Any:
    """Compute something once for the batch's matches, however many taggers ask."""
    key = (_lexicon(batch), key)
    if key not in batch.shared:
        batch.shared[key] = compute()
    return batch.shared[key]


def _match_family(name: str) -> Callable[[Family], Family]:
    def register(function: Family) -> Family:
        @family(name)
        def remembered(batch: Batch, argument: str) -> list[Block]:
            return _once(batch, (name, argument), lambda: list(function(batch, argument)))

        return function

    return register


def _matches(batch: Batch) -> np.ndarray:
    return batch.producer("gazetteer").matches(batch)


def _chosen(batch: Batch, names: Sequence[str]) -> np.ndarray:
    """(gazetteers,) whether each is one of these."""
    known = _lexicon(batch).names
    for name in names:
        if name not in known:
            raise NearnerError(f"no gazetteer is named '{name}'; there are: {', '.join(known)}")
    return np.array([name in names for name in known], bool)


def _usual(batch: Batch, argument: str) -> list[str]:
    """The gazetteers but the semantic types, and those that an argument such as "-a,b" names."""
    left_out = [SEMANTIC_TYPES, *(argument[1:].split(",") if argument.startswith("-") else [])]
    return [name for name in _lexicon(batch).names if name not in left_out]


@_match_family("gazetteer")
def _gazetteer(batch: Batch, chosen: str) -> Iterator[Block]:
    """A word's roles in the matches of one gazetteer, or of each but the semantic types."""
    known = _lexicon(batch).names
    is_one = chosen in known or chosen[:1] not in ("", "-")
    names = [chosen] if is_one else _usual(batch, chosen)
    is_chosen, values = _chosen(batch, names), np.zeros((len(batch), 4 * len(names)), np.uint8)
    match_roles.all_roles(_matches(batch), np.cumsum(is_chosen) * is_chosen - 1, values)
    yield Block(tuple(f"{name}.{role}" for name in names for role in "BILU"), values, NEAR, MATCHES)


@_match_family("semantic_type")
def _semantic_type(batch: Batch, _: str) -> Iterator[Block]:
    """The category of the longest match over a word: in full, and in outline with the role."""
    gazetteer, categories = _chosen(batch, [SEMANTIC_TYPES]).argmax(), _lexicon(batch).categories
    full, outline = _hashes(categories), _hashes(tuple(name[:1] for name in categories))
    values = match_roles.categories(_matches(batch), gazetteer, full, outline, len(batch))
    yield Block(("semantic_type", "semantic_role"), values, NEAR, MATCHES)


@kernel
def _likeliest(counts: np.ndarray, weights: np.ndarray, names: np.ndarray) -> np.ndarray:
    """(words, 2) the name with the highest weighted count in counts (words, names, 2), or 0."""
    best = np.zeros((len(counts), 2), np.uint64)
    for t in range(len(counts)):
        for kind in range(2):
            highest = 0.0
            for g in range(len(names)):
                if counts[t, g, kind] * weights[g] > highest:
                    highest, best[t, kind] = counts[t, g, kind] * weights[g], names[g]
    return best


@_match_family("gazetteer_words")
def _gazetteer_words(batch: Batch, argument: str) -> Iterator[Block]:
    """The gazetteer in which a word is most frequent, and that in which it is most often head."""
    lexicon = _lexicon(batch)
    weights = 1 / np.sqrt(np.maximum(lexicon.sizes, 1))
    weights *= np.isin(lexicon.names, _usual(batch, argument))
    best = _likeliest(lexicon.type_counts(batch), weights, _hashes(lexicon.names))
    yield Block(("usual_gazetteer", "usual_head"), best, NEAR, WORD)


@_match_family("longest_match")
def _longest_match(batch: Batch, argument: str) -> Iterator[Block]:
    """A word's role in the longest match over it: with all the gazetteers that have a match so
    long, and with that length."""
    is_chosen = _chosen(batch, _usual(batch, argument))
    lengths, roles = match_roles.longest_roles(_matches(batch), is_chosen, 0, len(batch))
    values = match_roles.longest_in_outline(lengths, roles, _hashes(_lexicon(batch).names))
    yield Block(("longest_in", "longest_length"), values, NEAR, MATCHES)


@_match_family("longest_roles")
def _longest_roles(batch: Batch, _: str) -> Iterator[Block]:
    """A word's role in each gazetteer that has the longest match over it, and whether that is a
    concept's own name. Shorter matches, such as a gene inside a disease, say nothing here."""
    known = _lexicon(batch).names
    _, values = match_roles.longest_roles(_matches(batch), _chosen(batch, known), 4, len(batch))
    yield Block(tuple(f"longest.{name}" for name in known), values, group=MATCHES)

"""What a feature family is, and the table of them by name.

Saved weights depend on the names and values that a family gives. To change one, add a new family.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import hash_string

from nearner import registry
from nearner.files.errors import NearnerError
from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache

#: Each entry makes a feature from the value at one offset from the word, or at two together.
Window = tuple[tuple[int, ...], ...]

HERE: Window = ((0,),)
NEAR: Window = ((-1,), (0,), (1,))
WIDE: Window = ((-2,), *NEAR, (2,))
PAIRS: Window = ((-1, 0), (0, 1))

#: The groups of values that depend on the word alone, on the gazetteer matches over it, on its part
#: in the sentence, and on the patterns that match around it.
WORD, MATCHES, SYNTAX, FORMS = "word", "matches", "syntax", "forms"


class Block(NamedTuple):
    """Columns of values, one row a word. Integers are categories, and 0 makes no feature.

    A block of floats is dense: its values go to the model as they are, and it has no window.
    A block of the group WORD has a row for each of `batch.types` instead.
    """

    names: tuple[str, ...]
    values: np.ndarray
    window: Window = HERE
    #: Blocks whose values tend to come again together share a group, which makes tagging faster.
    group: str = ""


#: A family gets the batch, and whatever follows the colon in a name such as "gazetteer:hpo".
Family = Callable[[Batch, str], Iterable[Block]]


def _added_family(name: str, function: Callable[..., Iterable[str]]) -> Family:
    """From another package's function, which gives a string for each token of a Doc.

    The string is a feature of its word and of the two next to it; an empty one makes none.
    """

    def blocks(batch: Batch, argument: str) -> list[Block]:
        hashes = []
        for doc in batch.docs:
            try:
                strings = list(function(doc, argument) if argument else function(doc))
            except Exception as error:
                raise NearnerError(f"the feature family '{name}' failed: {error!r}") from error
            if len(strings) != len(doc) or not all(isinstance(text, str) for text in strings):
                raise NearnerError(f"the feature family '{name}' must give a string for each token")
            hashes += [hash_string(text) if text else 0 for text in strings]
        values = np.array(hashes, np.uint64)[batch.positions, None]
        return [Block((f"added:{name}:{argument}",), values, NEAR)]

    return blocks


FAMILIES: registry.Parts[Family] = registry.Parts(registry.families, _added_family)


def family(name: str) -> Callable[[Family], Family]:
    def register(function: Family) -> Family:
        FAMILIES.built_in[name] = function
        return function

    return register


#: How to spell out the columns of the families that depend on the word alone.
SPELLINGS: dict[str, Callable[[str], str]] = {}


@cache
def _hashes_of(function: Callable[[str], Any], columns: int | None) -> WordCache:
    """Families that differ only in their windows share one."""

    def compute(words: list[str]) -> np.ndarray:
        strings = chain.from_iterable(map(function, words)) if columns else map(function, words)
        values = [hash_string(text) if text else 0 for text in strings]
        return np.array(values, np.uint64).reshape(-1, columns or 1)

    return WordCache(compute, cache_name(f"family:{function.__name__}"))


def word_family(
    name: str, columns: Sequence[str] | None = None, window: Window = HERE
) -> Callable[[Callable[[str], Any]], Callable[[str], Any]]:
    """Register a function from a word to a string, or to one for each of `columns`.

    It runs once for each word type. An empty string makes no feature.
    """
    names = tuple(columns or [name])

    def register(function: Callable[[str], Any]) -> Callable[[str], Any]:
        def strings(word: str) -> Sequence[str]:
            return function(word) if columns else [function(word)]

        hashes = _hashes_of(function, len(names) if columns else None)
        FAMILIES.built_in[name] = lambda b, _: [Block(names, hashes.by_type(b), window, WORD)]
        for number, column in enumerate(names):
            SPELLINGS[column] = lambda word, number=number: strings(word)[number]  # type: ignore[misc]
        return function

    return register


def covered(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every word in the ranges, and the number of the range that it is in."""
    lengths = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners], owners


def roles_in(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """As `covered`, with each word's role between the two: B, I, L or U as 0 to 3."""
    words, owners = covered(starts, ends)
    first, last = words == starts[owners], words == ends[owners] - 1
    return words, np.where(first, 3 * last, 1 + last), owners

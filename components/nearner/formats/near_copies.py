"""Knowing a document again though it has been edited, or cut up in another way."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from nearner.formats.overlap import content_key
from nearner.formats.record import Record

#: A document is remembered by its longest sentences, of which none is a stock phrase.
_REMEMBERED, _SHORTEST = 2, 30
_SENTENCE_END = re.compile(r"[.?!]\s")
#: Texts are compared by runs of this many words.
_RUN = 4


def _sentence_hashes(text: str) -> list[int]:
    """Longest first. A text of short sentences counts as one."""
    keys = sorted(map(content_key, _SENTENCE_END.split(text)), key=len, reverse=True)
    keys = [key for key in keys if len(key) >= _SHORTEST] or [content_key(text)]
    digests = (hashlib.blake2b(key.encode(), digest_size=8).digest() for key in keys)
    return [int.from_bytes(digest, "little") for digest in digests]


def fingerprints(records: Iterable[Record]) -> np.ndarray:
    """Hashes that hold none of the text, for a model to remember what it learnt from."""
    hashes = (one for record in records for one in _sentence_hashes(record.text)[:_REMEMBERED])
    return np.unique(np.fromiter(hashes, np.uint64))


def known_among(records: Iterable[Record], known: np.ndarray) -> list[bool]:
    """Whether each has a sentence that is one of these `fingerprints`."""
    hashes = set(known.tolist())
    return [not hashes.isdisjoint(_sentence_hashes(record.text)) for record in records]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _runs(words: list[str]) -> set[int]:
    return set(map(hash, zip(*(words[at:] for at in range(_RUN)), strict=False)))


def near_copies(source: Sequence[Record], target: Sequence[Record]) -> Iterator[tuple[bool, bool]]:
    """For each of `source`, whether a document of `target` has its id and most of its words, and
    whether one, of any id, has most of its runs of words."""
    by_id = {record.id: record for record in target}
    holder = {run: n for n, record in enumerate(target) for run in _runs(_words(record.text))}
    for record in source:
        words = _words(record.text)
        runs, own = _runs(words), set(words)
        theirs = set(_words(by_id[record.id].text)) if record.id in by_id else set()
        shared = Counter(holder[run] for run in runs if run in holder)
        most = max(shared.values(), default=0)
        yield len(own & theirs) > 0.6 * len(own | theirs), len(runs) > 5 and most > 0.7 * len(runs)

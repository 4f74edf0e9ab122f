"""Knowing a document again though it has been edited, or cut up in another way."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable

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


class Originals:
    """Documents whose copies are to be known."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._texts: dict[str, str] = {}
        self._holders: dict[int, int] = {}
        self._count = 0
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        self._texts[record.id], self._count = record.text, self._count + 1
        self._holders.update(dict.fromkeys(_runs(_words(record.text)), self._count))

    def copied_by(self, record: Record) -> tuple[bool, bool]:
        """Whether one has its id and most of its words, and whether one, of any id, has most of
        its runs of words."""
        words = _words(record.text)
        runs, own, theirs = _runs(words), set(words), set(_words(self._texts.get(record.id, "")))
        shared = Counter(self._holders[run] for run in runs if run in self._holders)
        most = max(shared.values(), default=0)
        return len(own & theirs) > 0.6 * len(own | theirs), len(runs) > 5 and most > 0.7 * len(runs)

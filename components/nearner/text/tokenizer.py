"""A tokenizer that splits at all punctuation, so spaces beside it cannot change the words.

Its words are those of `words.WORD`. spaCy makes a Doc five times as fast from the hashes of strings
that it knows as from the strings, so a kernel cuts the text, and only a new word becomes a string.
"""

from __future__ import annotations

import re
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from nearner.crf.compiling import kernel
from nearner.crf.keys import KeyTable, mix
from nearner.files import atomic, stored
from nearner.text.ready_words import ReadyWords
from nearner.text.word_cache import LIMIT, with_room
from nearner.text.words import ACCENT, LETTER_OR_DIGIT

_MARK, _SPACE, _LETTER, _ACCENT = range(4)
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_BLANK = ord(" ")


@cache
def _kinds(is_ascii: bool) -> np.ndarray:
    """By code point, for ASCII or for all of Unicode."""
    points = np.arange(128 if is_ascii else sys.maxunicode + 1, dtype="<u4")
    characters = points.tobytes().decode("utf-32-le", "surrogatepass")
    kinds = np.full(len(points), _MARK, np.uint8)
    for kind, pattern in [(_SPACE, r"\s"), (_LETTER, LETTER_OR_DIGIT), (_ACCENT, ACCENT)]:
        for run in re.finditer(f"{pattern}+", characters):
            kinds[run.start() : run.end()] = kind
    return kinds


@kernel
def _cut(text: np.ndarray, kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From code points: a key for each token's text, its bounds, and whether a space follows."""
    keys, bounds = np.empty(len(text), np.uint64), np.empty((len(text), 2), np.int32)
    spaces, count, place = np.empty(len(text), np.bool_), 0, 0
    while place < len(text):
        start, kind = place, kinds[text[place]]
        key = mix(np.uint64(0), np.uint64(text[place]))
        place += 1
        while place < len(text) and kind in (_SPACE, _LETTER):
            if min(kinds[text[place]], _LETTER) != kind:  # An accent goes on as a letter does.
                break
            key = mix(key, np.uint64(text[place]))
            place += 1
        keys[count], bounds[count, 0], bounds[count, 1] = key, start, place
        spaces[count] = place < len(text) and text[place] == _BLANK
        place += spaces[count]
        count += 1
    return keys[:count], bounds[:count], spaces[:count]


class Tokenizer(DummyTokenizer):
    """Keeps the text whole: white space other than one space after a word becomes a token.

    It saves no settings, but it is where a pipeline keeps its `ReadyWords`, if it has any.
    """

    def __init__(self, vocab: Vocab) -> None:
        self.vocab, self._lock = vocab, threading.Lock()
        self.ready: ReadyWords | None = None
        self._forget()

    def __reduce__(self) -> tuple[Any, ...]:
        return Tokenizer, (self.vocab,)

    def _forget(self) -> None:
        #: The keys of the words so far, and spaCy's hash of each: 0 until it is known.
        self._words, self._hashes = KeyTable(), np.zeros(0, np.uint64)

    def _hashes_of(self, text: str, keys: np.ndarray, bounds: np.ndarray) -> list[Any]:
        with self._lock:
            if len(self._words) > LIMIT:
                self._forget()
            try:
                rows = self._words.add(keys)
            except BaseException:  # An interrupt may leave the table half updated.
                self._forget()
                raise
            self._hashes = with_room(self._hashes, len(self._words))
            hashes = self._hashes.take(rows)
            if len(new := (hashes == 0).nonzero()[0]):
                words = [text[start:end] for start, end in bounds.take(new, 0).tolist()]
                hashes[new] = [*map(self.vocab.strings.add, words)]
                self._hashes[rows[new]] = hashes[new]
            return hashes.tolist()

    def __call__(self, text: str) -> Doc:
        if not text.isascii():
            # spaCy cannot store half a surrogate pair; one character for one keeps the offsets.
            text = _SURROGATES.sub("\ufffd", text)
        points = np.frombuffer(text.encode("utf-32-le"), "<u4")
        keys, bounds, spaces = _cut(points, _kinds(text.isascii()))
        try:
            return Doc(self.vocab, self._hashes_of(text, keys, bounds), spaces.tolist())
        except KeyError:  # A memory zone has ended, and its strings are gone.
            with self._lock:
                self._forget()
            return Doc(self.vocab, self._hashes_of(text, keys, bounds), spaces.tolist())

    def to_bytes(self, **_: Any) -> bytes:
        return self.ready.to_bytes() if self.ready else b""

    def from_bytes(self, data: bytes, origin: str = "the tokenizer's bytes", **_: Any) -> Tokenizer:
        """What another tokenizer has saved is passed over."""
        self.ready = ReadyWords.from_bytes(data, origin) if stored.is_packed(data) else None
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        if self.ready:
            atomic.write_bytes(Path(path), self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Tokenizer:
        return self.from_bytes(Path(path).read_bytes() if Path(path).is_file() else b"", str(path))

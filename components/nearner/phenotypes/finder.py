"""From a batch's words to the terms that they tell of."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nearner.lexicon.folding import APOSTROPHES, fold, is_symbol
from nearner.phenotypes.grammar import phrase_of
from nearner.phenotypes.index import TermIndex
from nearner.phenotypes.names import content_words
from nearner.phenotypes.nesting import Match, without_fragments
from nearner.phenotypes.search import candidates
from nearner.phenotypes.stems import plain_words
from nearner.phenotypes.words import key_of
from nearner.text.batch import Batch
from nearner.text.word_cache import WordCache, word_texts

_READINGS = 5
_HYPHEN, _APOSTROPHE = 0, 1
#: What a word that stands for another costs, and one that differs from the name's in its form.
_STAND_IN, _OTHER_WORD = 6, 2


class _Choice(NamedTuple):
    cost: int
    term: int
    is_literal: bool


class Finder:
    def __init__(self, index: TermIndex) -> None:
        self.index = index
        self._rows = WordCache(self._describe)
        self._choose = lru_cache(maxsize=50_000)(self._closest)
        self._ancestors = lru_cache(maxsize=20_000)(index.ancestors)

    def __reduce__(self) -> tuple[Any, ...]:
        return Finder.from_parts, self.to_parts()

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return self.index.to_parts()

    @classmethod
    def from_parts(cls, meta: Any, arrays: Any) -> Finder:
        return cls(TermIndex.from_parts(meta, arrays))

    def _describe(self, texts: list[str]) -> np.ndarray:
        """For each word its class, then the keys of its readings."""
        rows, words = np.zeros((len(texts), 1 + _READINGS), np.uint64), self.index.words
        for row, text in zip(rows, texts, strict=True):
            keys = list(dict.fromkeys(map(key_of, words.readings(text))))[:_READINGS]
            if keys[0]:
                row[: 1 + len(keys)] = [ord(words.class_of(text)), *keys]
            else:
                row[0] = _APOSTROPHE if text in APOSTROPHES else _HYPHEN
        return rows

    def _closest(self, row: int, written: tuple[str, ...], is_free: bool) -> _Choice | None:
        """Of the wordings that share the key of `row`, the one most like the words as written."""
        index, choices = self.index, []
        words = plain_words(" ".join(written).replace(" ' ", "'"))
        own = content_words(words)
        end = index.keys.searchsorted(index.keys[row], "right")
        for term, text, cost in index.wordings[row:end].tolist():
            name = index.texts[text]
            if is_symbol(atoms := fold(name)) and atoms != fold(" ".join(written)):
                continue
            named = plain_words(name)
            theirs = content_words(named)
            is_literal = "".join(w for w in words if w != "the") == "".join(
                w for w in named if w != "the"
            )
            if not is_literal:
                cost += 1 + (own != theirs) + _OTHER_WORD * len(set(own) ^ set(theirs))
            if is_literal or is_free:
                choices.append(_Choice(cost - 10 * is_literal, term, is_literal))
        return min(choices, default=None)

    def find(self, batch: Batch) -> list[Match]:
        """In order, by their words in the batch."""
        rows, texts = self._rows(batch), word_texts(batch)
        is_silent = rows[:, 0] <= _APOSTROPHE
        after_apostrophe = np.flatnonzero(rows[:-1, 0] == _APOSTROPHE) + 1
        is_silent[after_apostrophe[np.isin(texts[after_apostrophe], ["s", "S"])]] = True
        places = np.flatnonzero(~is_silent)
        found, shapes = candidates(
            np.ascontiguousarray(rows[places, 1:]),
            rows[places, 0].astype(np.uint8),
            places.searchsorted(batch.sentence_starts),
            self.index.keys,
            self.index.parts,
        )
        phrases = list(map(phrase_of, shapes))
        kept = np.flatnonzero([phrase is not None for phrase in phrases])
        words, matches = texts[places].tolist(), []
        for number, (start, end, used, stand_ins, row) in zip(
            kept.tolist(), found[kept].tolist(), strict=True
        ):
            phrase: Any = phrases[number]
            if stand_ins and (end - start == 1 or stand_ins > 2):
                continue
            if choice := self._choose(row, tuple(words[start:end]), phrase.is_free):
                cost = choice.cost + _STAND_IN * stand_ins
                matches.append(
                    Match(start, end, used, choice.term, cost, choice.is_literal, phrase)
                )
        return [
            match._replace(start=int(places[match.start]), end=int(places[match.end - 1]) + 1)
            for match in without_fragments(matches, self._ancestors)
        ]

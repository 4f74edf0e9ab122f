"""From a batch's words to the terms that they tell of."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from nearner.lexicon.folding import APOSTROPHES, fold, is_symbol
from nearner.phenotypes.grammar import phrase_of
from nearner.phenotypes.index import TermIndex
from nearner.phenotypes.likeness import distance_to
from nearner.phenotypes.names import NO_TERM
from nearner.phenotypes.nesting import Match, without_fragments
from nearner.phenotypes.search import candidates
from nearner.phenotypes.words import key_of
from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache, word_texts

_READINGS = 5
_HYPHEN, _APOSTROPHE = 0, 1
#: What a match costs for each word that stands for another; if it is a name word for word; and if
#: it is known to name no term.
_STAND_IN_COST, _LITERAL_COST, _NO_TERM_COST = 6, -10, -100


class Choice(NamedTuple):
    cost: int
    depth: int
    term: int
    is_literal: bool


class Finding(NamedTuple):
    #: Among the batch's words.
    start: int
    end: int
    term: int
    flags: tuple[str, ...]


class Finder:
    def __init__(self, index: TermIndex) -> None:
        self.index = index
        self._row = lru_cache(maxsize=50_000)(self._row_of)
        words = repr(index.words.to_meta()).encode()
        self._rows = WordCache(self._describe, cache_name("readings", words))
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
        rows = chain.from_iterable(map(self._row, map(str.lower, texts)))
        return np.fromiter(rows, np.uint64).reshape(-1, 1 + _READINGS)

    def _row_of(self, text: str) -> tuple[int, ...]:
        words = self.index.words
        if spelt := words.spelt(text):
            keys = dict.fromkeys(map(key_of, words.readings(spelt)))
            row = (ord(words.class_of(text, spelt[-1])), *keys)
        else:
            row = (_APOSTROPHE if text in APOSTROPHES else _HYPHEN,)
        return (row + (0,) * _READINGS)[: 1 + _READINGS]

    def _closest(self, row: int, written: tuple[str, ...], is_free: bool) -> Choice | None:
        """Of the wordings that share the key of `row`, the one most like the words as written.

        Where two terms are as like, the more general claims less.
        """
        index, choices = self.index, []
        words = [word for text in written for word in index.words.spelt(text.lower())]
        end = index.keys.searchsorted(index.keys[row], "right")
        for term, text, cost in index.wordings[row:end].tolist():
            if index.ids[term] == NO_TERM:
                if " ".join(written).lower() == index.texts[text]:
                    return Choice(_NO_TERM_COST, 0, term, True)
                continue
            distance = distance_to(index.texts[text], written, words)
            if distance == 0 or (distance and is_free):
                cost += distance or _LITERAL_COST
                choices.append(Choice(cost, len(self._ancestors(term)), term, not distance))
        if len({one.term for one in choices}) > 1 and is_symbol(fold(" ".join(written))):
            return None  # "ASD" is both a septal defect and autism.
        return min(choices, default=None)

    def _matches(self, found: np.ndarray, shapes: list[bytes], words: list[str]) -> list[Match]:
        phrases = list(map(phrase_of, shapes))
        matches = []
        for phrase, (start, end, used, stand_ins, row) in zip(
            filter(None, phrases),
            found[np.fromiter(map(bool, phrases), bool)].tolist(),
            strict=True,
        ):
            if choice := self._choose(row, tuple(words[start:end]), phrase.is_free):
                cost, _, term, is_literal = choice
                cost += _STAND_IN_COST * stand_ins
                is_finding = self.index.ids[term] != NO_TERM
                kind = is_literal, stand_ins > 0, is_finding
                matches.append(Match(start, end, used, term, cost, *kind, phrase))
        return matches

    def find(self, batch: Batch) -> list[Finding]:
        """In order. Hyphens and the possessive "'s" are passed over."""
        rows, types, texts = self._rows.by_type(batch), batch.types[1], word_texts(batch)
        classes = rows[:, 0].astype(np.uint8).take(types)
        is_silent = classes <= _APOSTROPHE
        after_apostrophe = np.flatnonzero(classes[:-1] == _APOSTROPHE) + 1
        is_silent[after_apostrophe[np.isin(texts[after_apostrophe], ["s", "S"])]] = True
        places = np.flatnonzero(~is_silent)
        sentences = places.searchsorted(batch.sentence_starts)
        words = rows[:, 1:].copy(), types.take(places), classes.take(places)
        found, shapes = candidates(*words, sentences, self.index)
        matches = self._matches(found, shapes, texts[places].tolist())
        findings = (
            Finding(
                places.item(m.start),
                places.item(m.end - 1 + m.phrase.tail) + 1,
                m.term,
                m.phrase.flags,
            )
            for m in without_fragments(matches, self._ancestors)
        )
        return list(dict.fromkeys(findings))

"""From a batch's words to the terms that they tell of."""

from __future__ import annotations

from functools import lru_cache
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
from nearner.text.word_cache import WordCache, word_texts

_READINGS = 5
_HYPHEN, _APOSTROPHE = 0, 1
#: What a match costs for each word that stands for another; if it is a name word for word; and if
#: it is known to name no term.
_STAND_IN_COST, _LITERAL_COST, _NO_TERM_COST = 6, -10, -100
_MOST_STAND_INS = 2


class Choice(NamedTuple):
    cost: int
    depth: int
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
            if spelt := words.spelt(text):
                keys = list(dict.fromkeys(map(key_of, words.readings(spelt))))[:_READINGS]
                row[: 1 + len(keys)] = [ord(words.class_of(text, spelt[-1])), *keys]
            else:
                row[0] = _APOSTROPHE if text in APOSTROPHES else _HYPHEN
        return rows

    def _closest(self, row: int, written: tuple[str, ...], is_free: bool) -> Choice | None:
        """Of the wordings that share the key of `row`, the one most like the words as written.

        Where two terms are as like, the more general claims less.
        """
        index, choices = self.index, []
        words = [word for text in written for word in index.words.spelt(text)]
        end = index.keys.searchsorted(index.keys[row], "right")
        for term, text, cost in index.wordings[row:end].tolist():
            if index.ids[term] == NO_TERM:
                if " ".join(written).lower() == index.texts[text]:
                    return Choice(_NO_TERM_COST, 0, term, True)
            elif (distance := distance_to(index.texts[text], written, words)) is not None:
                if is_free or not distance:
                    cost += distance or _LITERAL_COST
                    choices.append(Choice(cost, len(self._ancestors(term)), term, not distance))
        if is_symbol(fold(" ".join(written))) and len({one.term for one in choices}) > 1:
            return None  # "ASD" is both a septal defect and autism.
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
            if stand_ins and (end - start == 1 or stand_ins > _MOST_STAND_INS):
                continue
            if choice := self._choose(row, tuple(words[start:end]), phrase.is_free):
                cost = choice.cost + _STAND_IN_COST * stand_ins
                matches.append(
                    Match(start, end, used, choice.term, cost, choice.is_literal, phrase)
                )
        return [
            match._replace(start=int(places[match.start]), end=int(places[match.end - 1]) + 1)
            for match in without_fragments(matches, self._ancestors)
            if self.index.ids[match.term] != NO_TERM
        ]

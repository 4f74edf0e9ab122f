"""A batch's words and sentences, the same whichever tokenizer made its Docs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nearner.assertion.cues import FIRST_WORDS, SECOND_WORDS
from nearner.assertion.lists import word_class
from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache, word_texts
from nearner.text.words import split_words

#: What is known of a word's type, as bits.
CUE, HALF_CUE, SECOND, STOP, DIGITS, SHORTENED, LETTER, OPENER, COMPOUND = (2**n for n in range(9))
#: A line of fewer words than this was ended by its writer, and not by the margin.
SHORT_LINE = 8

_SECONDS = frozenset().union(*SECOND_WORDS.values())
_ABBREVIATIONS, _BULLETS = word_class("abbreviation"), word_class("bullet")
_OPENERS = word_class("subject", "determiner") - {"i", "a"} | {"no", "denies", "not"}
_UNFINISHED = word_class("preposition", "be", "auxiliary") | {",", "and", "or", "nor", "no", "not"}
_UNFINISHED |= {"the", "any", "without", "denies", "denied"}
_SAME_MARKS = str.maketrans("’‐‑−", "'---")


def _fold(word: str) -> str:
    return word.lower() if word.isascii() else word.lower().translate(_SAME_MARKS)


@lru_cache(maxsize=20_000)
def _pieces(token: str) -> list[str]:
    """spaCy's tokenizer makes "does" and "n't" where ours makes "doesn", "'" and "t"."""
    return split_words(token[1:] if _fold(token) == "n't" else token) or [token]


def _traits_of(token: str) -> int:
    word = _fold(token)
    if not word.isalnum() and len(_pieces(token)) > 1:
        return COMPOUND
    is_capitalised = token[:1].isupper() and token[1:].islower()
    return (
        (HALF_CUE if word in SECOND_WORDS else CUE if word in FIRST_WORDS else 0)
        | SECOND * (word in _SECONDS)
        | STOP * (word == ".")
        | DIGITS * word[:1].isdigit()
        | SHORTENED * (word in _ABBREVIATIONS)
        | LETTER * (len(word) == 1 and word.isalpha())
        | OPENER * (is_capitalised or word in _OPENERS)
    )


_folded = WordCache(lambda words: np.array([*map(_fold, words)], dtype=object))
_traits = WordCache(
    lambda words: np.array([*map(_traits_of, words)], np.uint16), cache_name("assertion traits")
)
_piece_traits = lru_cache(maxsize=20_000)(_traits_of)


class Passage:
    """Arrays have an entry for each word, as nearner's tokenizer would split the text."""

    def __init__(self, batch: Batch, marked: np.ndarray) -> None:
        """`marked` are the batch's tokens that are marked as starting sentences."""
        self.written, self.words, self._traits = word_texts(batch), _folded(batch), _traits(batch)
        #: For each of the batch's words and its end, the place here of its first piece.
        self._places = np.arange(len(batch) + 1)
        if (self._traits & COMPOUND).any():
            self._split_compounds()
        self._batch = batch
        self.doc_starts = self._places[batch.doc_starts]
        self._doc_starts = set(self.doc_starts.tolist())
        #: The number of line ends before each word that opens a line.
        self.line_ends = self._line_ends()
        #: (sentences + 1,) where each starts.
        self.sentence_starts = self._sentence_starts(self.words_at(marked))

    def _split_compounds(self) -> None:
        pieces = [*map(_pieces, self.written.tolist())]
        self._places[1:] = np.cumsum([*map(len, pieces)])
        written = [piece for group in pieces for piece in group]
        self.written = np.array(written, dtype=object)
        self.words = np.array([*map(_fold, written)], dtype=object)
        self._traits = np.array([*map(_piece_traits, written)], np.uint16)

    def words_at(self, tokens: Sequence[int] | np.ndarray) -> np.ndarray:
        """The first word at or after each of these tokens of the batch."""
        return self._places[self._batch.word_at.take(tokens)]

    def cue_words(self) -> np.ndarray:
        """The places where a cue may start."""
        traits = self._traits
        halves = np.flatnonzero(((traits[:-1] & HALF_CUE) > 0) & ((traits[1:] & SECOND) > 0))
        pairs = zip(self.words[halves].tolist(), self.words[halves + 1].tolist(), strict=True)
        may_start = (traits & CUE) > 0
        may_start[halves] = [second in SECOND_WORDS[first] for first, second in pairs]
        return np.flatnonzero(may_start)

    def _line_ends(self) -> dict[int, int]:
        batch, counts = self._batch, dict[int, int]()
        if len(batch) < batch.token_starts[-1]:
            is_space = np.ones(batch.token_starts[-1], bool)
            is_space[batch.positions] = False
            tokens = np.flatnonzero(is_space)
            docs = batch.token_starts.searchsorted(tokens, "right") - 1
            rows = np.column_stack([self.words_at(tokens), docs, tokens - batch.token_starts[docs]])
            for word, doc, token in rows.tolist():
                if count := batch.docs[doc][token].text.count("\n"):
                    counts[word] = counts.get(word, 0) + count
        return counts

    def _sentence_starts(self, marked: np.ndarray) -> np.ndarray:
        """Notes often go on in lower case after a full stop, or have lines in place of sentences.
        So the Docs' own marks are only a beginning."""
        traits = np.append(self._traits, np.zeros(2, np.uint16))
        is_start = np.zeros(len(traits) - 1, bool)
        is_start[marked] = True
        stops = np.flatnonzero(traits & STOP)
        is_first = self.doc_starts[self.doc_starts.searchsorted(stops)] == stops
        is_start[stops[is_first] + 1] = True
        stops = stops[~is_first]
        before, after = traits[stops - 1], traits[stops + 1]
        is_initial = ((before & LETTER) > 0) & ((after & OPENER) == 0)  # "C. DIFFICILE"
        is_number = ((after & DIGITS) > 0) & (
            ((before & DIGITS) > 0) | (self.words[stops - 1] == "no")
        )
        is_start[stops[is_initial] + 1] = False
        is_start[stops[~(is_initial | is_number | ((before & SHORTENED) > 0))] + 1] = True
        line_start = 0
        for word in sorted({*self.line_ends, *self._doc_starts}):
            if word not in self._doc_starts:
                is_start[word] = self._ends_sentence(line_start, word, bool(is_start[word]))
                if self._is_numbered(word):
                    is_start[word + 2] = False
            line_start = word
        is_start[self.doc_starts] = True
        return np.flatnonzero(is_start)

    def _is_numbered(self, word: int) -> bool:
        is_number = self.words[word].isdigit() and word + 1 not in self._doc_starts
        return is_number and self.words[word + 1] in (".", ")")

    def _ends_sentence(self, line_start: int, word: int, is_marked: bool) -> bool:
        """Whether the line end before `word` does."""
        last, first = self.words[word - 1], self.words[word]
        if self.line_ends[word] > 1 or first in _BULLETS or self._is_numbered(word):
            return True
        if last in _UNFINISHED and self.words[word - 2] != ":":
            return False
        if first in ("or", "and", "nor", "of") and last != ".":
            return False
        is_capitalised = self.written[word][:1].isupper() and self.written[word][1:].islower()
        return is_marked or is_capitalised or last == ":" or word - line_start < SHORT_LINE

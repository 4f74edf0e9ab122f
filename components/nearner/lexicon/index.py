"""One automaton, with what each of its patterns stands for."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from nearner.crf.compiling import kernel
from nearner.crf.keys import first_place
from nearner.lexicon.automaton import Automaton
from nearner.lexicon.codes import CASE_BITS, case_patterns, encode, ranges
from nearner.lexicon.coordination import JOINING_WORDS, Joiners, ellipses
from nearner.lexicon.folding import APOSTROPHES, BESIDE_DIGIT, fold
from nearner.lexicon.term import RELATED
from nearner.text.batch import Batch
from nearner.text.ready_words import cache_name
from nearner.text.word_cache import WordCache

#: The columns of a match. START and END count words; PLURAL is 1 if the term ends in s.
START, END, GAZETTEER, CATEGORY, CONCEPT, KIND, PLURAL, START_CHAR, END_CHAR = range(9)
COLUMNS = 9

# A word's row in the cache: its number of atoms, its part in a possessive, and its first atoms.
_CACHED_ATOMS = 6
_APOSTROPHE, _S = 1, 2


@kernel
def _symbols(keys: np.ndarray, codes: np.ndarray) -> np.ndarray:
    symbols = np.empty_like(codes)
    for n, code in enumerate(codes):
        symbols[n] = first_place(keys, code >> CASE_BITS) << CASE_BITS | code & 0xFF
    return symbols


@kernel
def _atoms_of(rows: np.ndarray, types: np.ndarray, docs: np.ndarray) -> tuple[np.ndarray, ...]:
    """From each type's row: the words' atoms, as far as the rows hold them, and each one's word."""
    counts = np.empty(len(types), np.int64)
    for t in range(len(types)):
        follows = t > 0 and docs[t] == docs[t - 1] and rows[types[t - 1], 1] == _APOSTROPHE
        counts[t] = 0 if follows and rows[types[t], 1] == _S else rows[types[t], 0]
    atoms, words = np.empty(counts.sum(), np.int64), np.empty(counts.sum(), np.int64)
    place = 0
    for t in range(len(types)):
        for atom in range(counts[t]):
            atoms[place], words[place] = rows[types[t], 2 + min(atom, _CACHED_ATOMS - 1)], t
            place += 1
    return atoms, words


@kernel
def _fitting(
    entries: np.ndarray, cases: np.ndarray, atoms: np.ndarray, found: np.ndarray
) -> np.ndarray:
    """(n, 3) the start, end and entry of each entry whose case fits where its pattern is found."""
    written = case_patterns(atoms, found[:, 0], found[:, 1])
    most = 0
    for pattern in found[:, 2]:
        most += entries[pattern + 1] - entries[pattern]
    fitting, count = np.empty((most, 3), np.int64), 0
    for n in range(len(found)):
        start, end, pattern = found[n, 0], found[n, 1], found[n, 2]
        any_case = atoms[start] & BESIDE_DIGIT != 0
        for entry in range(entries[pattern], entries[pattern + 1]):
            fitting[count, 0], fitting[count, 1], fitting[count, 2] = start, end, entry
            count += any_case | (cases[entry] == 0) | (cases[entry] == written[n])
    return fitting[:count]


@kernel
def _described(
    found: np.ndarray, words: np.ndarray, characters: np.ndarray, of_entry: tuple[np.ndarray, ...]
) -> np.ndarray:
    """(n, COLUMNS) from each match's start and end among the atoms, and its entry."""
    concepts, categories, kinds, plurals, gazetteers = of_entry
    matches = np.empty((len(found), COLUMNS), np.int32)
    for n in range(len(found)):
        first, last, entry = words[found[n, 0]], words[found[n, 1] - 1], found[n, 2]
        matches[n, START], matches[n, END] = first, last + 1
        matches[n, START_CHAR], matches[n, END_CHAR] = characters[first, 0], characters[last, 1]
        matches[n, CONCEPT], matches[n, GAZETTEER] = concepts[entry], gazetteers[concepts[entry]]
        matches[n, CATEGORY], matches[n, KIND] = categories[entry], kinds[entry]
        matches[n, PLURAL] = plurals[entry]
    return matches


class Index:
    """Holds the arrays of an `Automaton`, and these:

    keys (symbols,): the sorted code of each symbol, without its case.
    entries (patterns + 1,): where each pattern's entries start in `concept`, `category`, `kind`,
        `plural` and `case` (0 if any will do). They are sorted by concept, then category.
    gazetteer (concepts,), ids (bytes,), id_starts (concepts + 1,): each concept's owner and id.
    reworded (gazetteers,): whether each has variants, and so is matched through ellipses too.
    count_starts (symbols + 1,): where each symbol's rows start in `count_gazetteer` and in
        `counts` (rows, 2), the number of terms that hold the symbol and that it heads.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = dict(arrays)
        for array in self.arrays.values():
            array.flags.writeable = False  # As when loaded, so that the kernels compile once.
        self._automaton = Automaton(*(arrays[field] for field in Automaton._fields))
        joiners = self.symbols(encode((word, 0) for word in JOINING_WORDS)) >> CASE_BITS
        self._joiners = Joiners(*joiners.tolist())
        self._words = WordCache(self._word_rows, cache_name("atoms", arrays["keys"]))

    def __reduce__(self) -> tuple[type, tuple[dict[str, np.ndarray]]]:
        return Index, (self.arrays,)

    def symbols(self, codes: list[int]) -> np.ndarray:
        """Each code with its symbol's number, or -1, in place of its hash and flags."""
        return _symbols(self.arrays["keys"], np.array(codes, np.int64))

    def _word_rows(self, words: list[str]) -> np.ndarray:
        codes = [encode(fold(word)) for word in words]
        rows = np.zeros((len(words), 2 + _CACHED_ATOMS), np.int64)
        rows[:, 0] = [len(word) for word in codes]
        rows[:, 1] = [
            _S if w in ("s", "S") else _APOSTROPHE * w.endswith(APOSTROPHES) for w in words
        ]
        flat = [code for word in codes for code in word[:_CACHED_ATOMS]]
        rows[:, 2:][np.arange(_CACHED_ATOMS) < rows[:, :1]] = self.symbols(flat)
        return rows

    def _atoms(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """The batch's atoms, and the word that each is in."""
        rows, types = self._words.by_type(batch), batch.types[1]
        atoms, word = _atoms_of(rows, types, batch.doc_of)
        for long in np.flatnonzero((rows[:, 0] > _CACHED_ATOMS)[types]).tolist():
            own = self.symbols(encode(fold(batch.strings[int(batch.orth[long])])))
            atoms[word.searchsorted(long) :][: len(own)] = own
        return atoms, word

    def match(self, batch: Batch) -> np.ndarray:
        """The matches of whole words, counted through the batch."""
        atoms, word = self._atoms(batch)
        text = (atoms >> CASE_BITS).astype(np.int32)
        edge, doc = np.diff(word, prepend=-1, append=-1) != 0, batch.doc_of[word]

        def whole(rows: np.ndarray) -> np.ndarray:
            start, end = rows[:, 0], rows[:, 1]
            return rows[edge[start] & edge[end] & (doc[start] == doc[end - 1])]

        found = whole(self._automaton.find(text))
        direct = _fitting(self.arrays["entries"], self.arrays["case"], atoms, found)
        both = np.concatenate([direct, whole(self._elliptic(text, direct))])
        names = ("concept", "category", "kind", "plural", "gazetteer")
        matches = _described(both, word, batch.characters, tuple(map(self.arrays.get, names)))
        matches[len(direct) :, KIND] = RELATED  # Such a span names more than the one concept.
        return matches

    def _elliptic(self, text: np.ndarray, direct: np.ndarray) -> np.ndarray:
        """Rows like `direct` for the terms that share words with those by coordination."""
        concept, gazetteer = self.arrays["concept"], self.arrays["gazetteer"]
        # The places just outside the text count as no joiners.
        joins = np.append(np.isin(text, self._joiners, kind="sort"), False)
        starts, ends, _ = direct.T
        direct = direct[(ends - starts > 1) & (joins[starts - 1] | joins[ends])]
        direct = direct[self.arrays["reworded"][gazetteer[concept[direct[:, 2]]]]]
        symbols = text.data
        spans, wordings = [], []
        for start, end, entry in direct.tolist():
            for first, last, wording in ellipses(symbols, start, end, self._joiners):
                spans.append((first, last, entry, len(wording)))
                wordings += [*wording, -1]
        if not spans:
            return direct[:0]
        table = np.array(spans)
        start, end, pattern = self._automaton.find(np.array(wordings, np.int32)).T
        span = np.searchsorted(np.cumsum(table[:, 3] + 1), end)
        complete = end - start == table[span, 3]
        hit, entry = ranges(self.arrays["entries"], pattern[complete])
        table = table[span[complete][hit]]
        found, beside = concept[entry], concept[table[:, 2]]
        new = (gazetteer[found] == gazetteer[beside]) & (found != beside)
        return np.column_stack([table[:, :2], entry])[new & (self.arrays["case"][entry] == 0)]

    def ids(self, concepts: np.ndarray) -> list[str]:
        _, places = ranges(self.arrays["id_starts"], concepts)
        return self.arrays["ids"][places].tobytes().decode().split("\n")[:-1]

    def word_counts(self, codes: list[int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each pair of a code and a gazetteer that has it: its place, gazetteer and counts."""
        symbols = self.symbols(codes) >> CASE_BITS
        known = np.flatnonzero(symbols >= 0)
        owner, rows = ranges(self.arrays["count_starts"], symbols[known])
        return known[owner], self.arrays["count_gazetteer"][rows], self.arrays["counts"][rows]

"""Ids from gazetteers: that of each mention's best match, or none rather than a guess."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import ENT_IOB, ENT_KB_ID, ENT_TYPE
from spacy.strings import hash_string
from spacy.tokens import Doc

from nearner.features.context import abbreviations
from nearner.features.family import covered
from nearner.files.errors import NearnerWarning
from nearner.lexicon.linking import Candidates, choose
from nearner.lexicon.term import NAME
from nearner.pipes import match_table
from nearner.pipes.base import Component
from nearner.pipes.entities import entity_tokens
from nearner.pipes.match_table import CONCEPT_ID, END_CHAR, GAZETTEER, KIND, PLURAL, START_CHAR
from nearner.pipes.producers import lacking
from nearner.text.batch import Batch
from nearner.text.history import have_run
from nearner.text.span_values import LAYER_PREFIX
from nearner.text.word_cache import WordCache

#: Which gazetteers give ids to which label, in the order of preference.
DEFAULT_GAZETTEERS = {
    "ANA": ["fma"],
    "CELL": ["cellosaurus"],
    "CHE": ["chebi", "jochem"],
    "DIS": ["disease"],
    "GGP": ["gene"],
    "PHE": ["hpo", "mp"],
    "ORG": ["taxonomy"],
}

# A last word that only says what kind of thing the rest names: "PTPN11 gene".
_CLASSIFIERS = {"gene", "genes", "protein", "proteins", "mrna", "cdna", "locus", "transcript"}
# A shorter abbreviation is too likely to spell a symbol by chance.
_SHORTEST_SYMBOL = 4

_is_classifier = WordCache(lambda words: np.array([w.lower() in _CLASSIFIERS for w in words]))
_ends_in_s = WordCache(lambda words: np.array([word.endswith(("s", "S")) for word in words]))


class Mentions(NamedTuple):
    tokens: np.ndarray  #: (n, 2) start and end among the batch's tokens
    words: np.ndarray  #: (n, 2) the same among its words
    labels: np.ndarray  #: (n,) hashes
    given: np.ndarray  #: (n,) the hash of the id that it came with, or 0

    @classmethod
    def of(cls, batch: Batch, marks: np.ndarray) -> Mentions:
        """From each token's IOB code, label and id."""
        tokens = entity_tokens(marks[:, 0])
        words, (_, labels, given) = batch.word_at[tokens], marks[tokens[:, 0]].T
        real = (words[:, 0] < words[:, 1]) & (labels != 0)
        return cls(tokens[real], words[real], labels[real], given[real])


class GazetteerIds:
    """Fills in the `kb_id` of `doc.ents` from the gazetteer matches in `doc.spans`."""

    def __init__(
        self,
        linker: Component,
        gazetteers: Mapping[str, Sequence[str]] | None,
        known_labels: Collection[str],
        label_map: Mapping[str, str],
    ) -> None:
        """A label that the knowledge base knows has no default gazetteers but its namesake."""
        self.nlp, self.name, self.inputs = linker.nlp, linker.name, linker.inputs
        self.gazetteers, self.known_labels, self.label_map = gazetteers, known_labels, label_map

    def is_needed(self, labels: Iterable[str]) -> bool:
        """Whether a gazetteer of the pipeline may give an id to a mention of one of `labels`."""
        if self.gazetteers is not None:
            return True
        pipes: list[Any] = [pipe for _, pipe in self.nlp.pipeline]
        names = [n for p in pipes if getattr(p, "ROLE", None) == "gazetteer" for n in p.labels]
        return any(name in names for label in labels for name in self._defaults(label))

    def _defaults(self, label: str) -> list[str]:
        ours = self.label_map.get(label, label)
        return [label, *(() if ours in self.known_labels else DEFAULT_GAZETTEERS.get(ours, ()))]

    def with_matches(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        """The Docs that have matches, or can be given them now."""
        unmatched = [doc for doc in docs if not match_table.match_groups(doc)]
        if unmatched and not self._find_matches(unmatched):
            return [doc for doc in docs if doc not in unmatched]
        return docs

    def _find_matches(self, docs: Sequence[Doc]) -> bool:
        """Run the pipeline's gazetteers now, if they come later or their table has been lost.

        A group that the user has put in place of theirs keeps its spans.
        A pipeline with our tagger and no gazetteer, as the starter, just has no ids until it gets
        one.
        """
        roles = {name: getattr(pipe, "ROLE", None) for name, pipe in self.nlp.components}
        enabled: list[Any] = [p for name, p in self.nlp.pipeline if roles[name] == "gazetteer"]
        keys = {gazetteer.spans_key for gazetteer in enabled}
        by_user = [(doc, k, list(doc.spans[k])) for doc in docs for k in keys if k in doc.spans]
        for gazetteer in enabled:
            list(gazetteer.pipe(docs))
        for doc, key, spans in by_user:
            match_table.keep_spans(doc, key, spans)
        if not enabled and ("gazetteer" in roles.values() or "entities" not in roles.values()):
            raise lacking(self.name, "gazetteer", None)
        return bool(enabled)

    def _preferences(self, label: str, known: Sequence[str]) -> list[int]:
        """Each known gazetteer's place for a label, or -1. By default, its namesake is first."""
        if self.gazetteers is None:
            names: Sequence[str] = self._defaults(label)
        else:
            names = self.gazetteers.get(label, ())
            for name in set(names).difference(known):
                message = f"{self.name}: there is no gazetteer '{name}' to link {label} to"
                warnings.warn(message, NearnerWarning, stacklevel=1)
        return [names.index(name) if name in names else -1 for name in known]

    def _matches(self, batch: Batch) -> tuple[np.ndarray, list[str]]:
        """The Docs' match tables as one, and the gazetteers' names.

        Characters are counted through the whole batch, and gazetteers are numbered.
        """
        tables, firsts = [], []
        searched: set[str] = set()
        for doc, first in zip(batch.docs, batch.character_starts.tolist(), strict=True):
            for group in match_table.match_groups(doc):
                tables.append(match_table.table_of(group))
                firsts.append(first)
                searched.update(match_table.gazetteers_of(group))
        rows, names = match_table.as_rows(b"".join(tables)).copy(), sorted(searched)
        counts = [len(table) // match_table.ROW_BYTES for table in tables]
        rows[:, : END_CHAR + 1] += np.repeat(np.array(firsts, np.uint64), counts)[:, None]
        numbers = np.full(len(rows), len(names))
        for number, name in enumerate(names):
            numbers[rows[:, GAZETTEER] == np.uint64(hash_string(name))] = number
        rows[:, GAZETTEER] = numbers
        if (only := self.inputs.get("gazetteer")) is not None:
            if not all(only in have_run(doc, "gazetteer") for doc in batch.docs):
                raise lacking(self.name, "gazetteer", only)
            rows = rows[rows[:, match_table.SPAN_ID] == np.uint64(hash_string(LAYER_PREFIX + only))]
        return rows.view(np.int64), names

    def annotate(self, batch: Batch) -> None:
        marks = batch.token_attributes([ENT_IOB, ENT_TYPE, ENT_KB_ID])
        mentions = Mentions.of(batch, marks)
        if not len(mentions.labels):
            return
        matches, names = self._matches(batch)
        labels, kinds = np.unique(mentions.labels, return_inverse=True)
        preferences = [self._preferences(batch.strings[k], names) for k in labels.tolist()]
        # A last column, of -1, is for spans of no gazetteer.
        by_mention = np.array([[*places, -1] for places in preferences], int)[kinds]
        ids = _Concepts(batch, matches, by_mention).ids(mentions)
        new = np.flatnonzero((ids != 0) & (mentions.given == 0))
        tokens, owners = covered(*mentions.tokens[new].T)
        marks[tokens, 2] = ids[new][owners]
        batch.set_token_attributes([ENT_KB_ID], marks[:, 2:])


def _lookup(keys: np.ndarray, values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The value for each wanted key among the sorted keys, or zeros."""
    found = np.zeros((len(wanted), *values.shape[1:]), values.dtype)
    places = keys.searchsorted(wanted)
    hit = np.append(keys, -1)[places] == wanted
    found[hit] = values[places[hit]]
    return found


class _Concepts:
    """A batch's matches, looked up for all its mentions at once. Spans are (n, 2) words.

    Matches are found by their characters, which stay put if a pipe has merged tokens since.
    """

    def __init__(self, batch: Batch, matches: np.ndarray, preferences: np.ndarray) -> None:
        """`preferences` (mentions, gazetteers) are those of each mention's label."""
        self._batch, self._preferences = batch, preferences
        keys = matches[:, START_CHAR] << 32 | matches[:, END_CHAR]
        order = np.argsort(keys, kind="stable")
        self._keys, self._matches = keys[order], matches.take(order, axis=0)
        pairs = abbreviations(batch, required=False)
        self._short_keys, first = np.unique(self._key(pairs[:, :2]), return_index=True)
        self._long_forms = pairs[first, 2:]

    def _key(self, spans: np.ndarray) -> np.ndarray:
        characters = self._batch.joined_characters
        return characters[spans[:, 0], 0] << 32 | characters[spans[:, 1] - 1, 1]

    def _rows(self, spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The matches of each mention's span in the gazetteers for its label, and the mention."""
        keys = self._key(spans)
        rows, owners = covered(
            self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")
        )
        wanted = self._preferences[owners, self._matches[rows, GAZETTEER]] >= 0
        return self._matches[rows[wanted]], owners[wanted]

    def _matched(self, spans: np.ndarray) -> np.ndarray:
        return np.bincount(self._rows(spans)[1], minlength=len(spans)) > 0

    def _long_form(self, spans: np.ndarray) -> np.ndarray:
        """Each span's long form, or (0, 0) if it is no abbreviation."""
        return _lookup(self._short_keys, self._long_forms, self._key(spans))

    def ids(self, mentions: Mentions) -> np.ndarray:
        """(mentions,) the hash of each one's id, or 0."""
        batch, words = self._batch, mentions.words.copy()
        classified = _is_classifier(batch)[words[:, 1] - 1] & (words[:, 1] - words[:, 0] > 1)
        words[:, 1] -= classified & (self._long_form(words)[:, 1] == 0) & ~self._matched(words)
        long_forms = self._long_form(words)
        short = long_forms[:, 1] > 0
        spans = np.where(short[:, None], long_forms, words)
        inherited = _lookup(self._key(mentions.words), mentions.given, self._key(spans)) * short
        # If a long form is no term at all, an official symbol will do.
        length = batch.characters[words[:, 1] - 1, 1] - batch.characters[words[:, 0], 0]
        symbol = short & (length >= _SHORTEST_SYMBOL) & ~self._matched(spans)
        spans[symbol] = words[symbol]
        rows, owners = self._rows(spans)
        kept = ~symbol[owners] | (rows[:, KIND] == NAME)
        rows, owners = rows[kept], owners[kept]
        plural = _ends_in_s(batch)[spans[:, 1] - 1] & ~symbol
        concepts, concept = np.unique(rows[:, CONCEPT_ID].astype(np.uint64), return_inverse=True)
        names = [batch.strings[key] for key in concepts.tolist()]
        preference = self._preferences[owners, rows[:, GAZETTEER]]
        same_number = rows[:, PLURAL] == plural[owners]
        linked, best = choose(
            Candidates(owners, preference, rows[:, KIND], same_number, concept), names
        )
        ids = np.zeros(len(words), np.uint64)
        ids[linked] = concepts[best]
        return np.where(inherited != 0, inherited, ids)

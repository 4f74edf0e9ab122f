"""`nearner_abbreviations`: ties each use of a defined short form to its long form."""

from __future__ import annotations

import itertools

import numpy as np
from spacy.language import Language

from nearner.files.errors import NearnerError, import_extra
from nearner.pipes.base import Component
from nearner.text import short_forms
from nearner.text.abbreviations import BRACKETS, Abbreviation, find_first_matches
from nearner.text.aligned_abbreviations import find_aligned
from nearner.text.batch import Batch
from nearner.text.scispacy_abbreviations import find_with_scispacy
from nearner.text.span_groups import layer_id, span_group
from nearner.text.word_cache import WordCache, word_texts

_is_bracket = WordCache(lambda words: np.array([word in BRACKETS for word in words]))


class AbbreviationPipe(Component):
    """Sets `doc.spans["abbreviations"]`."""

    ROLE = "abbreviations"
    READ_BY = ("linker",)

    def __init__(self, nlp: Language, name: str, detector: str) -> None:
        super().__init__(nlp, name)
        if detector not in ("aligned", "nearner", "scispacy"):
            raise NearnerError(
                f"the detector must be aligned, nearner or scispacy, not '{detector}'"
            )
        self._find = find_aligned if detector == "aligned" else find_first_matches
        self._scispacy = None
        if detector == "scispacy":
            module = import_extra("scispacy.abbreviation", "scispacy")
            self._scispacy = module.AbbreviationDetector(nlp)

    def predict(self, batch: Batch) -> np.ndarray:
        """(n, 4) the start and end of each short form among the words, then its long form's."""
        found: list[list[Abbreviation]] = []
        arrays = map(batch.split, [word_texts(batch), _is_bracket(batch)])
        for doc, texts, is_bracket in zip(batch.docs, *arrays, strict=True):
            words = texts.tolist()
            if self._scispacy is not None:
                found.append(find_with_scispacy(self._scispacy, doc.vocab, words))
            else:
                found.append(self._find(words, is_bracket.nonzero()[0].tolist()))
        rows = np.array([*itertools.chain.from_iterable(found)], np.int64).reshape(-1, 4)
        return rows + np.repeat(batch.doc_starts[:-1], [*map(len, found)])[:, None]

    def annotate(self, batch: Batch) -> None:
        short_forms.register_long_form()
        words = self.predict(batch)
        table = np.empty(words.shape, np.int32)
        table[:, ::2] = batch.characters[words[:, ::2], 0]
        table[:, 1::2] = batch.characters[words[:, 1::2] - 1, 1]
        tokens = batch.tokens[words[:, 0]], batch.tokens[words[:, 1] - 1] + 1
        unlabelled = np.zeros((len(words), 2), int)
        spans = np.column_stack([*tokens, table[:, :2], unlabelled]).tolist()
        bounds = words[:, 0].searchsorted(batch.doc_starts).tolist()
        span_id = layer_id(batch.strings, short_forms.GROUP)
        by_doc = zip(batch.docs, batch.checksums, itertools.pairwise(bounds), strict=True)
        for doc, checksum, (start, end) in by_doc:
            group = span_group(doc, short_forms.GROUP, checksum, span_id, spans[start:end])
            doc.spans[short_forms.GROUP] = group
            short_forms.put_table(doc, table[start:end].tobytes())
        batch.annotations[short_forms.GROUP] = words

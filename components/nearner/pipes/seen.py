"""Which of some documents a pipeline has learnt from, since a score on those is too high."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.language import Language

from nearner.formats.near_copies import known_among
from nearner.formats.record import Record
from nearner.pipes.general import GeneralPipe
from nearner.pipes.sequence_tagger import SequenceTagger
from nearner.pipes.source import SourcePipe


def _fingerprints(nlp: Language) -> Iterator[np.ndarray]:
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, SequenceTagger | GeneralPipe):
            yield pipe.seen
        elif isinstance(pipe, SourcePipe) and pipe.inner is not None:
            yield from _fingerprints(pipe.inner)


def count_seen(nlp: Language, records: Sequence[Record]) -> int:
    """Only nearner's taggers remember, and those of release 0.1.0 do not."""
    known = np.concatenate([np.zeros(0, np.uint64), *_fingerprints(nlp)])
    return sum(known_among(records, known)) if len(known) else 0


def unknown_sources(nlp: Language) -> list[str]:
    """The components that hold a whole pipeline, of which it is not known what it learnt from."""
    return [
        name
        for name, pipe in nlp.pipeline
        if isinstance(pipe, SourcePipe) and pipe.inner is not None and not _remembers(pipe.inner)
    ]


def _remembers(nlp: Language) -> bool:
    names = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == "nearner_crf"]
    knows = all(len(getattr(nlp.get_pipe(name), "seen", ())) for name in names)
    return bool(names) and knows and not unknown_sources(nlp)

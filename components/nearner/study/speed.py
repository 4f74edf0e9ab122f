"""Tagging speed beside spaCy's `ner`, for the model cards and the manual."""

import gc
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from threadpoolctl import threadpool_limits

from nearner.formats.docbin import read_docbin, to_doc
from nearner.formats.reading import read_records
from nearner.pipes.grouping import Handover, in_groups

#: How many abstracts are tagged before the clock starts, and how many after.
WARM_UP, TIMED = 100, 1000


def abstracts(path: Path) -> list[str]:
    """The distinct records that are more than a title, in a fixed random order."""
    texts = list(dict.fromkeys(r.text for r in read_records(path) if len(r.text) > 400))
    random.Random(0).shuffle(texts)
    return texts


def spacy_ner(corpora: Sequence[Path]) -> Language:
    """Stock spaCy, briefly trained on the same labels: its speed does not grow with its skill."""
    nlp = spacy.blank("en")
    nlp.add_pipe("ner")
    records = [record for path in corpora for record in read_docbin(path)][:40]
    examples = [Example(nlp.make_doc(r.text), to_doc(r, nlp.vocab)) for r in records]
    optimizer = nlp.initialize(lambda: examples)
    for example in examples:
        nlp.update([example], sgd=optimizer)
    return nlp


def _warm_up(nlp: Language, texts: Sequence[str]) -> None:
    list(nlp.pipe(texts[:WARM_UP]))
    gc.collect()  # Loading leaves a full collection due, which is no cost of tagging.


def milliseconds(nlp: Language, texts: Sequence[str]) -> float:
    """CPU ms an abstract, from raw text to `doc.ents`, after the first `WARM_UP` of them."""
    with threadpool_limits(1):
        _warm_up(nlp, texts)
        start = time.process_time()
        for doc in nlp.pipe(texts[WARM_UP:]):
            doc.ents  # noqa: B018
        return 1000 * (time.process_time() - start) / len(texts[WARM_UP:])


def stage_milliseconds(nlp: Language, texts: Sequence[str]) -> dict[str, float]:
    """The same for the tokenizer and for each component."""
    seconds = dict.fromkeys(["tokenizer", *nlp.pipe_names], 0.0)
    stages: list[tuple[str, Any]] = nlp.pipeline
    with threadpool_limits(1):
        _warm_up(nlp, texts)
        start = time.process_time()
        for group in in_groups(map(nlp.make_doc, texts[WARM_UP:])):
            seconds["tokenizer"] += time.process_time() - start
            for name, pipe in stages:
                start = time.process_time()
                list(pipe.pipe(Handover(group)))
                seconds[name] += time.process_time() - start
            start = time.process_time()
    return {name: 1000 * total / len(texts[WARM_UP:]) for name, total in seconds.items()}

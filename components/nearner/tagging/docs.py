"""Tagging records into Docs that a Python program keeps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc

from nearner.formats.doc_spans import layer_mentions
from nearner.formats.docbin import PREDICTED_KEY, from_doc, ontologies_of, set_metadata
from nearner.formats.record import Record
from nearner.formats.writers.base import Writer, warn_of_losses
from nearner.formats.writers.safe import encodable
from nearner.tagging.tagger import CONFIDENCE_DIGITS, Tagging

#: Few, so that the first Doc comes soon.
_BATCH_DOCS = 100


def tag_docs(tagging: Tagging, records: Iterable[Record], jobs: int) -> Iterator[Doc]:
    """Each record as the pipeline leaves it, without the mentions that the options drop."""
    nlp, settings = tagging.nlp, tagging.settings
    # The tokenizer itself has no limit on a text's length; the readers have theirs.
    given = ((tagging.prepare(nlp.tokenizer(encodable(r.text)), r), r) for r in records)
    for doc, record in nlp.pipe(given, as_tuples=True, n_process=jobs, batch_size=_BATCH_DOCS):
        if settings.labels or settings.min_confidence:
            dropped = [s for s in doc.ents if not tagging.is_wanted(s.label_, s._.confidence)]
            doc.set_ents([], outside=dropped, default="unmodified")
            for token in (token for span in dropped for token in span):
                token.ent_kb_id = 0
        tagging.finish(doc)
        tagging.set_domain(record, doc)
        doc._.domain = None
        doc.user_data.pop(PREDICTED_KEY, None)
        set_metadata(doc, record)
        yield doc


def write_docs(tagging: Tagging, docs: Iterable[Doc], writer: Writer, path: Path) -> None:
    """Save tagged Docs as the command would save their records."""
    layers = tagging.settings.all_layers
    records = (
        replace(
            from_doc(doc),
            mentions=tagging.mentions_of(doc),
            layers={name: layer_mentions(doc, name, CONFIDENCE_DIGITS) for name in layers},
            unannotated=(),
            ontologies=ontologies_of(doc),
        )
        for doc in docs
    )
    losses: Counter[str] = Counter()
    writer.save(writer.pieces(map(tagging.completed, records), losses), path, tagging.expected)
    warn_of_losses(losses)

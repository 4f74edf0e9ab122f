"""`nearner_consistency`: makes a document's predicted mentions agree with each other."""

from __future__ import annotations

from spacy.language import Language

from nearner.adapt import consistency
from nearner.adapt.repeats import with_repeats_agreeing
from nearner.features.context import abbreviations
from nearner.features.documents import Words
from nearner.pipes.base import Component, Domains
from nearner.pipes.entities import Entities
from nearner.text.batch import Batch


class ConsistencyPipe(Component):
    ROLE = "consistency"
    READ_BY = ("linker",)

    def __init__(self, nlp: Language, name: str, domains: Domains) -> None:
        super().__init__(nlp, name)
        self.domains = domains

    def annotate(self, batch: Batch) -> None:
        short_forms, entities = abbreviations(batch), Entities(batch)
        predicted = entities.predicted()
        fixed = entities.taken() & (predicted.owners(len(batch))[:-1] < 0)
        spans = consistency.with_whole_brackets(batch, predicted, fixed)
        spans = consistency.without_stray_acronyms(batch, spans)
        if len(spans.starts):
            spans = with_repeats_agreeing(Words.of_batch(batch), spans, fixed)
            spans = consistency.with_short_forms(spans, short_forms, fixed)
        entities.replace(predicted, spans)

"""Running a spaCy pipeline over records, in memory that does not grow with the stream."""

from __future__ import annotations

import functools
from contextlib import ExitStack
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from nearner.collector import collector_paused
from nearner.files.errors import NearnerError
from nearner.formats.doc_spans import group_name, layer_mentions, span_mentions
from nearner.formats.docbin import end_title, ontologies_of
from nearner.formats.mentions import shifted
from nearner.formats.record import CONCEPTS, PHENOTYPES, Mention, Record
from nearner.formats.writers import WRITERS
from nearner.formats.writers.base import Expected
from nearner.formats.writers.safe import encodable
from nearner.pipes.loading import (
    NO_DOMAIN,
    check_domain,
    describe,
    entity_labels,
    known_domains,
    load_pipeline,
)
from nearner.pipes.preferred_ids import known_prefixes, prefer_ids
from nearner.pipes.terms import with_terms
from nearner.tagging.options import TagOptions
from nearner.tagging.parts import parts_of
from nearner.tagging.phenotypes import Hierarchy
from nearner.text.concepts import NAME
from nearner.text.flags import FLAGS

#: A memory zone ends once it holds this many strings. Ending one drops the common words too,
#: which are dear to make again, so a zone lasts for many batches.
ZONE_STRINGS = 100_000
CONFIDENCE_DIGITS = 4

_NEEDS = {CONCEPTS: "gazetteers", PHENOTYPES: "the component nearner_phenotypes"}


def _flags_set_by(nlp: Language) -> tuple[str, ...]:
    assigned = {what for name in nlp.pipe_names for what in nlp.get_pipe_meta(name).assigns}
    return tuple(flag for flag in FLAGS if f"span._.{flag}" in assigned)


class Tagging:
    """A pipeline, and options that have been checked against it."""

    def __init__(self, nlp: Language, settings: TagOptions) -> None:
        #: Where the pipeline was loaded from, and the component for the options' terms.
        self.folder, self.terms = nlp.path, None
        if settings.terms:
            nlp, self.terms = with_terms(nlp, settings.term_sources())
        self.nlp, self.settings = nlp, settings
        self._prefixes = known_prefixes(nlp, settings.ids, describe(settings.model))
        writer = WRITERS.get(settings.output_format)
        self._holds_names = writer is None or writer.holds_attribute(NAME, "name")
        self._domains = known_domains(nlp)
        known = set(entity_labels(nlp))
        self._check(known)
        self._ontologies = self._try_layers()
        self._hierarchy = Hierarchy(nlp) if PHENOTYPES in settings.all_layers else None
        labels = tuple(sorted(settings.labels or known))
        #: What the output may hold, as far as the pipeline declares it.
        self.expected = Expected(labels, _flags_set_by(nlp), settings.all_layers)

    def _check(self, known_labels: set[str]) -> None:
        settings, name = self.settings, describe(self.settings.model)
        if known_labels and (unknown := set(settings.labels) - known_labels):
            known = ", ".join(sorted(known_labels))
            raise NearnerError(f"unknown label {min(unknown)!r}; {name} has {known}")
        check_domain(self.nlp, settings.domain, name)

    def _try_layers(self) -> dict[str, str]:
        """Refuse layers that the pipeline does not set. Give the ontologies of the phenotypes."""
        if not (layers := self.settings.all_layers):
            return {}
        doc, name = self.nlp("A trial."), describe(self.settings.model)
        for layer in (layer for layer in layers if group_name(layer) not in doc.spans):
            if layer not in _NEEDS:
                raise NearnerError(f"no component of {name} sets doc.spans[{layer!r}]")
            format = self.settings.output_format
            is_implied = format in WRITERS and layer in WRITERS[format].needs_layers
            option = f"--to {format}" if is_implied else f"--{layer}"
            cause = f"needs a pipeline with {_NEEDS[layer]}, such as en_nearner_md"
            raise NearnerError(f"{option} {cause}; {name} has none")
        return ontologies_of(doc) if PHENOTYPES in layers else {}

    def prepare(self, doc: Doc, record: Record, start: int = 0) -> Doc:
        """Tell the pipeline the domain in the options, or else the record's, if it knows that.

        The Doc holds the record's text from `start`.
        """
        domain = self.settings.domain or record.domain
        doc._.domain = domain if domain in self._domains else None
        return doc if start else end_title(doc, record.title_end)

    def finish(self, doc: Doc) -> None:
        """Give a tagged Doc the ids that the options prefer."""
        if self._prefixes:
            prefer_ids(doc.ents, self._prefixes)

    def mentions_of(self, doc: Doc) -> list[Mention]:
        """A format that has no place for names loses nothing, as the ids stand for them."""
        return span_mentions(doc.ents, digits=CONFIDENCE_DIGITS, names=self._holds_names)

    def is_wanted(self, label: str, confidence: float | None) -> bool:
        labels = self.settings.labels
        return (not labels or label in labels) and (
            confidence is None
            or round(confidence, CONFIDENCE_DIGITS) >= self.settings.min_confidence
        )

    def set_domain(self, record: Record, doc: Doc) -> None:
        """The options' domain, else the record's own. What the pipeline chose is kept apart."""
        if self.settings.domain not in (None, NO_DOMAIN):
            record.domain = self.settings.domain
        is_chosen = self._domains and not record.domain and doc._.domain != NO_DOMAIN
        record.predicted_domain = doc._.domain if is_chosen else None

    def tag(self, records: list[Record]) -> list[Record]:
        """Copies of the records, with the pipeline's mentions in place of any that they had."""
        layers = self.settings.all_layers
        tagged = [
            replace(
                record,
                mentions=[],
                layers={layer: [] for layer in layers},
                annotated=None,
                unannotated=(),
                ontologies=self._ontologies,
            )
            for record in records
        ]
        parts = [
            (record, start, text)
            for record in tagged
            for start, text in parts_of(record.text, self.nlp.max_length)
        ]
        docs = (
            self.prepare(self.nlp.make_doc(encodable(text)), r, start) for r, start, text in parts
        )
        with collector_paused():
            for (record, start, _), doc in zip(parts, self.nlp.pipe(docs), strict=True):
                self._collect(doc, record, start)
        return list(map(self.completed, tagged))

    def completed(self, record: Record) -> Record:
        """Add what only a whole document shows, though it may have been tagged in parts."""
        if self._hierarchy:
            record.layers[PHENOTYPES] = self._hierarchy.with_narrower(record.layers[PHENOTYPES])
        return record

    def _collect(self, doc: Doc, record: Record, start: int) -> None:
        self.finish(doc)
        mentions = self.mentions_of(doc)
        if self.settings.labels or self.settings.min_confidence:
            mentions = [m for m in mentions if self.is_wanted(m.label, m.confidence)]
        record.mentions += shifted(mentions, start) if start else mentions
        for name, layer in record.layers.items():
            found = layer_mentions(doc, name, CONFIDENCE_DIGITS)
            layer += shifted(found, start) if start else found
        if not start:
            self.set_domain(record, doc)


class RecordTagger(Tagging):
    """Owns its pipeline, whose memory zone stays open between calls."""

    def __init__(self, nlp: Language, settings: TagOptions) -> None:
        super().__init__(nlp, settings)
        self._zone = ExitStack()
        self._start_zone()

    def _start_zone(self) -> None:
        self._zone.close()
        self._zone_end = len(self.nlp.vocab.strings) + ZONE_STRINGS
        self._zone.enter_context(self.nlp.memory_zone())

    def tag(self, records: list[Record]) -> list[Record]:
        if len(self.nlp.vocab.strings) > self._zone_end:
            self._start_zone()
        return super().tag(records)


@functools.lru_cache(maxsize=1)
def tagger_for(settings: TagOptions) -> RecordTagger:
    """This process's tagger, which is loaded once a run."""
    with collector_paused():
        return RecordTagger(load_pipeline(settings.model), settings)

"""Running a spaCy pipeline over records, in memory that does not grow with the stream."""

from __future__ import annotations

import functools
import re
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from nearner.collector import collector_paused
from nearner.files.errors import NearnerError
from nearner.formats.doc_spans import group_name, layer_mentions, span_mentions
from nearner.formats.docbin import end_title
from nearner.formats.mentions import shifted
from nearner.formats.record import CONCEPTS, Mention, Record
from nearner.formats.writers import WRITERS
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
from nearner.text.concepts import NAME

#: A memory zone ends once it holds this many strings. Ending one drops the common words too,
#: which are dear to make again, so a zone lasts for many batches.
ZONE_STRINGS = 100_000
CONFIDENCE_DIGITS = 4

# A text too long for the pipeline is cut after the first of these that is at hand.
_BREAKS = [re.compile(r".*\n", re.DOTALL), re.compile(r".*[.?!]\s"), re.compile(r".*\s")]


@dataclass(frozen=True)
class TagOptions:
    """All that decides the output for a given input file."""

    model: str
    #: Empty until it is taken from the output's name.
    output_format: str = ""
    input_format: str | None = None
    encoding: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    domain: str | None = None
    labels: tuple[str, ...] = ()
    min_confidence: float = 0.0
    concepts: bool = False
    #: The span groups to carry into the output as layers, besides that of `concepts`.
    layers: tuple[str, ...] = ()
    #: The vocabularies to prefer for ids, in order.
    ids: tuple[str, ...] = ()
    #: Each label of `--terms`, with a file of its terms.
    terms: tuple[tuple[str, str], ...] = ()
    #: Tells runs apart, so that a long-lived worker never reuses a pipeline since retrained.
    run: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def all_layers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([CONCEPTS] * self.concepts + list(self.layers)))

    @property
    def term_files(self) -> list[Path]:
        return [Path(file).expanduser() for _, file in self.terms]

    def term_sources(self) -> dict[str, Any]:
        """A gazetteer's source for each label."""
        encoding = {"encoding": self.encoding} if self.encoding else {}
        return {
            label: {"path": [file for its, file in self.terms if its == label], **encoding}
            for label, _ in self.terms
        }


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
        #: The labels that the output may hold, as far as the pipeline declares them.
        self.labels = sorted(settings.labels or known)

    def _check(self, known_labels: set[str]) -> None:
        settings, name = self.settings, describe(self.settings.model)
        if known_labels and (unknown := set(settings.labels) - known_labels):
            known = ", ".join(sorted(known_labels))
            raise NearnerError(f"unknown label {min(unknown)!r}; {name} has {known}")
        check_domain(self.nlp, settings.domain, name)
        groups = set(self.nlp("A trial.").spans) if settings.all_layers else set()
        for layer in settings.all_layers:
            if layer == CONCEPTS and group_name(layer) not in groups:
                raise NearnerError(
                    f"--concepts needs a pipeline with gazetteers, such as en_nearner_md; "
                    f"{name} has none"
                )
            if group_name(layer) not in groups:
                raise NearnerError(f"no component of {name} sets doc.spans[{layer!r}]")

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
            )
            for record in records
        ]
        parts = [
            (record, start, text)
            for record in tagged
            for start, text in _parts(record.text, self.nlp.max_length)
        ]
        docs = (
            self.prepare(self.nlp.make_doc(encodable(text)), r, start) for r, start, text in parts
        )
        with collector_paused():
            for (record, start, _), doc in zip(parts, self.nlp.pipe(docs), strict=True):
                self._collect(doc, record, start)
        return tagged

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
    return RecordTagger(load_pipeline(settings.model), settings)


def _parts(text: str, longest: int) -> Iterator[tuple[int, str]]:
    """The text in parts that the pipeline accepts, each with its offset."""
    start = 0
    while start < len(text):
        end = start + longest
        if end < len(text):
            matches = (pattern.match(text, start + longest // 2, end) for pattern in _BREAKS)
            end = next((match.end() for match in matches if match), end)
        yield start, text[start:end]
        start = end

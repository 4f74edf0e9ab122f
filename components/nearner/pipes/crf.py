"""`nearner_crf`: the entity tagger."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from nearner.adapt.profile import Profile
from nearner.adapt.strategies import STRATEGIES, make_strategy, strategy_name, usual_spelling
from nearner.adapt.strategy import StrategySettings
from nearner.adapt.tagger import Tagger
from nearner.files import stored
from nearner.files.errors import NearnerError, NearnerWarning
from nearner.formats.annotated import by_domain, state_annotated
from nearner.formats.docbin import from_doc
from nearner.formats.near_copies import fingerprints
from nearner.formats.record import Record
from nearner.pipes.base import Domains, Examples
from nearner.pipes.entities import Entities
from nearner.pipes.loading import assumed_domain
from nearner.pipes.producers import Producers, lacking
from nearner.pipes.sequence_tagger import SequenceTagger
from nearner.pipes.upstream import records_of
from nearner.scoring.exact import count, entity_scores
from nearner.text.batch import Batch
from nearner.text.history import note_run

_HOW_TO_TRAIN = (
    "learns from a whole corpus at once, so `update` cannot teach it. To train it, use "
    "`nearner train`, nearner.train or nlp.initialize; with `spacy train`, give its factory in "
    "place of `source`. To keep it as it is, put it in `frozen_components` or `exclude`"
)


def _fingerprint(record: Record) -> int:
    return hash((record.text, *((m.start, m.end, m.label) for m in record.mentions)))


class CRFPipe(SequenceTagger):
    ROLE = "entities"
    READ_BY = ("linker",)
    KIND = "entity tagger"
    LEARNT = Tagger

    def __init__(
        self,
        nlp: Language,
        name: str,
        features: Sequence[str],
        inputs: Mapping[str, str],
        strategy: str,
        settings: StrategySettings,
        domains: Domains,
    ) -> None:
        super().__init__(nlp, name, features, inputs, settings.training)
        self.strategy, self.settings, self.domains = usual_spelling(strategy), settings, domains
        #: Of the text that it learnt from. A tagger of release 0.1.0 has none.
        self.profile: Profile | None = None
        #: The examples that `initialize` has learnt.
        self._learnt_from: set[int] = set()

    @property
    def labels(self) -> tuple[str, ...]:
        return () if self.learnt is None else self.learnt.labels

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        sources: list[str] | None = None,
    ) -> None:
        """Train. Documents whose domain is in `sources` are the source, and the rest the target.

        If it names none and the strategy has no use for a target, all are sources.
        """
        self.join(nlp)
        nlp = self.nlp
        if nlp.config["training"]["max_epochs"] == -1:
            raise NearnerError("with max_epochs = -1, spaCy shows only 100 documents; set it to 1")
        records, named = records_of(get_examples), set(sources or [])
        self._learnt_from = set(map(_fingerprint, records))
        if not STRATEGIES[strategy_name(self.strategy)].uses_target and not named:
            self.fit(nlp, [], records)
            return
        if missing := named - {record.domain for record in records}:
            raise NearnerError(f"no training document has the source domain '{min(missing)}'")
        target = [record for record in records if record.domain not in named]
        state_annotated(by_domain(target))
        self.fit(nlp, target, [record for record in records if record.domain in named])

    def update(
        self, examples: Iterable[Example], *, losses: dict[str, float] | None = None, **_: Any
    ) -> dict[str, float]:
        """`spacy train` calls this with the examples that `initialize` has learnt already."""
        annotated = [e.reference for e in examples if e.reference.has_annotation("ENT_IOB")]
        if annotated and not self._learnt_from:
            raise NearnerError(f"'{self.name}' {_HOW_TO_TRAIN}")
        if not self._learnt_from.issuperset(_fingerprint(from_doc(doc)) for doc in annotated):
            warnings.warn(f"'{self.name}' {_HOW_TO_TRAIN}", NearnerWarning, stacklevel=1)
        return {} if losses is None else losses

    def fit(
        self,
        nlp: Language,
        target: Sequence[Record],
        sources: Sequence[Record],
        unlabelled: Sequence[Record] = (),
    ) -> str:
        """Returns what the strategy chose and what the unlabelled text changed, in words."""
        self.name_inputs(nlp)
        kind = STRATEGIES[strategy_name(self.strategy)]
        if kind.needs_general and "general" not in self.inputs:
            raise lacking(self.name, "general", None)
        strategy = make_strategy(
            self.strategy,
            self.featurise(nlp, sources),
            self.settings,
            self.featurise(nlp, unlabelled),
        )
        documents = self.featurise(nlp, target)
        self.learnt, explanation = strategy.fit_adapted(documents)
        self.profile = strategy.profile(documents)
        used = [
            *(target if kind.uses_target else ()),
            *(() if self.strategy == "in-domain" else sources),
        ]
        self.seen = fingerprints(used)
        return explanation

    def take_over(self, other: CRFPipe) -> None:
        """Share what it has learnt."""
        self.learnt, self.seen, self.profile = other.learnt, other.seen, other.profile

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        meta, arrays = super().to_parts()
        if self.profile is not None:
            meta["profile"], parts = self.profile.to_parts()
            arrays.update(stored.prefixed("profile", parts))
        return meta, arrays

    def from_parts(self, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        super().from_parts(meta, arrays)
        saved, parts = meta.get("profile"), stored.within(arrays, "profile")
        self.profile = Profile.from_parts(saved, parts) if saved else None

    def decode_with(self, settings: Mapping[str, Any]) -> None:
        self.learnt = replace(self.learnt, model=replace(self.learnt.model, **settings))

    def note_run(self, docs: Sequence[Doc]) -> None:
        super().note_run(docs)
        if any(self.domains) or self.require_learnt().domains:
            note_run(docs, "by_domain", self.name)

    def annotate(self, batch: Batch) -> None:
        tagger: Tagger = self.require_learnt()
        Producers(self.nlp, self.name, self.inputs).check_prepared(batch.docs)
        entities = Entities(batch)
        spans = tagger.predict(batch, self.features, entities.taken())
        entities.add(spans._replace(labels=entities.label_hashes(tagger.labels)[spans.labels]))

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """By characters, so that gold mentions which our tokens cannot express count as misses."""
        records = ((from_doc(e.reference), from_doc(e.predicted)) for e in examples)
        pairs = [(gold.mentions, gold.scorable(found.mentions)) for gold, found in records]
        if not any(gold or found for gold, found in pairs):
            return dict.fromkeys(["ents_p", "ents_r", "ents_f", "ents_per_type"])
        labels = sorted({mention.label for gold, found in pairs for mention in [*gold, *found]})
        return entity_scores(count((g for g, _ in pairs), (p for _, p in pairs), labels), labels)


def default_taggers(nlp: Language) -> list[CRFPipe]:
    """The trained entity taggers that run on a text that names no domain."""
    pipes = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, CRFPipe) and pipe.learnt]
    return [pipe for pipe in pipes if pipe.domains.include(assumed_domain(nlp))]

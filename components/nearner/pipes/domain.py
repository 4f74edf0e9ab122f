"""`nearner_domain`: sets `doc._.domain` unless the caller has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from nearner.adapt.domains import DomainModel, vocabularies
from nearner.formats.docbin import DOMAIN_KEY, PREDICTED_KEY
from nearner.formats.record import Record
from nearner.pipes.base import Examples
from nearner.pipes.grouping import in_groups
from nearner.pipes.trained import TrainedComponent
from nearner.pipes.upstream import records_of
from nearner.text.batch import Batch
from nearner.text.batch_cache import batch_of


class DomainPipe(TrainedComponent):
    """A text of none of the known domains keeps None."""

    ROLE = "domain"
    READ_BY = ("by_domain",)
    KIND = "domain model"
    LEARNT = DomainModel

    @property
    def labels(self) -> tuple[str, ...]:
        return () if self.learnt is None else self.learnt.names

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        sources: list[str] | None = None,
    ) -> None:
        self.join(nlp)
        self.fit(self.nlp, records_of(get_examples), sources or [])

    def fit(self, nlp: Language, records: Sequence[Record], sources: Sequence[str]) -> None:
        """If just one domain is not among `sources`, it is the target, and will be assumed."""
        named = [record for record in records if record.domain]
        domains = [str(record.domain) for record in named]
        docs = (nlp.tokenizer(record.text) for record in named)
        words = [found for group in in_groups(docs) for found in vocabularies(Batch(group))]
        targets = set(domains) - set(sources)
        assumed = targets.pop() if len(targets) == 1 else None
        self.learnt = DomainModel.fit(list(zip(domains, words, strict=True)), assumed)

    def run(self, docs: Sequence[Doc]) -> None:
        model: DomainModel = self.require_learnt()
        words = None if model.assumed else vocabularies(batch_of(docs))
        for number, doc in enumerate(docs):
            data: dict[Any, Any] = doc.user_data
            if data.get(DOMAIN_KEY) is None:
                data[DOMAIN_KEY] = model.predict(words[number]) if words else model.assumed
                data[PREDICTED_KEY] = data[DOMAIN_KEY]

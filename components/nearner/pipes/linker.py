"""`nearner_linker`: each mention's concept, from a knowledge base or from gazetteer matches."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.attrs import ENT_IOB, ENT_KB_ID, ENT_TYPE
from spacy.language import Language
from spacy.tokens import Doc

from nearner.crf.keys import KeyTable
from nearner.features.family import covered
from nearner.files import atomic
from nearner.files.errors import InputError
from nearner.formats.record import Record
from nearner.knowledge.base import Concepts, KnowledgeBase
from nearner.linking import saving
from nearner.linking.candidates import CandidateFinder
from nearner.linking.learning import Example, Learner
from nearner.linking.linker import Linker, concepts_of
from nearner.linking.network import Network
from nearner.linking.queries import Passage, Query
from nearner.linking.ranker import LearntRanker, Ranker
from nearner.linking.rewording import GENE, TAXON
from nearner.linking.usage import Annotated, Usage
from nearner.pipes.abbreviations import AbbreviationPipe
from nearner.pipes.base import Component, Examples
from nearner.pipes.gazetteer_ids import GazetteerIds, Mentions
from nearner.pipes.general import general_spans
from nearner.pipes.grouping import in_groups
from nearner.pipes.loading import entity_labels
from nearner.pipes.passages import examples_of, passages_of
from nearner.pipes.producers import check_inputs
from nearner.pipes.upstream import records_of
from nearner.text.batch import Batch
from nearner.text.batch_cache import batch_of
from nearner.text.concepts import PART_IDS, Concept, concept_key
from nearner.text.history import note_run
from nearner.text.short_forms import saved_table
from nearner.text.span_values import value_key

_KNOWLEDGE_FILE, _MODEL_FILE = "knowledge.bin", "model.bin"
_ENTITY: list[Any] = [ENT_IOB, ENT_TYPE, ENT_KB_ID]


class LinkerPipe(Component):
    """Sets the `kb_id` and the `_.concept` of `doc.ents`. An id that is there already stays."""

    ROLE = "linker"

    def __init__(
        self,
        nlp: Language,
        name: str,
        gazetteers: Mapping[str, Sequence[str]] | None,
        inputs: Mapping[str, str],
        label_map: Mapping[str, str],
        knowledge_base: Concepts,
        candidates: CandidateFinder,
        ranker: Ranker,
    ) -> None:
        super().__init__(nlp, name)
        self.gazetteers, self.inputs = gazetteers, check_inputs(inputs, ["gazetteer"])
        self.knowledge_base, self.candidates, self.ranker = knowledge_base, candidates, ranker
        self.label_map = dict(label_map)
        self._use({}, {})

    def _use(self, usages: Mapping[str, Usage], networks: Mapping[str, Network]) -> None:
        self.usages, self.networks, ranker = usages, networks, self.ranker
        if isinstance(ranker, LearntRanker):
            ranker = replace(ranker, networks=networks)
        self.linker = Linker(Annotated(self.knowledge_base, usages), self.candidates, ranker)
        if resources := getattr(self.knowledge_base, "resources", None):
            self.nlp.meta["resources"] = resources

    def take_over(self, other: LinkerPipe) -> None:
        """Share its knowledge base, and what it has learnt."""
        self.knowledge_base = other.knowledge_base
        self._use(other.usages, other.networks)

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        sources: dict[str, Any] | None = None,
        learn: bool = False,
    ) -> None:
        """Add `sources` to the knowledge base. Then, with `learn`, learn from the examples' ids."""
        self.join(nlp)
        if sources:
            self.knowledge_base.add(sources)  # type: ignore[attr-defined]
        self._use(self.usages, self.networks)
        if learn:
            self.fit(records_of(get_examples))

    def examples(self, records: Sequence[Record]) -> list[Example]:
        """Read with the pipeline's spelling, sentences and abbreviations."""
        docs: Any = map(self.nlp.tokenizer, (record.text for record in records))
        for _, pipe in self.nlp.components:
            if getattr(pipe, "ROLE", None) in ("spelling", "sentences", "abbreviations"):
                docs = pipe.pipe(docs)  # type: ignore[attr-defined]
        examples: list[Example] = []
        for group in in_groups(docs):
            examples += examples_of(batch_of(group), records[len(examples) :][: len(group)])
        return examples

    def fit(self, records: Sequence[Record], weights: Sequence[float] | None = None) -> None:
        """Learn anew for each label to which the records give ids."""
        examples = self.examples(records)
        if weights:
            examples = [one._replace(weight=w) for one, w in zip(examples, weights, strict=True)]
        learner = Learner(self.knowledge_base, self.candidates)
        learner.usages, learner.networks = dict(self.usages), dict(self.networks)
        learner.fit(examples)
        self._use(learner.usages, learner.networks)

    def run(self, docs: Sequence[Doc]) -> None:
        known = self.knowledge_base.labels
        by_gazetteers = GazetteerIds(self, self.gazetteers, known, self.label_map)
        if unmarked := [doc for doc in docs if saved_table(doc) is None]:
            self._find_short_forms(unmarked)
        batch = batch_of(docs, is_changed=bool(unmarked))
        needed = not known or by_gazetteers.is_needed(_labels_in(batch))
        if matched := by_gazetteers.with_matches(docs) if needed else ():
            by_gazetteers.annotate(batch_of(matched))
        if known:
            self._link(batch_of(docs))
        note_run(docs if known else matched, self.ROLE, self.name)

    def note_run(self, docs: Sequence[Doc]) -> None:
        """`run` notes it, on just the Docs that had something to be linked to."""

    def _find_short_forms(self, docs: Sequence[Doc]) -> None:
        """Without them, a short form would get the id of whatever else it spells."""
        for _, pipe in self.nlp.pipeline:
            if isinstance(pipe, AbbreviationPipe):
                pipe.run(docs)

    def _described(self, given: str, label: str) -> Concept:
        """The concept of an id that a mention came with, under that id."""
        known = self.linker.known
        concept = known.concept(given, label) if label in known.labels else None
        return concept.under(given) if concept else Concept(given)

    def _unmarked_species(
        self, batch: Batch, mentions: Mentions, labels: list[str]
    ) -> list[Passage]:
        """A gene's id depends on the species, which the general tagger finds if no other does."""
        marked = (self.label_map.get(label, label) for label in entity_labels(self.nlp))
        if GENE not in labels or TAXON in marked:
            return []
        spans = general_spans(self.nlp, batch, TAXON)
        spans = spans[~np.isin(spans[:, 0], covered(*mentions.words.T)[0])]
        return passages_of(batch, spans, [TAXON] * len(spans)) if len(spans) else []

    def predict(self, batch: Batch, mentions: Mentions, labels: list[str]) -> list[list[Concept]]:
        """For each mention its concept, if it has one; for a coordination, those of its parts."""
        documents, asked = [], list[Query]()
        barred = [n for n, label in enumerate(labels) if label in (self.gazetteers or ())]
        labels = [*map(self.label_map.get, labels, labels)]
        species = self._unmarked_species(batch, mentions, labels)
        for number, passage in enumerate(passages_of(batch, mentions.words, labels)):
            read = [*passage.mentions, *species[number].mentions] if species else passage.mentions
            document, own = self.linker.read(passage._replace(mentions=read))
            documents.append(document)
            asked += own[: len(passage.mentions)]
        given = {}
        for number in np.flatnonzero(mentions.given).tolist():
            concept = self._described(batch.strings[int(mentions.given[number])], labels[number])
            given[number] = asked[number].answer = concept
        self.linker.answer(documents)
        of_query = {query: concepts_of(query) for query in set(asked)}
        found = [*map(of_query.__getitem__, asked)]
        for number in barred:
            found[number] = []
        for number, concept in given.items():
            found[number] = [concept]
        return found

    def _link(self, batch: Batch) -> None:
        marks = batch.token_attributes(_ENTITY)
        mentions = Mentions.of(batch, marks)
        if not len(mentions.labels):
            return
        names = {key: batch.strings[key] for key in set(mentions.labels.tolist())}
        labels = [names[key] for key in mentions.labels.tolist()]
        found = self.predict(batch, mentions, labels)
        first_ids = [concepts[0].id if concepts else "" for concepts in found]
        hashes = {one: batch.strings.add(one) for one in set(first_ids)}
        ids = np.fromiter(map(hashes.__getitem__, first_ids), np.uint64)
        tokens, owners = covered(*mentions.tokens.T)
        marks[tokens, 2] = ids[owners]
        batch.set_token_attributes([ENT_KB_ID], marks[:, 2:])
        _save_concepts(batch, mentions.words, labels, found)

    def _saved_knowledge(self) -> bytes:
        """A knowledge base of another package looks after its own data."""
        ours = isinstance(self.knowledge_base, KnowledgeBase)
        return self.knowledge_base.to_bytes() if ours else b""  # type: ignore[attr-defined]

    def dump(self) -> bytes:
        parts = [self._saved_knowledge(), saving.pack(self.usages, self.networks)]
        return srsly.msgpack_dumps(parts)

    def restore(self, data: bytes, origin: str) -> None:
        try:
            knowledge, model = srsly.msgpack_loads(data)
        except (ValueError, TypeError) as error:
            raise InputError(origin, None, "damaged, or not a nearner linker") from error
        if isinstance(self.knowledge_base, KnowledgeBase):
            self.knowledge_base.from_bytes(knowledge, origin)
        self._use(*saving.unpack(model, origin))

    def to_disk(self, path: str | Path, *, exclude: Collection[str] = ()) -> None:
        if "model" not in exclude:
            atomic.write_bytes(Path(path, _KNOWLEDGE_FILE), self._saved_knowledge())
            atomic.write_bytes(Path(path, _MODEL_FILE), saving.pack(self.usages, self.networks))

    def from_disk(self, path: str | Path, *, exclude: Collection[str] = ()) -> LinkerPipe:
        knowledge, model = Path(path, _KNOWLEDGE_FILE), Path(path, _MODEL_FILE)
        # A linker of release 0.1.0 has no folder.
        if "model" in exclude or not (Path(path).exists() or "resources" in self.nlp.meta):
            return self
        for file in (knowledge, model):
            if not file.is_file():
                raise InputError(file, None, "missing from the pipeline; copy or train it again")
        if isinstance(self.knowledge_base, KnowledgeBase):
            self.knowledge_base.from_file(knowledge)
        self._use(*saving.unpack(model.read_bytes(), str(model)))
        return self


def _labels_in(batch: Batch) -> list[str]:
    (distinct := KeyTable()).add(batch.token_attributes([ENT_TYPE]).ravel())
    return [batch.strings[key] for key in distinct.keys.tolist() if key]


def _save_concepts(
    batch: Batch, words: np.ndarray, labels: Sequence[str], found: Sequence[Sequence[Concept]]
) -> None:
    data: list[dict[Any, Any]] = [doc.user_data for doc in batch.docs]
    docs = batch.doc_of[words[:, 0]].tolist()
    starts, ends = batch.characters[words[:, 0], 0], batch.characters[words[:, 1] - 1, 1]
    rows = zip(docs, starts.tolist(), ends.tolist(), labels, found, strict=True)
    for doc, start, end, label, concepts in rows:
        for concept in concepts:
            key = concept_key(concept.id, start, end)
            if given := data[doc].get(key):  # A name that came with the id stays.
                data[doc][key] = given[0], given[1] or concept.xrefs
            elif concept.name is not None:
                data[doc][key] = concept.name, concept.xrefs
        if len(concepts) > 1:
            attributes = data[doc].setdefault(value_key("attributes", start, end, label), {})
            attributes[PART_IDS] = [concept.id for concept in concepts]

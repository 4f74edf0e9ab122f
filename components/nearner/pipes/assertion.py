"""`nearner_assertion`: flags the mentions that are negated, uncertain, or a relative's."""

from __future__ import annotations

from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, SENT_START
from spacy.tokens import Span

from nearner.assertion.flagging import Origin
from nearner.assertion.passage import Passage
from nearner.assertion.reading import Reading
from nearner.formats.record import PHENOTYPES
from nearner.pipes.base import Component
from nearner.pipes.entities import entity_tokens
from nearner.text.batch import Batch
from nearner.text.flags import NEGATED, get_flag
from nearner.text.span_values import LAYER_PREFIX, Key, get_confidence, key_of, layer_of, value_key


class _Mentions:
    """A batch's entities and phenotypes in order. An entity gets a Span only if a cue is in it."""

    def __init__(self, batch: Batch, iob_codes: np.ndarray) -> None:
        self._batch = batch
        entities = entity_tokens(iob_codes)
        self._phenotypes: list[Span] = []
        bounds = []
        for doc, offset in zip(batch.docs, batch.token_starts.tolist(), strict=False):
            if PHENOTYPES in doc.spans:
                spans = [s for s in doc.spans[PHENOTYPES] if s.start < s.end <= len(doc)]
                self._phenotypes += spans
                bounds += [(offset + span.start, offset + span.end) for span in spans]
        tokens = np.concatenate([np.array(bounds, np.int64).reshape(-1, 2), entities])
        order = tokens[:, 0].argsort(kind="stable")
        #: (mentions, 2) the start and end of each among the batch's tokens.
        self.tokens = tokens[order]
        docs = batch.token_starts.searchsorted(self.tokens[:, 0], "right") - 1
        own_tokens = self.tokens - batch.token_starts[docs, None]
        self._rows = np.column_stack([order, docs, own_tokens])

    def origin(self, mention: int) -> Origin:
        number, doc_number, start, end = self._rows[mention].tolist()
        is_phenotype = number < len(self._phenotypes)
        if is_phenotype:
            span = self._phenotypes[number]
        else:
            doc = self._batch.docs[doc_number]
            token = doc[start]
            span = Span(
                doc, start, end, token.ent_type, kb_id=token.ent_kb_id, span_id=token.ent_id
            )
        if layer_of(span) == PHENOTYPES:
            return Origin.MATCHED_NEGATED if get_flag(NEGATED, span) else Origin.MATCHED
        if get_confidence(span) is not None:
            return Origin.TAGGED
        is_phenotype |= span.kb_id_.startswith(("HP:", "MP:"))
        return Origin.GIVEN_PHENOTYPE if is_phenotype else Origin.GIVEN

    def flag(self, mention: int, flag: str) -> None:
        number, doc_number, start, end = self._rows[mention].tolist()
        doc = self._batch.docs[doc_number]
        key: Key
        if number < len(self._phenotypes):
            key = key_of(self._phenotypes[number], "attributes")
        else:
            first, last = doc[start], doc[end - 1]
            is_layered = first.ent_id and first.ent_id_.startswith(LAYER_PREFIX)
            layer = first.ent_id_.removeprefix(LAYER_PREFIX) if is_layered else ""
            key = value_key("attributes", first.idx, last.idx + len(last), first.ent_type_, layer)
        data: dict[Any, Any] = doc.user_data
        # A new dict, since a record or a copy of the Doc may share the old one.
        data[key] = {**(data.get(key) or {}), flag: True}


class AssertionPipe(Component):
    """Sets flags on `doc.ents` and `doc.spans["phenotypes"]`, by rules. It clears none."""

    ROLE = "assertion"

    def annotate(self, batch: Batch) -> None:
        iob_codes, sentence_marks = batch.token_attributes([ENT_IOB, SENT_START]).T
        mentions = _Mentions(batch, iob_codes)
        if not len(mentions.tokens) or not len(batch):
            return
        passage = Passage(batch, np.flatnonzero(sentence_marks == 1))
        starts, ends = passage.words_at(mentions.tokens).T
        # All are found before any is set, since a phenotype's own flag tells how to read it.
        flags = dict.fromkeys(Reading(passage, starts, ends, mentions.origin).flags())
        for mention, flag in flags:
            if starts[mention] < ends[mention]:  # Not of white space alone.
                mentions.flag(mention, flag)

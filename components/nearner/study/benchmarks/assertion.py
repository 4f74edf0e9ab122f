"""Negation and speculation as users see them: is this mention flagged?"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from nearner.formats.record import PHENOTYPES, Record, Stretch
from nearner.pipes.loading import blank_pipeline
from nearner.scoring.exact import precision_recall_f1
from nearner.text.flags import FLAGS, NEGATED, UNCERTAIN, get_flag
from nearner.text.words import word_spans

_FLAG_OF_SCOPE = {"negation": NEGATED, "speculation": UNCERTAIN}

#: For each passage, the flags of each of its spans.
Answers = Sequence[Sequence[Collection[str]]]


class Passage(NamedTuple):
    text: str
    spans: list[Stretch]
    #: The right flags of each span.
    flags: list[set[str]]
    #: Whether the corpus says that the text is one sentence.
    is_sentence: bool


def scoped_mentions(nlp: Language, documents: Sequence[Sequence[Record]]) -> list[Passage]:
    """The entities that `nlp` finds in BioScope. One has a flag if it lies in such a scope."""
    passages = []
    texts = ("\n\n".join(sentence.text for sentence in document) for document in documents)
    for document, doc in zip(documents, nlp.pipe(texts), strict=True):
        entities, offset = [(span.start_char, span.end_char) for span in doc.ents], 0
        for sentence in document:
            moved = ((start - offset, end - offset) for start, end in entities)
            spans = [(start, end) for start, end in moved if 0 <= start < end <= len(sentence.text)]
            flags = [
                {_FLAG_OF_SCOPE[s.label] for s in sentence.mentions if s.start <= a and b <= s.end}
                for a, b in spans
            ]
            passages.append(Passage(sentence.text, spans, flags, True))
            offset += len(sentence.text) + 2
    return passages


def findings(records: Sequence[Record], last_word: bool = False) -> list[Passage]:
    """The findings of physical examinations, whose spans often take in their cue.

    ConText expects a cue outside the span. With `last_word`, each span is cut to its last word.
    """
    passages = []
    for record in records:
        spans = [(mention.start, mention.end) for mention in record.mentions]
        if last_word:
            words = [(a, b) for a, b in word_spans(record.text) if record.text[a].isalnum()]
            spans = [max(word for word in words if word[0] < end) for _, end in spans]
        flags = [{NEGATED} & set(mention.attributes) for mention in record.mentions]
        passages.append(Passage(record.text, spans, flags, False))
    return passages


def own_answers(passages: Sequence[Passage]) -> Answers:
    """What `nearner_assertion` says, in a pipeline that has nothing else."""
    nlp = blank_pipeline()
    nlp.add_pipe("nearner_assertion")
    docs = [nlp.make_doc(passage.text) for passage in passages]
    for doc, passage in zip(docs, passages, strict=True):
        if passage.is_sentence:
            for token in doc:
                token.is_sent_start = token.i == 0
        spans = (doc.char_span(*span, "FINDING", alignment_mode="expand") for span in passage.spans)
        doc.spans[PHENOTYPES] = [span for span in spans if span is not None]
    return [
        [{flag for flag in FLAGS if get_flag(flag, span)} for span in doc.spans[PHENOTYPES]]
        for doc in nlp.pipe(docs)
    ]


def score_flag(
    passages: Sequence[Passage], answers: Answers, flag: str, also: Collection[str] = ()
) -> dict[str, float]:
    """An answer in `also` counts as `flag`."""
    counts = []
    for passage, found in zip(passages, answers, strict=True):
        for right, given in zip(passage.flags, found, strict=True):
            wanted, flagged = flag in right, not {flag, *also}.isdisjoint(given)
            counts.append([wanted and flagged, flagged, wanted])
    return precision_recall_f1(np.array(counts, np.int64))

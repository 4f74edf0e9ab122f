"""A corpus run through the pipeline once, and what the paper's Tables 2 and 3 say of it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from nearner.features.documents import Document, documents_of, labels_of
from nearner.features.extract import family_blocks
from nearner.formats.record import Record
from nearner.pipes.assembly import crf_of
from nearner.pipes.upstream import has_general, upstream_batches
from nearner.scoring.information import gain_and_ratio
from nearner.study.comparison.results import CorpusFacts, FamilyGain, LabelFacts


class FeaturisedCorpus:
    def __init__(self, nlp: Language, records: Sequence[Record], families: Sequence[str]) -> None:
        self.records, self.families = records, families
        self.domains = list(dict.fromkeys(str(record.domain) for record in records))
        more = f" + {len(self.domains) - 3} more" if len(self.domains) > 3 else ""
        self.name = " + ".join(self.domains[:3]) + more
        shown = tqdm(records, "Featurising", disable=None, delay=2, leave=False)
        self._batches = list(upstream_batches(nlp, crf_of(nlp).name, shown))
        self.has_general = has_general(nlp, crf_of(nlp).name)
        self.documents = self.featurised(families)

    def featurised(self, families: Sequence[str]) -> list[Document]:
        """The documents with other feature families. No component runs again."""
        return list(documents_of(self._batches, self.records, families, self.has_general))

    def values(self, family: str) -> np.ndarray | None:
        """(words,) a number for each distinct value of a family's categorical columns, if any."""
        rows = []
        for batch in self._batches:
            blocks = [b.values for b in family_blocks(batch, family) if b.values.dtype.kind != "f"]
            if not blocks:
                return None
            rows.append(np.concatenate(blocks, axis=1, dtype=np.uint64, casting="unsafe"))
        joined = np.concatenate(rows)
        # A random linear hash makes one number of each row.
        multipliers = np.random.default_rng(0).integers(
            1 << 63, size=joined.shape[1], dtype=np.uint64
        )
        return joined @ (multipliers | np.uint64(1))


def _mention_words(documents: Sequence[Document]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each mention's label and lower-case words."""
    for document in documents:
        text, (starts, ends) = document.record.text, document.characters.T
        for mention in document.record.mentions:
            first, last = (
                ends.searchsorted(mention.start, "right"),
                starts.searchsorted(mention.end),
            )
            words = document.characters[first:last].tolist()
            yield mention.label, tuple(text[start:end].lower() for start, end in words)


def _vocabularies(documents: Sequence[Document]) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for label, words in _mention_words(documents):
        found[label].update(word for word in words if any(map(str.isalnum, word)))
    return found


def _label_facts(corpus: Sequence[Document], others: Sequence[Document]) -> dict[str, LabelFacts]:
    mentions = Counter(_mention_words(corpus))
    ours, theirs = _vocabularies(corpus), _vocabularies(others)
    facts = {}
    for label in labels_of(corpus):
        counts = [count for (name, _), count in mentions.items() if name == label]
        shared = sum(count for word, count in ours[label].items() if word in theirs[label])
        overlap = shared / max(ours[label].total(), 1) if others else None
        facts[label] = LabelFacts(mentions=sum(counts), distinct=len(counts), overlap=overlap)
    return facts


def _family_gains(corpus: FeaturisedCorpus) -> Iterator[FamilyGain]:
    labels, classes = labels_of(corpus.documents), []
    for document in corpus.documents:
        by_word = np.zeros(len(document.features), int)
        for start, end, label in document.spans:
            by_word[start:end] = labels.index(label) + 1
        classes.append(by_word)
    for family in corpus.families:
        if (values := corpus.values(family)) is not None:
            gain, ratio = gain_and_ratio(np.concatenate(classes), values)
            yield FamilyGain(family=family, information_gain=gain, gain_ratio=ratio)


def describe(corpus: FeaturisedCorpus, others: Sequence[Document]) -> CorpusFacts:
    documents = corpus.documents
    return CorpusFacts(
        name=corpus.name,
        documents=len(documents),
        sentences=sum(len(document.features.sentence_starts) - 1 for document in documents),
        tokens=sum(len(document.features) for document in documents),
        inexpressible=sum(len(document.inexpressible()) for document in documents),
        labels=_label_facts(documents, others),
        families=list(_family_gains(corpus)),
    )

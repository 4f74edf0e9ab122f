"""The trials that the Medline tagger's settings were chosen by. None looks at a test split.

To cost less, each fit is one run of three epochs, and leaves out anatomy.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.util import load_config

from nearner.adapt.strategies import make_strategy
from nearner.adapt.strategy import MISSING_LABELS
from nearner.features.documents import Document
from nearner.files.errors import NearnerError
from nearner.formats.record import Mention, Record
from nearner.pipes.assembly import crf_of
from nearner.running.fingerprints import code_fingerprint, fingerprint, folder_fingerprint
from nearner.running.store import JsonStore
from nearner.scoring.unseen import ALL, label_scores, mention_texts
from nearner.study.medline.scores import Rows, predict_findings_as_diseases
from nearner.study.medline.training import DOMAIN, TrainingData, untrained_pipeline

Row = dict[str, Any]
FOLDS = 3
#: Three corpora, and the one label that each keeps.
ONE_LABEL = {"bc5cdr": "CHE", "ncbi-disease": "DIS", "nlm-gene": "GGP"}


class Trials:
    """The corpora are featurised once. A made-up sentence has its source corpus as its id."""

    def __init__(self, config: Path, corpora: Path, overrides: Mapping[str, Any]) -> None:
        self.nlp = untrained_pipeline(config, overrides)
        for name in {"domain", "findings", "anatomy", "phenotypes"} & set(self.nlp.pipe_names):
            self.nlp.remove_pipe(name)
        self.crf = crf_of(self.nlp)
        data = TrainingData.read(corpora, ["train"])
        biored = data.target() + TrainingData.read(corpora, ["dev"]).target()
        self.documents = self.crf.featurise(self.nlp, biored + data.sources())
        self.biored = self.documents[: len(biored)]
        self.other_corpora = [d.record for d in self.documents if d.domain and d.domain != DOMAIN]

    def tag(
        self, documents: Sequence[Document], test: Sequence[Record], **settings: Any
    ) -> list[list[Mention]]:
        """Without BioRED there is no domain to adapt to, so the corpora are pooled."""
        quick = replace(self.crf.settings.training, runs=1, epochs=3)
        changed = replace(self.crf.settings, training=quick, **settings)
        strategy = "augment" if any(d.domain == DOMAIN for d in documents) else "pool"
        self.crf.learnt = make_strategy(strategy, [], changed).fit(documents)
        return predict_findings_as_diseases(self.nlp, test)

    def score(self, documents: Sequence[Document], test: Sequence[Record], **settings: Any) -> Row:
        seen = mention_texts(document.record for document in documents)
        return label_scores(test, self.tag(documents, test, **settings), seen)[ALL]

    def held_out_mentions(self, made_up: bool = True, **settings: Any) -> list[list[Mention]]:
        """Those predicted for each fold of BioRED, without the sentences made of it."""
        others = [d for d in self.documents if DOMAIN not in (d.domain, d.record.id)]
        corpora = [document for document in others if document.domain]
        records = [document.record for document in self.biored]
        found: list[list[Mention]] = [[] for _ in records]
        for fold in range(FOLDS):
            train = [d for number, d in enumerate(self.biored) if number % FOLDS != fold]
            train += others if made_up else corpora
            found[fold::FOLDS] = self.tag(train, records[fold::FOLDS], **settings)
        return found

    def cross_validate(self, **settings: Any) -> Row:
        """Over BioRED. Unseen is what no other corpus has."""
        seen = mention_texts(self.other_corpora)
        records = [document.record for document in self.biored]
        return label_scores(records, self.held_out_mentions(**settings), seen)[ALL]

    def leave_out(self) -> Iterator[tuple[str, Row]]:
        """Score each corpus, learning from neither it nor the sentences made of it."""
        for name in dict.fromkeys(d.domain for d in self.documents if d.domain):
            test = [d.record for d in self.documents if d.domain == name]
            rest = [d for d in self.documents if name not in (d.domain, d.record.id)]
            yield "biored" if name == DOMAIN else name, self.score(rest, test)

    def choices(self) -> Iterator[tuple[str, Row]]:
        for way in MISSING_LABELS:
            yield f"missing_labels = {way}", self.cross_validate(missing_labels=way)
        yield "no made-up examples", self.cross_validate(made_up=False)

    def one_label(self) -> Iterator[tuple[str, Row]]:
        """Learn from three corpora with one label each, and score those labels in BioRED."""
        three = [_with_one_label(d) for d in self.documents if d.domain in ONE_LABEL]
        labels = frozenset(ONE_LABEL.values())
        test = [_with_labels(document.record, labels) for document in self.biored]
        as_absent = [replace(d, record=replace(d.record, annotated=None)) for d in three]
        yield "taken as absent", self.score(as_absent, test)
        for way in MISSING_LABELS:
            yield f"missing_labels = {way}", self.score(three, test, missing_labels=way)


def _with_labels(record: Record, labels: frozenset[str]) -> Record:
    stated = replace(record, annotated=labels)
    return replace(stated, mentions=stated.scorable(record.mentions))


def _with_one_label(document: Document) -> Document:
    return replace(
        document, record=_with_labels(document.record, frozenset([ONE_LABEL[document.domain]]))
    )


TRIALS = {"leave-out": Trials.leave_out, "choices": Trials.choices, "one-label": Trials.one_label}


def run_trials(
    names: Sequence[str], config: Path, overrides: Mapping[str, Any], corpora: Path, folder: Path
) -> Iterator[tuple[str, Rows]]:
    """Each trial's name and scores. Those in `folder` are reused, unless their inputs changed."""
    if unknown := set(names) - set(TRIALS):
        raise NearnerError(f"no trial is named {min(unknown)!r}; there are: {', '.join(TRIALS)}")
    settings = load_config(config, overrides=dict(overrides), interpolate=True)
    inputs = [folder_fingerprint(path) for path in (corpora, Path(settings["paths"]["base"]))]
    digest = fingerprint(code_fingerprint("**/*.py"), settings, inputs)[:24]
    store: JsonStore[Rows] = JsonStore(folder)
    trials = None
    for name in names:
        if (rows := store.load(f"{name}-{digest}")) is None:
            trials = trials or Trials(config, corpora, overrides)
            store.save(f"{name}-{digest}", rows := dict(TRIALS[name](trials)))
        yield name, rows

"""Holding out each corpus in turn, with the MaxEnt tagger and with the CRF."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from nearner.adapt.strategy import StrategySettings
from nearner.features.documents import Document
from nearner.features.names import feature_names
from nearner.files.errors import InputError, NearnerError
from nearner.formats.overlap import EvaluationText
from nearner.formats.record import Record
from nearner.pipes.assembly import crf_of
from nearner.pipes.upstream import upstream_batches
from nearner.running.progress import with_progress
from nearner.running.workers import start_workers
from nearner.study.organisms.held_out import HeldOut, run_model
from nearner.training.inputs import labels_in, require_shared_label

#: The first is tried with every prior, and so takes longest.
MODELS = ("maxent", "crf")


class _Split(NamedTuple):
    sources: Sequence[Document]
    target: Sequence[Document]


class _Outcome(NamedTuple):
    #: As `run_model` gives them.
    results: dict[str, Any]
    similarity: dict[str, float] | None = None
    #: As `HeldOut.features` gives them.
    features: tuple[np.ndarray, dict[str, np.ndarray]] | None = None


def sources_for(corpora: Mapping[str, Sequence[Record]], target: str) -> list[Record]:
    """The other corpora, each as one domain, without any sentence that the target has too."""
    unseen, sources = EvaluationText(corpora[target]), []
    for name, records in corpora.items():
        if name != target:
            kept = [replace(record, domain=name) for record in unseen.removed_from(records)]
            if not labels_in(kept):
                raise InputError(name, None, f"has no mentions outside the text of {target}")
            require_shared_label(name, labels_in(kept), labels_in(corpora[target]))
            sources += kept
    return sources


def _hold_out(
    settings: StrategySettings, splits: Mapping[str, _Split], task: tuple[str, str]
) -> _Outcome:
    model, target = task
    training = replace(settings.training, model=model, outside_penalty=0.0)
    held = HeldOut(*splits[target], replace(settings, training=training))
    if model != "maxent":
        return _Outcome(run_model(held, every_prior=False))
    results = run_model(held, every_prior=True)
    return _Outcome(results, held.strategy.weights("similarity"), held.features())


def _describe(nlp: Language, split: _Split, outcome: _Outcome) -> dict[str, Any]:
    crf, sources = crf_of(nlp), [document.record for document in split.sources]
    assert outcome.features is not None
    general, specific = outcome.features
    keys = np.concatenate([general, *specific.values()])
    batches = upstream_batches(nlp, crf.name, sources)
    names = dict(zip(keys, feature_names(keys, batches, crf.features), strict=True))
    return {
        "sources": sorted({str(record.domain) for record in sources}),
        "similarity": outcome.similarity,
        "general": [names[key] for key in general],
        "specific": {domain: [names[key] for key in best] for domain, best in specific.items()},
    }


def run_experiment(
    nlp: Language, corpora: Mapping[str, Sequence[Record]], jobs: int | None = None
) -> list[dict[str, Any]]:
    """The results for each corpus as the target. `nlp` gives the features and the trainer."""
    if len(corpora) < 2:
        raise NearnerError("the experiment needs at least two corpora, with different names")
    crf = crf_of(nlp)
    splits = {
        target: _Split(
            crf.featurise(nlp, sources_for(corpora, target)), crf.featurise(nlp, records)
        )
        for target, records in corpora.items()
    }
    tasks = [(model, target) for model in MODELS for target in corpora]
    with start_workers(jobs, shared=splits, most=len(tasks)) as workers:
        finished = workers.as_finished(partial(_hold_out, crf.settings), tasks)
        outcomes = dict(with_progress(finished, "Holding out each corpus", "model", len(tasks)))
    return [
        {
            "target": target,
            "mentions": sum(len(record.mentions) for record in records),
            **_describe(nlp, splits[target], outcomes["maxent", target]),
            **outcomes["maxent", target].results,
            **{
                key: [
                    {"model": model, **row}
                    for model in MODELS
                    for row in outcomes[model, target].results[key]
                ]
                for key in ("scores", "adapted")
            },
        }
        for target, records in corpora.items()
    ]

"""`rank-prior`: trust the features that work in every source domain (Jiang and Zhai 2006)."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from tqdm import tqdm

from nearner.adapt.choice import Choice, candidates, combine
from nearner.adapt.prior import UNIFORM, PriorSettings, rank_prior
from nearner.adapt.ranking import (
    GENERALIZABILITY,
    STATISTICS,
    Ranking,
    by_statistic,
    by_weight,
    by_worst_rank,
)
from nearner.adapt.similarity import similarities
from nearner.adapt.strategy import Strategy
from nearner.adapt.tagger import Tagger
from nearner.crf.matrix import concatenate
from nearner.crf.model import Model
from nearner.features.documents import Document, labels_of
from nearner.formats.overlap import content_key
from nearner.scoring.exact import count, precision_recall_f1
from nearner.scoring.folds import assign_folds, group_numbers

#: For each domain, its F1 when held out, under each choice.
Trials = dict[str, dict[Choice, float]]


def _classes(documents: Sequence[Document]) -> np.ndarray:
    """(words,) 0 outside mentions, the label's number from 1 inside, and -1 if unannotated."""
    labels, parts = labels_of(documents), []
    for document in documents:
        parts.append(np.where(document.unannotated_words(), -1, 0))
        for start, end, label in document.spans:
            parts[-1][start:end] = 1 + labels.index(label)
    return np.concatenate(parts)


def _halves(documents: Sequence[Document], seed: int) -> dict[str, list[Document]]:
    """Each gets half of the documents with mentions, and half of the rest."""
    halves: list[list[Document]] = [[], []]
    for labelled in (True, False):
        alike = [document for document in documents if bool(document.labels) == labelled]
        groups = group_numbers([content_key(document.record.text) for document in alike])
        sides = assign_folds(groups, 2, seed, 0) if groups.any() else groups
        for document, side in zip(alike, sides, strict=True):
            halves[side].append(document)
    return dict(zip(["one half", "the other half"], halves, strict=True))


def best_choices(trials: Trials) -> dict[str, Choice]:
    """A domain in which nothing was ever found has no best choice."""
    return {d: max(f1, key=f1.__getitem__) for d, f1 in trials.items() if any(f1.values())}


class RankPrior(Strategy):
    needs_sources = True
    uses_target = False

    @cached_property
    def _named(self) -> list[str]:
        return sorted({document.domain for document in self.sources if document.labels})

    @cached_property
    def domains(self) -> dict[str, list[Document]]:
        """The sources that have mentions. The halves of a lone one stand in for two."""
        found = {name: [d for d in self.sources if d.domain == name] for name in self._named}
        if len(found) == 1:
            found = _halves(found[self._named[0]], self.settings.training.seed)
        return {name: documents for name, documents in found.items() if labels_of(documents)}

    @cached_property
    def domain_rankings(self) -> dict[str, Ranking]:
        quick = replace(self.settings.training, runs=1)
        return {
            name: by_weight(self.fit_model(documents, labels_of(documents), training=quick))
            for name, documents in self.domains.items()
        }

    def ranking(self, name: str, without: str | None = None) -> Ranking | None:
        """The features in order, as all domains but `without` see them; None if uniform.

        Generalizability compares domains, so of just two, neither can be left out.
        """
        if name == UNIFORM or not self.domains:
            return None
        if name == GENERALIZABILITY:
            rankings = [ranking for d, ranking in self.domain_rankings.items() if d != without]
            return by_worst_rank(rankings if rankings[1:] else [*self.domain_rankings.values()])
        documents = self._others(without)
        matrix = concatenate([document.matrix for document in documents])
        return by_statistic(STATISTICS[name], matrix, _classes(documents))

    def _others(self, without: str | None) -> list[Document]:
        if without is None:
            return self.sources
        return [doc for name, docs in self.domains.items() if name != without for doc in docs]

    def fit_with(
        self, ranking: Ranking | None, choice: Choice, without: str | None = None
    ) -> Model:
        documents = self._others(without)
        training = replace(self.settings.training, outside_penalty=choice.outside_penalty)
        if without is not None:
            training = replace(training, runs=1)
        prior = rank_prior(ranking, choice.a, choice.b)
        return self.fit_model(documents, labels_of(documents), prior=prior, training=training)

    def trials(self, prior: PriorSettings, penalties: Sequence[float]) -> Trials:
        """Hold each domain out in turn, and score every choice on it."""
        trials: Trials = {}
        choices = candidates(prior, 0.0)
        if len(self.domains) < 2:
            return trials
        for name, held in self.domains.items():
            ranking, trials[name] = self.ranking(prior.ranking, name), {}
            gold = [document.record.mentions for document in held]
            for choice in tqdm(choices, "Choosing the prior", disable=None, delay=2, leave=False):
                model = self.fit_with(ranking, choice, name)
                labels = sorted(set(labels_of(held)) & set(model.scheme.labels))
                for penalty in penalties:
                    found = Tagger(replace(model, outside_penalty=penalty)).mentions(held)
                    found = [doc.record.scorable(m) for doc, m in zip(held, found, strict=True)]
                    score = precision_recall_f1(count(gold, found, labels))["f"]
                    trials[name][choice._replace(outside_penalty=penalty)] = score
        return trials

    def weights(self, weighting: str) -> dict[str, float]:
        """Each domain's say in the choice. With no unlabelled text, all have the same."""
        if weighting == "equal" or not self.unlabelled:
            return {name: 1 / len(self.domains) for name in self.domains}
        shares = similarities(list(self.domains.values()), self.unlabelled)
        return dict(zip(self.domains, shares.tolist(), strict=True))

    def choose(self, prior: PriorSettings, best: Mapping[str, Choice]) -> Choice:
        """Combine the domains' best choices. With none, take b = 2 and the level 1."""
        if best:
            return combine(best, self.weights(prior.weighting), prior.a)
        choices = candidates(prior, self.settings.training.outside_penalty)
        return min(choices, key=lambda choice: (abs(choice.b - 2), abs(math.log(choice.level))))

    @cached_property
    def _best(self) -> dict[str, Choice]:
        if len(candidates(self.settings.prior, 0.0)) == 1:
            return {}
        penalty = self.settings.training.outside_penalty
        return best_choices(self.trials(self.settings.prior, [penalty]))

    @cached_property
    def choice(self) -> Choice:
        return self.choose(self.settings.prior, self._best)

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self.fit_with(self.ranking(self.settings.prior.ranking), self.choice))

    def fit(self, target: Sequence[Document]) -> Tagger:
        return self._tagger

    def explain(self) -> str:
        prior, (a, b, _) = self.settings.prior, self.choice
        if prior.ranking == UNIFORM:
            said = f"Gave all features the variance a = {a:.3g}"
        else:
            said = f"Ranked features by {prior.ranking}, with a = {a:.3g} and b = {b:.3g}"
        if self._best:
            weights = self.weights(prior.weighting)
            total = sum(weights[name] for name in self._best) or 1
            votes = ", ".join(f"{name} (weight {weights[name] / total:.2f})" for name in self._best)
            said += f", chosen by holding out {votes}."
        elif len(candidates(prior, 0.0)) > 1:
            said += ": defaults, as no held-out source had a mention found to choose by."
        else:
            said += ", as configured."
        if len(self.domains) < 2:
            said += " With one annotated document, features could not be compared between domains."
        elif len(self._named) == 1:
            said += (
                " With a single source, two random halves of it stood in for domains. That shows"
                " which features are steady within it, not which carry to another domain:"
                " for that, give a second source."
            )
        return said

"""One held-out domain: every prior is chosen and trained on the others, then scored on it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from nearner.adapt.choice import Choice
from nearner.adapt.prior import UNIFORM, WEIGHTINGS, PriorSettings, rank_prior
from nearner.adapt.rank_prior import RankPrior, Trials, best_choices
from nearner.adapt.ranking import GENERALIZABILITY, RANKINGS, Ranking
from nearner.adapt.rates import adapt
from nearner.adapt.strategy import StrategySettings
from nearner.adapt.tagger import Tagger
from nearner.crf.matrix import Matrix
from nearner.features.documents import Document, labels_of, with_matrices
from nearner.scoring.bootstrap import interval, resampled_f1
from nearner.scoring.exact import count, precision_recall_f1

#: The biases against O to try. The first is none.
PENALTIES = (0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0)
#: The priors that are also tried with a bias, with unlabelled text, and with the CRF.
MAIN = (UNIFORM, GENERALIZABILITY)
CURVE_B = (0.5, 1.0, 2.0, 4.0, 8.0)
CURVE_TOP = (100, 300, 1000, 3000, 10_000, 30_000)
LISTED = 12


def _unbiased(trials: Trials) -> Trials:
    return {
        domain: {choice: f1 for choice, f1 in by_choice.items() if not choice.outside_penalty}
        for domain, by_choice in trials.items()
    }


def _top_features(order: Ranking, size: int, matrix: Matrix) -> Matrix:
    return matrix.only(order.of(matrix.keys) <= size)


def _scores(counts: np.ndarray, baseline: np.ndarray) -> dict[str, Any]:
    ours, theirs = resampled_f1(np.stack([counts, baseline]), np.arange(len(counts)), seed=0)
    return {**precision_recall_f1(counts), "gain_interval": interval(ours - theirs)}


class HeldOut:
    """The strategy is given the target's text without its mentions; only `_counts` reads those."""

    def __init__(
        self, sources: Sequence[Document], target: Sequence[Document], settings: StrategySettings
    ) -> None:
        text = [replace(doc, record=replace(doc.record, mentions=[])) for doc in target]
        self.strategy, self._target = RankPrior(sources, settings, text), target
        self._ranking, self._tested = cache(self.strategy.ranking), cache(self._test)
        self._profile = self.strategy.profile([])
        self._chosen: dict[str, Choice] = {}

    def _counts(self, tagger: Tagger) -> np.ndarray:
        """(documents, 3)."""
        gold = [document.record.mentions for document in self._target]
        found = tagger.mentions(self._target)
        return count(gold, found, labels_of(self._target)).sum(axis=1)

    def _tagger(self, ranking: str, choice: Choice) -> Tagger:
        return Tagger(self.strategy.fit_with(self._ranking(ranking), choice))

    def _test(self, ranking: str, choice: Choice) -> np.ndarray:
        return self._counts(self._tagger(ranking, choice))

    def _test_adapted(self, ranking: str) -> np.ndarray:
        tagger = self._tagger(ranking, self._chosen[ranking])
        return self._counts(adapt(tagger, self._profile, self.strategy.unlabelled).tagger)

    def scores(self, ranking: str) -> list[dict[str, Any]]:
        """A row for each weighting, without and with a bias. The uniform prior must come first."""
        penalties = PENALTIES if ranking in MAIN else PENALTIES[:1]
        trials = self.strategy.trials(PriorSettings(ranking), penalties)
        rows = []
        for biased in (False, True) if ranking in MAIN else (False,):
            best = best_choices(trials if biased else _unbiased(trials))
            for weighting in WEIGHTINGS:
                choice = self.strategy.choose(PriorSettings(ranking, weighting=weighting), best)
                self._chosen.setdefault(ranking, choice)
                row = {"ranking": ranking, "weighting": weighting, "biased": biased}
                rows.append({**row, **self._row(ranking, choice)})
        return rows

    def _row(self, ranking: str, choice: Choice) -> dict[str, Any]:
        baseline = self._tested(UNIFORM, self._chosen[UNIFORM])
        return {
            **choice._asdict(),
            "b": choice.b if math.isfinite(choice.b) else None,
            **_scores(self._tested(ranking, choice), baseline),
        }

    def adapted_scores(self) -> list[dict[str, Any]]:
        """The main priors as `scores` chose them, each adapted to the target's text.

        The gain is over the uniform prior adapted likewise, so it is the prior's own share.
        """
        counts = {ranking: self._test_adapted(ranking) for ranking in MAIN}
        return [{"ranking": one, **_scores(counts[one], counts[UNIFORM])} for one in MAIN]

    def by_b(self, ranking: str) -> list[tuple[float, float]]:
        """F1 for each b, at the level that `scores` chose."""
        choices = [Choice.at_level(self._chosen[ranking].level, b, 0.0) for b in CURVE_B]
        return [(c.b, precision_recall_f1(self._tested(ranking, c))["f"]) for c in choices]

    def by_top(self, ranking: str) -> list[tuple[int, float]]:
        """F1 for each number of top features kept, under the uniform prior that `scores` chose."""
        strategy, order, points = self.strategy, self._ranking(ranking), []
        assert order is not None
        prior = rank_prior(None, *self._chosen[UNIFORM][:2])
        # Features that tie are kept or dropped together.
        sizes = {int((order.ranks <= top).sum()) for top in CURVE_TOP} - {0, len(order.ranks)}
        for size in sorted(sizes):
            kept = with_matrices(strategy.sources, partial(_top_features, order, size))
            model = strategy.fit_model(kept, labels_of(kept), prior=prior)
            points.append((size, precision_recall_f1(self._counts(Tagger(model)))["f"]))
        whole = self._tested(UNIFORM, self._chosen[UNIFORM])
        return [*points, (len(order.ranks), precision_recall_f1(whole)["f"])]

    def features(self) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The keys of the most general features, and of those most peculiar to each domain.

        These are a domain's best among the features that are in the merged ranking's worse half.
        """
        merged = self._ranking(GENERALIZABILITY)
        assert merged is not None
        specific = {}
        for domain, ranking in self.strategy.domain_rankings.items():
            keys = ranking.best(len(ranking.ranks))
            specific[domain] = keys[merged.of(keys) > len(merged.ranks) / 2][:LISTED]
        return merged.best(LISTED), specific


def run_model(held: HeldOut, every_prior: bool) -> dict[str, Any]:
    """The scores of the two main priors; or of every prior, with the curves too."""
    found: dict[str, Any] = {"scores": [], "by_b": {}, "by_top": {}}
    for ranking in (UNIFORM, *RANKINGS) if every_prior else MAIN:
        found["scores"] += held.scores(ranking)
        if every_prior and ranking != UNIFORM:
            found["by_b"][ranking], found["by_top"][ranking] = (
                held.by_b(ranking),
                held.by_top(ranking),
            )
    return {**found, "adapted": held.adapted_scores()}

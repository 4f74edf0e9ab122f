"""From the counts of all folds to scores with intervals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from nearner.scoring.bootstrap import interval, resampled_f1
from nearner.scoring.calibration import expected_calibration_error
from nearner.scoring.confusion import confusion_matrix, pairs
from nearner.scoring.exact import f1, precision_recall_f1
from nearner.study.comparison.results import Estimate, Score, StrategyResult
from nearner.study.validation.arms import Arm
from nearner.study.validation.engine import Outcome


def _score(counts: np.ndarray) -> Score:
    return Score(**precision_recall_f1(counts))


def estimate(value: float, samples: np.ndarray) -> Estimate:
    low, high = interval(samples)
    return Estimate(value=value, low=low, high=high)


def estimates(
    counts: Sequence[np.ndarray], groups: np.ndarray, seed: int
) -> list[tuple[Estimate, Estimate]]:
    """For each system's counts (repeats, documents, labels, 3): F1, and its gain over the first."""
    by_document = np.array([system.sum(axis=(0, 2)) for system in counts])
    values, samples = f1(by_document.sum(axis=1)), resampled_f1(by_document, groups, seed)
    return [
        (estimate(value, resamples), estimate(value - values[0], resamples - samples[0]))
        for value, resamples in zip(values, samples, strict=True)
    ]


def strategy_results(
    arms: Mapping[str, Arm], outcomes: Mapping[str, Outcome], seed: int, halves: bool
) -> Iterator[StrategyResult]:
    """The arms share one target, and the first is the baseline."""
    groups = next(iter(arms.values())).groups
    found = estimates([outcomes[name].counts for name in arms], groups, seed)
    for (name, arm), (score, gain) in zip(arms.items(), found, strict=True):
        outcome, counts = outcomes[name], outcomes[name].counts
        gold = (document.record.mentions for document in arm.target)
        paired = chain.from_iterable(map(pairs, gold, outcome.predictions))
        parts = {"even": counts[:, 1::2], "odd": counts[:, 0::2]} if halves else {}
        yield StrategyResult(
            name=name,
            uses_target=arm.uses_target,
            overall=_score(counts),
            by_label={label: _score(counts[:, :, n]) for n, label in enumerate(arm.labels)},
            f1=score,
            gain=gain,
            f1_by_repeat=f1(counts.sum(axis=(1, 2))).tolist(),
            halves={half: _score(part).f for half, part in parts.items()},
            cpu_seconds=outcome.cpu_seconds,
            fits=outcome.fits,
            confidence_bins=outcome.bins.tolist(),
            calibration_error=expected_calibration_error(outcome.bins),
            confusion=confusion_matrix(paired, arm.labels).tolist(),
            choice=outcome.choice,
        )

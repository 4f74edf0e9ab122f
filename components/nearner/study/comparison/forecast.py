"""What twice the annotation would probably give, from the learning curve.

A tagger's error, 1 - F1, falls roughly as a power of its training documents. So each doubling
removes about the same share of it, though mostly a little less than the one before.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from nearner.scoring.bootstrap import resampled_f1
from nearner.scoring.exact import f1
from nearner.study.comparison.results import Forecast
from nearner.study.comparison.summary import estimate

FEWEST_POINTS = 3
#: The power is fitted to so many of the last points.
_POINTS = 4
#: The next doubling's power, over the fitted one: its mean and its standard deviation.
_KEPT, _SPREAD = 0.7, 0.25
#: The standard deviation that the luck of the new documents adds to that power, times their root.
_LUCK = 0.5


def _powers(sizes: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each column of `scores` (points, n), the b of the best fit of 1 - F1 = a size^-b."""
    errors = np.log((1 - scores).clip(min=1e-3))
    return -np.polyfit(np.log(sizes[-_POINTS:]), errors[-_POINTS:], 1)[0]


def forecast(
    curve: Mapping[int, np.ndarray], counts: np.ndarray, groups: np.ndarray, seed: int
) -> Forecast:
    """`curve` has counts (documents, labels, 3) by the number of documents trained on, smallest
    first. `counts` has those of the last for every repeat. The intervals cover the luck of the
    scored documents, that of the new ones, and how far curves stray from a power law."""
    sizes = np.array(list(curve))
    systems = np.array([*(point.sum(axis=1) for point in curve.values()), counts.sum(axis=(0, 2))])
    scores = np.column_stack([f1(systems.sum(axis=1)), resampled_f1(systems, groups, seed)])
    noise = np.random.default_rng(seed).normal(size=(2, scores.shape[1]))
    noise[:, 0] = 0  # The first column is the forecast itself.
    powers = _powers(sizes, scores[:-1]).clip(min=0) * (_KEPT + _SPREAD * noise[0])
    powers += _LUCK / np.sqrt(sizes[-1]) * noise[1]
    later = (1 - (1 - scores[-1]) * 2**-powers).clip(0, 1)
    gains = later - scores[-1]
    return Forecast(
        documents=2 * int(sizes[-1]),
        f1=estimate(later[0], later[1:]),
        gain=estimate(gains[0], gains[1:]),
    )

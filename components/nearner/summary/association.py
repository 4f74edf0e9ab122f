"""How much more often two concepts share a sentence than chance would have it.

Dunning 1993, "Accurate methods for the statistics of surprise and coincidence", Computational
Linguistics 19. Unlike mutual information, the score grows with the evidence, so a pair that is
seen once cannot come first.
"""

from __future__ import annotations

from math import log


def log_likelihood_ratio(both: int, first: int, second: int, total: int) -> float:
    """G² = 2 Σ O ln(O / E) over the 2 × 2 table, made negative if `both` is fewer than expected.

    `first` and `second` count the sentences that have each concept, those with both included.
    """
    cells = [
        (both, first, second),
        (first - both, first, total - second),
        (second - both, total - first, second),
        (total - first - second + both, total - first, total - second),
    ]
    score = 2 * sum(
        observed * log(observed * total / (row * column))
        for observed, row, column in cells
        if observed > 0
    )
    return -abs(score) if both * total < first * second else abs(score)


def association(both: int, first: int, second: int, total: int, documents: int) -> float:
    """G² over sentences, scaled as if each of the `documents` that have the pair had it once.

    One paper that repeats a pair seven times is no more evidence than one that states it once.
    """
    return log_likelihood_ratio(both, first, second, total) * documents / both

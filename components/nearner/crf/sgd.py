"""The fast trainer: AdaGrad over sentences, with feature dropout and a cost margin.

Dropout and a fixed number of epochs take the place of the Gaussian prior. A feature's prior
variance, relative to `Training.variance`, scales its learning rate as feature scaling would.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from nearner.crf.compiling import inner_kernel
from nearner.crf.lattice import Chain, Work, emit, make_chain, make_work, refresh
from nearner.crf.likelihood import Gradient, make_gradient, sentence_loss
from nearner.crf.problem import Problem, Training
from nearner.crf.simd import LANES, aligned_zeros, load, prefetch, rough_rsqrt, store

#: A word whose gold tag misses less probability than this is not worth an update.
_TOLERANCE = 0.02
#: Added to AdaGrad's sums, so that a tiny gradient makes a tiny step.
_SMOOTHING = 0.1
#: Dense features are at every word and escape dropout, so they learn more slowly.
_DENSE_RATE = 0.6
#: The share of the learning rate that is lost, evenly, over the epochs.
_DECAY = 0.9
#: Dropout reads a table of this many tosses, from a random place for each sentence.
_COINS = 1 << 16

#: Gives the sentences of one epoch, as problems that differ in nothing else.
Blocks = Callable[[np.random.Generator], Iterable[Problem]]


class _Sentences(NamedTuple):
    rows: np.ndarray
    starts: np.ndarray
    sentence_starts: np.ndarray
    dense: np.ndarray
    gold: np.ndarray
    choices: np.ndarray


class _State(NamedTuple):
    weights: np.ndarray  #: (F + D, P)
    squares: np.ndarray  #: (F + D, P) AdaGrad's sums of squared gradients
    rates: np.ndarray  #: (F + D,) relative learning rates
    transition_squares: np.ndarray  #: (K, P)
    kept: np.ndarray  #: the rows of one sentence that escape dropout
    kept_starts: np.ndarray


@inner_kernel
def _drop(
    rows: np.ndarray, starts: np.ndarray, coins: np.ndarray, place: int, state: _State
) -> None:
    """Keep the rows of a sentence for which the coins from `place` onward show 1.

    Their weights are fetched meanwhile, as waiting for memory is most of the cost of `emit`.
    """
    weights, kept, count = state.weights, state.kept, np.uint64(0)
    # kept = the rows whose coin shows 1. Each is written, and counted only then, to save a branch.
    for t in range(len(starts) - 1):
        word_rows = rows[starts[t] : starts[t + 1]]
        for k in range(len(word_rows)):
            kept[count] = word_rows[k]
            for c in range(0, weights.shape[1], LANES):
                prefetch(weights, word_rows[k], c)
            count += coins[np.uint64((place + k) & (_COINS - 1))]
        place += len(word_rows)
        state.kept_starts[t + 1] = count


@inner_kernel
def _step_emissions(
    dense: np.ndarray,
    rate: float,
    gradient: Gradient,
    state: _State,
) -> bool:
    """Update the features of the words that are wrong. Returns whether any were."""
    weights, squares, rates, _, kept, kept_starts = state
    first_dense, stepped = len(weights) - dense.shape[1], False
    # For each row of word t, with the value x (1 unless dense) and g = x gradient.emissions[t, j]:
    # squares[row, j] += g^2
    # weights[row, j] -= rate rates[row] g / sqrt(squares[row, j] + smoothing)
    for t in range(len(dense)):
        if gradient.errors[t] <= _TOLERANCE:
            continue
        stepped = True
        for c in range(0, weights.shape[1], LANES):
            slope = load(gradient.emissions, t, c)
            step = slope * rate
            for k in range(np.uint64(kept_starts[t]), np.uint64(kept_starts[t + 1])):
                row = np.uint64(kept[k])
                total = load(squares, row, c) + slope * slope
                store(squares, row, c, total)
                change = step * rates[row] * rough_rsqrt(total + _SMOOTHING)
                store(weights, row, c, load(weights, row, c) - change)
            for d in range(dense.shape[1]):
                row, value = np.uint64(first_dense + d), dense[t, d]
                total = load(squares, row, c) + slope * slope * (value * value)
                store(squares, row, c, total)
                change = step * (rates[row] * value) * rough_rsqrt(total + _SMOOTHING)
                store(weights, row, c, load(weights, row, c) - change)
    return stepped


@inner_kernel
def _step_transitions(rate: float, chain: Chain, slopes: np.ndarray, squares: np.ndarray) -> None:
    # squares[i, j] += slopes[i, j]^2
    # scores[i, j] -= rate slopes[i, j] / sqrt(squares[i, j] + smoothing);  slopes[i, j] = 0
    for i in range(len(slopes)):
        for c in range(0, slopes.shape[1], LANES):
            slope = load(slopes, i, c)
            total = load(squares, i, c) + slope * slope
            change = slope * rate * rough_rsqrt(total + _SMOOTHING)
            store(squares, i, c, total)
            store(chain.scores, i, c, load(chain.scores, i, c) - change)
            store(slopes, i, c, 0)
    refresh(chain)


@inner_kernel
def _epoch(
    data: _Sentences,
    order: np.ndarray,
    places: np.ndarray,
    coins: np.ndarray,
    gain: float,
    margin: float,
    rate: float,
    chained: bool,
    state: _State,
    chain: Chain,
    work: Work,
    gradient: Gradient,
) -> None:
    """For each sentence: drop features, score the rest, and step down the gradient of the loss."""
    for sentence in order:
        start, end = data.sentence_starts[sentence], data.sentence_starts[sentence + 1]
        dense, kept_starts = data.dense[start:end], state.kept_starts[: end - start + 1]
        _drop(data.rows, data.starts[start : end + 1], coins, places[sentence], state)
        emit(state.weights, state.kept, kept_starts, dense, gain, chain.limits, work.scores)
        sentence_loss(data.gold[start:end], data.choices, margin, _TOLERANCE, chain, work, gradient)
        if _step_emissions(dense, rate, gradient, state) and chained:
            _step_transitions(rate, chain, gradient.transitions, state.transition_squares)


def _start(problem: Problem, training: Training) -> tuple[_State, Chain]:
    tags, features = problem.tags, len(problem.variances)
    rates = np.sqrt(problem.variances / training.variance).astype(np.float32)
    rates[features - problem.matrix.dense.shape[1] :] *= _DENSE_RATE
    weights, squares = aligned_zeros(features, tags), aligned_zeros(features, tags)
    state = _State(weights, squares, rates, aligned_zeros(tags, tags), np.empty(0), np.empty(0))
    return state, make_chain(problem.transitions, problem.limits)


def _run(blocks: Blocks, training: Training, run: int) -> tuple[np.ndarray, np.ndarray]:
    """The weights keep their padding, as whole rows are quicker to add up."""
    random = np.random.default_rng([training.seed, run])
    coins = (random.random(_COINS) >= training.dropout).astype(np.uint8)
    learnt = None
    for epoch in range(training.epochs):
        rate = training.rate * (1 - _DECAY * epoch / training.epochs)
        for problem in blocks(random):
            state, chain = learnt = learnt or _start(problem, training)
            matrix, sentences = problem.matrix, len(problem.matrix.sentence_starts) - 1
            work = make_work(matrix.sentence_starts, problem.tags)
            most_rows = np.diff(matrix.starts[matrix.sentence_starts]).max()
            _epoch(
                _Sentences(
                    problem.rows,
                    matrix.starts,
                    matrix.sentence_starts,
                    matrix.dense,
                    problem.gold,
                    problem.choices(np.float32),
                ),
                random.permutation(sentences),
                random.integers(_COINS, size=sentences),
                coins,
                1 / (1 - training.dropout),
                float(training.margin),
                rate,
                problem.chained,
                state._replace(
                    kept=np.zeros(most_rows + 1, np.int32),
                    kept_starts=np.zeros(len(work.scores) + 1, np.int64),
                ),
                chain,
                work,
                make_gradient(work, problem.tags),
            )
    return state.weights, chain.scores[:, : problem.tags]


def train(blocks: Blocks, training: Training) -> tuple[np.ndarray, np.ndarray]:
    """The mean of `training.runs` runs, each with its own order and dropout."""
    weights, transitions = _run(blocks, training, 0)
    for run in range(1, training.runs):
        more_weights, more_transitions = _run(blocks, training, run)
        weights += more_weights
        transitions += more_transitions
        del more_weights  # Before the next run makes its own.
    if training.runs > 1:
        weights /= training.runs
    return weights[:, : transitions.shape[1]], transitions / training.runs

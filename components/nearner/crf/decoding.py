"""The best tags for many sentences, and the probability of each span."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from nearner.crf.compiling import inner_kernel
from nearner.crf.lattice import Chain, Work, backward, emit, forward, viterbi
from nearner.crf.scheme import OUTSIDE
from nearner.crf.simd import IMPOSSIBLE, LANES, load, store


class Decoder(NamedTuple):
    """A model as the kernels read it."""

    weights: np.ndarray
    chain: Chain
    tempered: Chain  #: the chain with its scores divided by the temperature
    continues: np.ndarray  #: (K,) whether a tag carries on a span
    same_label: np.ndarray  #: (K, K) whether two tags have the same label name
    same_tag: np.ndarray  #: (K, K) whether they have the same role as well
    outside_penalty: float
    agreement: float
    temperature: float


class Words(NamedTuple):
    """A Matrix with weight rows for keys."""

    rows: np.ndarray
    starts: np.ndarray
    sentence_starts: np.ndarray
    dense: np.ndarray
    links: np.ndarray
    taken: np.ndarray  #: (words,) whether a word must stay outside every span
    scores: np.ndarray  #: (words or 0, P) more emission scores, from features that are not in rows


@inner_kernel
def _span_probability(
    start: int, path: np.ndarray, shift: int, continues: np.ndarray, chain: Chain, work: Work
) -> float:
    """P(the span of `path` that opens at `start`), with `shift` added to each of its tags."""
    # For the tags y of the words a to b, with psi, alpha and ahead as in `lattice`:
    # P = alpha[a, y_a] (prod_{a < t <= b} factors[y_t-1, y_t] psi[t, y_t] / scales[t]) closing
    t, tag = start + 1, path[start] + shift
    probability = float(work.alpha[start, tag])
    while t < len(path) and continues[path[t]]:
        following = path[t] + shift
        probability *= chain.factors[tag, following] * work.psi[t, following] / work.scales[t]
        t, tag = t + 1, following
    if t == len(path):
        return probability
    closing = 0.0
    # closing = sum_j factors[y_b, j] ahead[b + 1, j],  over the j that do not carry the span on
    for following in range(len(continues)):
        if not continues[following]:
            closing += chain.factors[tag, following] * work.ahead[t, following]
    return probability * closing


@inner_kernel
def _score(start: int, end: int, words: Words, decoder: Decoder, scores: np.ndarray) -> None:
    starts, dense = words.starts[start : end + 1], words.dense[start:end]
    emit(decoder.weights, words.rows, starts, dense, 1.0, decoder.chain.limits, scores)
    # scores[t, j] += words.scores[t, j] - outside_penalty [j = O];  a taken word can only be O
    for t in range(end - start):
        if len(words.scores):
            for c in range(0, scores.shape[1], LANES):
                store(scores, t, c, load(scores, t, c) + load(words.scores, start + t, c))
        scores[t, OUTSIDE] -= decoder.outside_penalty
        if words.taken[start + t]:
            for tag in range(OUTSIDE + 1, len(decoder.continues)):
                scores[t, tag] = 100 * IMPOSSIBLE  # Still impossible at any sane temperature.


@inner_kernel
def _add_agreement(
    start: int,
    end: int,
    links: np.ndarray,
    first_tags: np.ndarray,
    decoder: Decoder,
    scores: np.ndarray,
) -> None:
    # scores[t, j] += agreement [j has the label of first_tags[t + links[t]]]
    for t in range(start, end):
        if links[t]:
            for tag, alike in enumerate(decoder.same_label[first_tags[t + links[t]]]):
                scores[t - start, tag] += alike * decoder.agreement


@inner_kernel
def _forward_backward(n: int, chain: Chain, temperature: float, work: Work) -> None:
    # scores[t, j] /= temperature
    for t in range(n):
        for c in range(0, work.scores.shape[1], LANES):
            store(work.scores, t, c, load(work.scores, t, c) / temperature)
    forward(n, chain.factors, work)
    backward(n, chain.reversed_factors, work)


@inner_kernel
def _span_probabilities(path: np.ndarray, decoder: Decoder, work: Work, out: np.ndarray) -> None:
    """Given the scores in `work`, add each span's probability to `out` at its first word."""
    n, chain, continues = len(path), decoder.tempered, decoder.continues
    if not path.any():
        return
    _forward_backward(n, chain, decoder.temperature, work)
    # out[t] = sum of P(span), over the copies of its label that `relabel` makes; mostly just one
    for t, tag in enumerate(path):
        if tag != OUTSIDE and not continues[tag]:
            for copy in range(len(continues)):
                if decoder.same_tag[tag, copy]:
                    out[t] += _span_probability(t, path, copy - tag, continues, chain, work)


@inner_kernel
def emissions(words: Words, decoder: Decoder, no_limits: np.ndarray, out: np.ndarray) -> None:
    """Fill out (words, P) with the sums of each word's weights. `no_limits` is (3, P) zeros."""
    for sentence in range(len(words.sentence_starts) - 1):
        start, end = words.sentence_starts[sentence], words.sentence_starts[sentence + 1]
        starts, dense = words.starts[start : end + 1], words.dense[start:end]
        emit(decoder.weights, words.rows, starts, dense, 1.0, no_limits, out[start:end])


@inner_kernel
def marginals(words: Words, decoder: Decoder, work: Work, out: np.ndarray) -> None:
    """Fill out (words, P) with the probability of each tag at each word."""
    chain = decoder.tempered
    for sentence in range(len(words.sentence_starts) - 1):
        start, end = words.sentence_starts[sentence], words.sentence_starts[sentence + 1]
        _score(start, end, words, decoder, work.scores)
        _forward_backward(end - start, chain, decoder.temperature, work)
        for t in range(start, end):
            for c in range(0, out.shape[1], LANES):
                store(out, t, c, load(work.marginals, t - start, c))


@inner_kernel
def decode(
    words: Words,
    decoder: Decoder,
    work: Work,
    first_tags: np.ndarray,
    tags: np.ndarray,
    probabilities: np.ndarray,
) -> None:
    """Fill tags (words,), and probabilities (words,) unless it is empty.

    Sentences with links are decoded twice. The second time, each linked word's tags gain
    `agreement` if they have the label that the word it points to got the first time.
    """
    for again in (False, True):
        for sentence in range(len(words.sentence_starts) - 1):
            start, end = words.sentence_starts[sentence], words.sentence_starts[sentence + 1]
            linked = False
            for t in range(start, end):
                linked |= words.links[t] != 0 and decoder.agreement != 0
            if again and not linked:
                continue
            _score(start, end, words, decoder, work.scores)
            if again:
                _add_agreement(start, end, words.links, first_tags, decoder, work.scores)
            path = tags[start:end]
            viterbi(end - start, decoder.chain.scores, work, path)
            if not again:
                for t in range(start, end):
                    first_tags[t] = tags[t]
            if len(probabilities) and again == linked:
                _span_probabilities(path, decoder, work, probabilities[start:end])

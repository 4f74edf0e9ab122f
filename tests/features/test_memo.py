"""Remembered sums against the whole feature matrix."""

import numpy as np
import pytest

from nearner.adapt.tagger import domain_keys_by_word
from nearner.features import memo
from nearner.features.extract import columns_of, extract
from nearner.pipes.upstream import upstream_batches


def emissions(model, matrix):
    weights = model.weights[model.features.find(matrix.keys, len(model.features))]
    return np.array(
        [own.sum(axis=0, dtype=float) for own in np.split(weights, matrix.starts[1:-1])]
    )


@pytest.mark.parametrize("limit", [10, 400, 40_000])
def test_scores_are_those_of_the_whole_matrix(limit, trained, corpora, monkeypatch):
    monkeypatch.setattr(memo, "LIMIT", limit)
    crf = trained.get_pipe("crf")
    model, scores = crf.learnt.model, memo.ScoreMemo(crf.learnt.model)
    for pair in zip(corpora["immune"][22:], corpora["cardiac"][22:], strict=True):
        (batch,) = upstream_batches(trained, "crf", [pair[0], pair[1], pair[0]])
        domain_keys = domain_keys_by_word(
            ["immune", "cardiac", None], np.diff(batch.doc_starts), corpora
        )
        whole = extract(batch, crf.features).with_copies(domain_keys)
        rest, summed = scores.split(columns_of(batch, crf.features), domain_keys)
        assert len(rest.keys) < len(whole.keys) / 4
        found = summed + emissions(model, rest.with_copies(domain_keys))
        dense = whole.dense @ model.dense_weights(whole.dense.shape[1])
        assert dense.any() and not rest.dense.size
        assert np.abs(found - emissions(model, whole) - dense).max() < 1e-4

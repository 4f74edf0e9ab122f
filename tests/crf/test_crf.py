"""The kernels against enumeration, finite differences, CRFsuite and scikit-learn."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from crf_helpers import fit, training_set
from nearner.crf import lattice
from nearner.crf.keys import KeyTable, first_place
from nearner.crf.lbfgs import Posterior
from nearner.crf.matrix import Matrix, concatenate
from nearner.crf.model import Model
from nearner.crf.numbered import Numbered
from nearner.crf.problem import Training
from nearner.crf.scheme import Scheme
from nearner.files.errors import NearnerError

EXACT = Training(trainer="lbfgs", variance=2.0, tolerance=1e-12)


def scheme_of(kind, labels):
    return Scheme(kind, tuple(f"L{i}" for i in range(labels)))


def random_matrix(random, lengths, features=12, dense=0):
    words = sum(lengths)
    keys = [random.choice(features, random.integers(1, 5), replace=False) + 1 for _ in range(words)]
    return Matrix(
        np.concatenate(keys).astype(np.uint64),
        np.cumsum([0, *map(len, keys)]),
        np.cumsum([0, *lengths]),
        random.normal(size=(words, dense)).astype(np.float32),
        np.zeros(words, int),
    )


def random_model(random, scheme, features=12, dense=0, spread=1.0):
    keys = KeyTable(np.arange(1, features + 1, dtype=np.uint64))
    weights = random.normal(size=(features + dense, len(scheme))) * spread
    return Model.of(scheme, keys, weights, random.normal(size=(len(scheme), len(scheme))))


def design(matrix, features=12):
    rows = np.zeros((len(matrix), features))
    rows[np.repeat(np.arange(len(matrix)), np.diff(matrix.starts)), matrix.keys - 1] = 1
    return np.hstack([rows, matrix.dense])


def emissions(model, matrix):
    known = len(model.features)
    weights = np.delete(model.weights, known, axis=0)[:, : len(model.scheme)]
    return design(matrix, known) @ weights


def is_valid(scheme, path):
    """Validity from the tags' names, apart from the scheme's own tables."""
    names = [("O", None)] + [(r, n) for n in range(len(scheme.labels)) for r in scheme.roles]
    tags = [("O", None), *(names[tag] for tag in path), ("O", None)]
    for (role, label), (next_role, next_label) in itertools.pairwise(tags):
        if next_role in "IL" and (role not in "BI" or label != next_label):
            return False
        if scheme.kind == "bilou" and role in "BI" and next_role not in "IL":
            return False
    return True


def enumerate_paths(scheme, scores, transitions):
    paths = itertools.product(range(len(scheme)), repeat=len(scores))
    paths = np.array([path for path in paths if is_valid(scheme, path)])
    totals = scores[np.arange(len(scores)), paths].sum(axis=1)
    return paths, totals + transitions[paths[:, :-1], paths[:, 1:]].sum(axis=1)


CASES = [("bilou", 1, 5), ("bilou", 2, 4), ("bilou", 4, 3), ("bilou", 9, 2), ("bio", 2, 5)]
CASES += [("bilou", 3, 1), ("word", 15, 3), ("word", 70, 2)]


@pytest.mark.parametrize(("kind", "labels", "words"), CASES)
@pytest.mark.parametrize(("dtype", "error"), [(np.float32, 2e-4), (np.float64, 1e-10)])
def test_partition_and_marginals_match_enumeration(kind, labels, words, dtype, error):
    random, scheme = np.random.default_rng(words), scheme_of(kind, labels)
    tags = len(scheme)
    scores, transitions = random.normal(size=(words, tags)) * 2, random.normal(size=(tags, tags))
    chain = lattice.make_chain(transitions + scheme.transitions, scheme.limits, dtype)
    work = lattice.make_work(np.array([0, words]), tags, dtype)
    weights = np.zeros((words, work.scores.shape[1]), dtype)
    weights[:, :tags] = scores
    rows, dense = np.arange(words, dtype=np.int32), np.zeros((words, 0), np.float32)
    lattice.emit(weights, rows, np.arange(words + 1), dense, 1.0, chain.limits, work.scores)
    log_partition = lattice.forward(words, chain.factors, work)
    lattice.backward(words, chain.reversed_factors, work)

    paths, totals = enumerate_paths(scheme, scores, transitions)
    assert log_partition == pytest.approx(logsumexp(totals), abs=error)
    for t in range(words):
        expected = np.bincount(paths[:, t], np.exp(totals - logsumexp(totals)), tags)
        assert work.marginals[t, :tags] == pytest.approx(expected, abs=error)


@pytest.mark.parametrize(
    ("scheme", "words"),
    [(scheme_of(kind, n), words) for kind, n, words in CASES] + [(Scheme("bilou", ("A", "A")), 4)],
)
@pytest.mark.parametrize("seed", range(3))
def test_best_path_and_span_probabilities_match_enumeration(scheme, words, seed):
    random = np.random.default_rng(seed)
    model = replace(random_model(random, scheme, dense=2), temperature=1 + seed / 2)
    matrix = random_matrix(random, [words], dense=2)
    paths, totals = enumerate_paths(scheme, emissions(model, matrix), model.transitions)
    prediction = model.predict(matrix)
    assert prediction.tags.tolist() == paths[totals.argmax()].tolist()

    def named(spans):
        return [(start, end, scheme.labels[label]) for start, end, label in spans]

    shares = np.exp(totals / model.temperature - logsumexp(totals / model.temperature))
    spans_by_path = [named(scheme.decode(path)) for path in paths]
    for span, probability in zip(named(prediction.spans), prediction.probabilities, strict=True):
        expected = shares[[span in spans for spans in spans_by_path]].sum()
        assert probability == pytest.approx(expected, abs=5e-4)
    by_word = [np.bincount(tags, shares, len(scheme)) for tags in paths.T]
    assert model.marginals(matrix) == pytest.approx(np.array(by_word), abs=5e-4)


@pytest.mark.parametrize("kind", ["bilou", "bio"])
@pytest.mark.parametrize("seed", range(5))
def test_a_bonus_counts_once_for_each_mention(kind, seed):
    random, scheme = np.random.default_rng(seed), scheme_of(kind, 2)
    model, matrix = random_model(random, scheme), random_matrix(random, [4])
    paths, totals = enumerate_paths(scheme, emissions(model, matrix), model.transitions)
    totals += [2.5 * (scheme.decode(path)[:, 2] == 1).sum() for path in paths]
    best, bonus = paths[totals.argmax()].tolist(), model.mention_scores({"L1": 2.5})
    assert model.tags(matrix.without_features(), model.emissions(matrix) + bonus).tolist() == best
    with_bias = matrix.with_keys(np.full((4, 1), 99, np.uint64))
    assert model.with_added(99, bonus).tags(with_bias).tolist() == best


@pytest.mark.parametrize("spread", [1, 30, 1000])
def test_long_sentences_and_extreme_scores_stay_valid(spread):
    random, scheme = np.random.default_rng(0), scheme_of("bilou", 3)
    model, taken = random_model(random, scheme, spread=spread), random.random(5000) < 0.1
    prediction = model.predict(random_matrix(random, [5000]), taken)
    assert is_valid(scheme, prediction.tags)
    assert not prediction.tags[taken].any()
    assert len(prediction.spans) > 100
    assert np.isfinite(prediction.probabilities).all()
    assert prediction.probabilities.mean() > 0.3


def test_large_transition_scores_lose_no_span():
    random = np.random.default_rng(0)
    model, matrix = random_model(random, scheme_of("bilou", 3)), random_matrix(random, [200])
    expected = model.predict(matrix)
    raised = replace(model, transitions=model.transitions + 150).predict(matrix)
    assert raised.spans.tolist() == expected.spans.tolist()
    assert raised.probabilities == pytest.approx(expected.probabilities, abs=1e-3)
    spread = replace(model, transitions=model.transitions * 100).predict(matrix)
    assert spread.spans.tolist() == model.scheme.decode(spread.tags).tolist()


def test_training_that_diverges_says_so():
    scheme = scheme_of("bilou", 3)
    with pytest.raises(NearnerError, match="diverged"):
        fit(*labelled(np.random.default_rng(0), scheme), scheme, Training(rate=1000))


@pytest.mark.parametrize("kind", ["bilou", "bio"])
def test_spans_survive_encoding(kind):
    random, scheme = np.random.default_rng(1), scheme_of(kind, 3)
    for _ in range(50):
        edges = np.unique(random.integers(0, 21, 9))
        spans = np.column_stack([edges[:-1], edges[1:], random.integers(0, 3, len(edges) - 1)])
        spans = spans[random.random(len(spans)) < 0.6]
        tags = scheme.encode(spans, 20)
        assert is_valid(scheme, tags)
        assert scheme.decode(tags).tolist() == spans.tolist()


def labelled(random, scheme, sentences=30, dense=0):
    matrix = random_matrix(random, random.integers(1, 8, sentences).tolist(), dense=dense)
    return matrix, random_model(random, scheme, dense=dense).predict(matrix).tags


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize("model", ["crf", "maxent"])
@pytest.mark.parametrize("labels", [2, 5])
def test_gradient_matches_finite_differences(partial, model, labels):
    random, scheme = np.random.default_rng(2), scheme_of("bilou", labels)
    matrix, gold = labelled(random, scheme, 8, dense=2)
    tag_sets = np.isin(scheme.label_of, [-1, 0])[None]
    if partial:
        gold[tag_sets[0, gold]] = len(scheme)

    def prior(features):
        return random.uniform(0.5, 3, len(features))

    problem = training_set(matrix, gold, scheme, Training(model=model), tag_sets, prior).problem()
    posterior = Posterior(problem, 2.0)
    point = random.normal(size=len(posterior.inverse_curvature()))
    learnt = np.arange(len(point) if model == "crf" else posterior.split(point)[0].size)
    _, slope = posterior(point)
    for i in random.choice(learnt, 60):
        step = np.zeros(len(point))
        step[i] = 1e-5
        difference = (posterior(point + step)[0] - posterior(point - step)[0]) / 2e-5
        assert slope[i] == pytest.approx(difference, abs=1e-5)


def varied_prior(features):
    return 4.0 / np.sqrt(features.keys.astype(float))


@pytest.mark.parametrize("prior", [None, varied_prior])
@pytest.mark.parametrize("model", ["crf", "maxent"])
def test_optimum_matches_crfsuite(prior, model):
    pytest.importorskip("pycrfsuite")
    scheme = scheme_of("word", 3)  # It forbids nothing, as CRFsuite cannot.
    matrix, gold = labelled(np.random.default_rng(3), scheme, dense=2)
    ours = fit(matrix, gold, scheme, replace(EXACT, model=model), prior=prior)
    theirs = fit(matrix, gold, scheme, replace(EXACT, model=model, trainer="crfsuite"), prior=prior)
    assert np.abs(ours.weights).max() > 0.5
    assert ours.weights == pytest.approx(theirs.weights, abs=1e-3)
    assert ours.transitions == pytest.approx(theirs.transitions, abs=1e-3)


def test_prior_for_each_feature_matches_scikit_learn_on_scaled_features():
    scheme = scheme_of("bio", 1)
    matrix, gold = labelled(np.random.default_rng(4), scheme)
    ours = fit(matrix, gold, scheme, replace(EXACT, model="maxent"), prior=varied_prior)
    keys = KeyTable(np.arange(1, 13, dtype=np.uint64))
    deviations = np.sqrt(varied_prior(keys))
    theirs = LogisticRegression(C=1, fit_intercept=False, tol=1e-10, max_iter=1000)
    theirs.fit(design(matrix) * deviations, gold)
    weights = ours.weights[ours.features.find(keys.keys), :3]
    assert weights == pytest.approx((theirs.coef_ * deviations).T, abs=1e-4)


@pytest.mark.parametrize("labels", [1, 6, 20])
def test_stochastic_trainer_is_seeded_and_learns(labels):
    scheme = scheme_of("bilou", labels)
    matrix, gold = labelled(np.random.default_rng(5), scheme, 400)
    training = Training(epochs=40, dropout=0.01, rate=1.0)
    model = fit(matrix, gold, scheme, training)
    assert (model.predict(matrix).tags == gold).mean() > 0.9
    assert (fit(matrix, gold, scheme, training).weights == model.weights).all()
    assert (fit(matrix, gold, scheme, replace(training, seed=1)).weights != model.weights).any()


def test_matrices_survive_numbering_splitting_and_joining():
    matrix = random_matrix(np.random.default_rng(6), [3, 1, 4], dense=2)
    matrix.dense[5] = matrix.dense[1]
    numbered = Numbered.of(matrix, KeyTable())
    assert len(numbered.vectors[0].table) == 7
    joined = concatenate([numbered.words(a, b).matrix() for a, b in [(0, 3), (3, 3), (3, 8)]])
    for name in ["keys", "starts", "sentence_starts", "dense"]:
        assert getattr(joined, name).tolist() == getattr(matrix, name).tolist()


@pytest.mark.parametrize("highest", [5, 1000, 2**64 - 1])
def test_first_place_agrees_with_a_list_however_uneven_the_keys(highest):
    chance = np.random.default_rng(0)
    for size in [0, 1, 2, 3, 50, 500]:
        shifts = chance.integers(0, 3, size, np.uint64) * np.uint64(20)
        keys = np.sort(chance.integers(0, highest, size, np.uint64) >> shifts)
        for key in [*keys, *chance.integers(0, highest, 20, np.uint64)]:
            assert first_place(keys, key) == ([*keys].index(key) if key in keys else -1)


def test_key_table_agrees_with_a_dict():
    random, table, numbers = np.random.default_rng(7), KeyTable(capacity=2), {}
    for _ in range(5):
        keys = random.integers(0, 900, 400).astype(np.uint64) << np.uint64(random.integers(54))
        assert table.find(keys).tolist() == [numbers.get(key, -1) for key in keys]
        assert table.add(keys).tolist() == [numbers.setdefault(key, len(numbers)) for key in keys]


def test_bad_setting_is_named():
    with pytest.raises(NearnerError, match=r"training\.dropout must be"):
        Training(dropout=1.0)


def test_a_linked_word_leans_towards_the_label_of_the_word_it_points_to():
    scheme, keys = scheme_of("word", 2), np.array([1, 2, 1], np.uint64)
    weights = np.array([[0, 1, 0], [0, 0, 5]])  # Key 1 is faintly L0, and key 2 firmly L1.
    model = Model.of(scheme, KeyTable(keys), weights, np.zeros((3, 3)), agreement=2.0)
    matrix = Matrix(keys, np.arange(4), np.arange(4), np.zeros((3, 0), "f"), np.array([1, 0, 0]))
    prediction = model.predict(matrix)
    assert prediction.tags.tolist() == [2, 2, 1]
    assert prediction.probabilities[0] == pytest.approx(np.exp(2) / np.exp([0, 1, 2]).sum(), 1e-3)
    assert replace(model, agreement=0).tags(matrix).tolist() == [1, 2, 1]
    assert replace(model, min_confidence=0.9).predict(matrix).spans.tolist() == [[1, 2, 1]]

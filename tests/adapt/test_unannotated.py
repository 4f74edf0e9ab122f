"""Words whose tag is missing teach nothing."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
import spacy
from scipy.special import logsumexp
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

from nearner.adapt.completion import completed
from nearner.adapt.gold import GoldEncoder
from nearner.adapt.prior import PriorSettings
from nearner.adapt.ranking import by_statistic, frequency
from nearner.adapt.strategies import STRATEGIES, make_strategy
from nearner.adapt.strategy import StrategySettings
from nearner.crf.fit import TrainingSet
from nearner.crf.lbfgs import Posterior
from nearner.crf.problem import Training
from nearner.crf.rows import Labelled
from nearner.crf.scheme import Scheme
from nearner.files.errors import NearnerError
from nearner.formats.record import Mention, Record
from nearner.pipes.general import general_of
from nearner.pipes.loading import blank_pipeline
from nearner.study.comparison.results import load_results
from study_helpers import blank_base, marked, sample

QUICK = StrategySettings(Training(epochs=4), prior=PriorSettings(a=100, b=2))


@pytest.fixture(scope="module")
def featurise():
    nlp = blank_pipeline()
    nlp.add_pipe("nearner_sentences")
    base = blank_pipeline()
    base.add_pipe("nearner_sentences")
    base.add_pipe("nearner_crf").fit(base, sample("cardiac", 30)[27:], [])
    nlp.add_pipe("nearner_general").learnt = general_of(base)
    crf = nlp.add_pipe("nearner_crf")
    crf.name_inputs(nlp)
    return lambda records: crf.featurise(nlp, records)


def blank(record):
    return replace(record, mentions=[], unannotated=((0, len(record.text)),))


def hiding(record, hidden):
    kept = [mention for mention in record.mentions if mention not in hidden]
    return replace(record, mentions=kept, unannotated=tuple((m.start, m.end) for m in hidden))


@pytest.mark.parametrize("seed", range(12))
def test_the_loss_sums_over_the_paths_that_agree_with_the_annotation(seed, featurise):
    random, scheme = np.random.default_rng(seed), Scheme("bilou", ("A", "B"))
    words = random.choice(["A", "B", "O", "-", "-"], 4).tolist()
    annotated = frozenset("A") if seed % 2 and "B" not in words else None
    places = [(3 * n, 3 * n + 2, word) for n, word in enumerate(words)]
    mentions = [Mention(*place) for place in places if place[2] in "AB"]
    unannotated = tuple((start + seed % 2, end) for start, end, word in places if word == "-")
    record = Record("1", "aa bb cc dd", mentions, annotated=annotated, unannotated=unannotated)
    [document], encoder = featurise([record]), GoldEncoder(scheme, sum_missing_labels=True)
    labelled = Labelled(document.features, encoder.encode(document, {"A": 0, "B": 1}))
    problem = TrainingSet([labelled], scheme, Training(), encoder.tag_sets()).problem()
    posterior = Posterior(problem, 10.0)
    point = random.normal(size=len(posterior.inverse_curvature())) / 3
    weights, transitions = posterior.split(point)

    scores = np.add.reduceat(weights[problem.rows], problem.matrix.starts[:-1])
    paths = np.array([*itertools.product(range(len(scheme)), repeat=4)])
    totals = scores[range(4), paths].sum(axis=1)
    totals += (transitions + scheme.transitions)[paths[:, :-1], paths[:, 1:]].sum(axis=1)
    totals += scheme.limits[1, paths[:, 0]] + scheme.limits[2, paths[:, -1]]
    allowed = {"A": [4], "B": [8], "O": [0, 5, 6, 7, 8] if annotated else [0], "-": range(9)}
    agree = np.all([np.isin(paths[:, n], allowed[word]) for n, word in enumerate(words)], axis=0)
    expected = logsumexp(totals) - logsumexp(totals[agree]) + point @ point / 20
    assert posterior(point)[0] == pytest.approx(expected)


@pytest.mark.parametrize("name", STRATEGIES.built_in)
def test_documents_with_no_annotation_change_no_weight(name, featurise):
    target, sources = featurise(sample("immune", 8)), featurise(sample("cardiac", 8))

    def weights(target, sources):
        return make_strategy(name, sources, QUICK).fit(target).model.weights

    def blanked(documents):
        return [replace(document, record=blank(document.record)) for document in documents]

    with_blanks = weights(blanked(target[5:]) + target[:5], blanked(sources[5:]) + sources[:5])
    assert np.array_equal(with_blanks, weights(target[:5], sources[:5]))


@pytest.mark.parametrize(
    ("name", "missing_labels"),
    [*((name, "complete") for name in STRATEGIES.built_in), ("pool", "sum"), ("pool", "both")],
)
def test_hidden_mentions_are_not_learnt_as_plain_text(name, missing_labels, featurise):
    def finds_it(hide):
        records = []
        for number in range(24):
            text = f"Those {number} mice had lupus today."
            record = replace(marked(str(number), text, ("lupus", "DIS")), domain="abc"[number % 3])
            records.append(record if number < 6 else hide(record))
        documents = featurise(records)
        target = [document for document in documents if document.domain == "a"]
        sources = [document for document in documents if document.domain != "a"]
        settings = replace(QUICK, missing_labels=missing_labels)
        return bool(make_strategy(name, sources, settings).fit(target).mentions(target)[-1])

    assert finds_it(lambda record: hiding(record, record.mentions))
    if name != "auto":  # It may pick a strategy that tells these few documents apart.
        assert not finds_it(lambda record: replace(record, mentions=[]))


@pytest.mark.parametrize("trainer", ["lbfgs", "crfsuite"])
@pytest.mark.parametrize("model", ["crf", "maxent"])
def test_an_unannotated_sentence_leaves_the_optimum_where_it_was(trainer, model, featurise):
    if trainer == "crfsuite":
        pytest.importorskip("pycrfsuite")
    short = marked("1", "The mice had lupus.", ("lupus", "DIS"))
    long = replace(short, text=short.text + " Rats had lupus too.", unannotated=((20, 39),))
    settings = StrategySettings(Training(model=model, trainer=trainer, tolerance=1e-10))
    first, second = (
        make_strategy("in-domain", (), settings).fit(featurise([r])).mentions(featurise([long]))[0]
        for r in (short, long)
    )
    assert first
    assert [m.confidence for m in second] == pytest.approx([m.confidence for m in first], abs=1e-3)


def test_crfsuite_refuses_a_sentence_that_is_annotated_in_part(featurise):
    pytest.importorskip("pycrfsuite")
    record = replace(marked("1", "The mice had lupus.", ("lupus", "DIS")), unannotated=((4, 8),))
    strategy = make_strategy("in-domain", (), StrategySettings(Training(trainer="crfsuite")))
    with pytest.raises(NearnerError, match="annotated in part"):
        strategy.fit(featurise([record]))


def test_completing_a_label_leaves_unannotated_stretches_alone(featurise):
    full = marked("1", "The mice had lupus.", ("lupus", "DIS"))
    lacking = replace(full, mentions=[], annotated=frozenset())
    documents = featurise([full] * 4 + [lacking, replace(lacking, unannotated=((13, 18),))])
    strategy = make_strategy("in-domain", (), QUICK)
    *_, filled, left = completed(documents, ["DIS"], lambda docs, _: strategy.fit(docs))
    assert (len(filled.record.mentions), len(left.record.mentions)) == (1, 0)


def test_the_rankings_do_not_count_unannotated_words(featurise):
    [both], [first] = (
        featurise([Record("1", "Mice ran. Rats did too.")]),
        featurise([Record("1", "Mice ran.")]),
    )
    ours = by_statistic(frequency, both.matrix, np.array([0, 1, 0, -1, -1, -1, -1]))
    alone = by_statistic(frequency, first.matrix, np.array([0, 1, 0]))
    assert np.array_equal(ours.features.keys, alone.features.keys)
    assert np.array_equal(ours.ranks, alone.ranks)


def tagged_docs(tag):
    """Six Docs in which "lupus" is a disease, then eighteen in which it has this tag."""
    nlp, docs = blank_pipeline(), []
    for number in range(24):
        doc = nlp.make_doc(f"Those {number} mice had lupus today.")
        tags = ["O"] * 4 + ["U-DIS" if number < 6 else tag, "O", "O"]
        docs.append(Example.from_dict(doc, {"entities": tags}).reference)
    return docs


@pytest.mark.parametrize(("tag", "found"), [("-", True), ("O", False)])
def test_the_commands_learn_nothing_from_a_missing_tag(tag, found, command, tmp_path):
    corpus = tmp_path / "train.spacy"
    DocBin(docs=tagged_docs(tag)).to_disk(corpus)
    usual = ["--target", corpus, "--base", blank_base(tmp_path)]
    assert command("train", *usual, "-o", tmp_path / "ours")[0] == 0
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "training.max_epochs": 1}
    train(tmp_path / "ours/config.cfg", tmp_path / "spacys", overrides=overrides)
    for folder in ("ours", "spacys/model-best"):
        assert bool(spacy.load(tmp_path / folder)("Those 99 mice had lupus today.").ents) == found
    plan = ["--repeats", 1, "--folds", 3, "-j", 1]
    assert command("compare", *usual, *plan, "-o", tmp_path / "report")[0] == 0
    assert (load_results(tmp_path / "report").targets[0].best.overall.f == 1) == found


@pytest.mark.parametrize("scheme", ["bilou", "bio", "word"])
@pytest.mark.parametrize(("tag", "found"), [("-", True), ("O", False)])
def test_a_helper_tagger_learns_nothing_from_a_missing_tag(tag, found, scheme):
    nlp = blank_pipeline()
    nlp.add_pipe("nearner_sentences")
    helper = nlp.add_pipe("nearner_tagger", config={"scheme": scheme})
    nlp.initialize(lambda: [Example(doc, doc) for doc in tagged_docs(tag)])
    [document] = helper.featurise(nlp, [Record("1", "Those 99 mice had lupus today.")])
    assert helper.learnt.predict(document.matrix).spans.tolist() == [[4, 5, 0]] * found


def test_what_is_not_annotated_is_not_scored():
    nlp, docs = blank_pipeline(), tagged_docs("-")
    nlp.add_pipe("nearner_sentences")
    nlp.add_pipe("nearner_crf")
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in docs]
    nlp.initialize(lambda: examples)
    bare = Example(nlp.make_doc(docs[0].text), nlp.make_doc(docs[0].text))
    assert nlp.evaluate([bare])["ents_f"] is None
    assert nlp.evaluate([bare, *examples])["ents_f"] == 1

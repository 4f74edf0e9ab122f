import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import spacy
from typer.testing import CliRunner

from nearner.adapt.prior import PriorSettings
from nearner.adapt.rank_prior import RankPrior
from nearner.adapt.ranking import RANKINGS
from nearner.adapt.similarity import similarities
from nearner.adapt.strategy import StrategySettings
from nearner.cli.app import app
from nearner.crf.numbered import Vectors
from nearner.crf.problem import Training
from nearner.features.names import feature_names
from nearner.files.errors import NearnerError
from nearner.formats.record import Mention, Record
from nearner.formats.writers import write_records
from nearner.pipes.assembly import Recipe, assemble
from nearner.pipes.upstream import featurise, upstream_batches

ROOT = Path(__file__).parents[2]
CONFIG = ROOT / "configs/maxent.cfg"
FAMILIES = ["word", "affixes"]
MAXENT = StrategySettings(Training(model="maxent", trainer="lbfgs", variance=1.0, tolerance=1e-3))


@pytest.fixture(scope="module")
def nlp():
    return assemble(Recipe("unused", CONFIG), [])


def records(domain, ending, number=12):
    """Genes have their domain's own ending, and in every domain they are `expressed`."""
    chance, made = random.Random(domain), []
    for i in range(number):
        text, mentions = "", []
        for _ in range(6):
            stem = "".join(chance.choices("bcdfghklmnprt", k=5))
            text += "We saw "
            if chance.random() < 0.5:
                mentions.append(Mention(len(text), len(text) + 5 + len(ending), "Gene"))
                text += f"{stem}{ending} expressed there. "
            else:
                text += f"{stem} {chance.choice(['grow', 'move', 'die'])} there. "
        made.append(Record(f"{domain}{i}", text.strip(), mentions, domain))
    return made


@pytest.fixture(scope="module")
def corpora(nlp):
    endings = {"fly": "less", "mouse": "oxin", "yeast": "ucop", "worm": "avez"}
    return {d: featurise(nlp, "crf", FAMILIES, records(d, e)) for d, e in endings.items()}


def spans(by_document):
    return [[(m.start, m.end, m.label) for m in own] for own in by_document]


def gold(documents):
    return spans(document.record.mentions for document in documents)


def test_a_shared_context_outranks_a_domains_own_suffix(nlp, corpora):
    strategy = RankPrior(corpora["fly"] + corpora["mouse"], MAXENT)

    def ranks(ranking):
        batches = upstream_batches(nlp, "crf", [d.record for d in strategy.sources])
        names = feature_names(ranking.features.keys, batches, FAMILIES)
        return dict(zip(names, ranking.ranks, strict=True))

    merged, fly = (
        ranks(strategy.ranking("generalizability")),
        ranks(strategy.domain_rankings["fly"]),
    )
    assert fly["suffix4[0]=less"] < 20
    assert merged["suffix4[0]=less"] == len(merged)
    assert merged["word[+1]=expressed"] < 20


@pytest.mark.parametrize("trainer", ["sgd", "lbfgs", "crfsuite"])
@pytest.mark.parametrize("model", ["maxent", "crf"])
def test_tags_an_unseen_domain(corpora, model, trainer):
    if trainer == "crfsuite":
        pytest.importorskip("pycrfsuite")
    training = Training(model=model, trainer=trainer, tolerance=1e-3)
    settings = StrategySettings(training, prior=PriorSettings(a=100, b=1))
    tagger = RankPrior(corpora["fly"] + corpora["mouse"], settings).fit([])
    assert spans(tagger.mentions(corpora["yeast"])) == gold(corpora["yeast"])


@pytest.mark.parametrize("ranking", [*RANKINGS, "uniform"])
def test_a_held_out_domain_is_in_neither_the_ranking_nor_the_training(corpora, ranking):
    sources = corpora["fly"] + corpora["mouse"]
    strategy = RankPrior(sources + corpora["worm"], MAXENT)
    seen = np.concatenate([document.matrix.keys for document in sources])
    order = strategy.ranking(ranking, "worm")
    model = strategy.fit_with(order, strategy.choose(PriorSettings(ranking), {}), "worm")
    for table in [model.features, *([order.features] if order else [])]:
        assert set(table.keys) == set(seen)


def test_of_two_domains_the_held_out_one_stays_in_the_ranking_alone(corpora):
    strategy = RankPrior(corpora["fly"] + corpora["mouse"], MAXENT)
    order = strategy.ranking("generalizability", "mouse")
    assert np.array_equal(order.ranks, strategy.ranking("generalizability").ranks)
    model = strategy.fit_with(order, strategy.choose(PriorSettings(), {}), "mouse")
    assert set(model.features.keys) == {key for doc in corpora["fly"] for key in doc.matrix.keys}


def test_the_targets_labels_change_nothing(corpora):
    target = corpora["yeast"]
    wrong = [replace(d, record=replace(d.record, mentions=[Mention(0, 2, "X")])) for d in target]
    first, second = (
        RankPrior(corpora["fly"] + corpora["mouse"], MAXENT, own).fit(own)
        for own in (target, wrong)
    )
    assert np.array_equal(first.model.weights, second.model.weights)


def test_similarity_recovers_the_mixture(nlp):
    def domain(text):
        return featurise(nlp, "crf", FAMILIES, [Record("1", text)])

    domains = [domain("wing eye"), domain("tail fur")]
    assert similarities(domains, domain("Wing eye wing fur bud")) == pytest.approx([0.75, 0.25])
    assert similarities(domains, domain("bud")) == pytest.approx([0.5, 0.5])


def test_weights_follow_unlabelled_text_unless_asked_not_to(corpora):
    strategy = RankPrior(corpora["fly"] + corpora["mouse"], MAXENT, corpora["fly"])
    assert strategy.weights("similarity")["fly"] > 0.9
    assert strategy.weights("equal") == {"fly": 0.5, "mouse": 0.5}
    assert "fly (weight 1.00)" in strategy.explain()


def test_a_single_source_is_halved_and_the_user_told(corpora):
    strategy = RankPrior(corpora["fly"], MAXENT)
    assert [len(own) for own in strategy.domains.values()] == [6, 6]
    assert spans(strategy.fit([]).mentions(corpora["fly"])) == gold(corpora["fly"])
    assert "single source, two random halves" in strategy.explain()


def test_one_document_still_trains(corpora):
    strategy = RankPrior(corpora["fly"][:1], MAXENT)
    assert strategy.fit([]).labels == ("Gene",)
    assert "defaults" in strategy.explain() and "one annotated document" in strategy.explain()


def test_sources_with_different_labels_give_all_of_them(corpora):
    def renamed(document):
        mentions = [Mention(m.start, m.end, "Other") for m in document.record.mentions]
        return replace(document, record=replace(document.record, mentions=mentions))

    strategy = RankPrior(corpora["fly"] + [renamed(d) for d in corpora["mouse"]], MAXENT)
    assert strategy.fit([]).labels == ("Gene", "Other")
    assert "defaults" in strategy.explain()


@pytest.mark.parametrize("training", [Training(), MAXENT.training])
def test_dense_features_are_learnt_beside_the_ranked_ones(corpora, training):
    def marked(document):
        dense = np.zeros((len(document.matrix), 2), np.float32)
        dense[[start for start, _, _ in document.spans]] = 1
        return replace(document, features=replace(document.features, vectors=(Vectors.of(dense),)))

    sources = [marked(document) for document in corpora["fly"] + corpora["mouse"]]
    model = RankPrior(sources, StrategySettings(training)).fit([]).model
    assert (model.weights[-2:, 0] < 0).all()


def test_no_mentions_is_an_error(corpora):
    empty = [replace(d, record=replace(d.record, mentions=[])) for d in corpora["fly"]]
    with pytest.raises(NearnerError, match="no mentions"):
        RankPrior(empty, MAXENT).fit([])


def test_nearner_train_and_spacy_train_give_the_same_loadable_tagger(tmp_path):
    sources = []
    for domain, ending in [("fly", "less"), ("mouse", "oxin")]:
        write_records(records(domain, ending), tmp_path / "in" / f"{domain}.spacy")
        sources += ["--source", str(tmp_path / "in" / f"{domain}.spacy")]
    command = ["train", *sources, "--config", str(CONFIG), "-o", str(tmp_path / "ours")]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert "chosen by holding out fly" in result.output
    paths = ["--paths.train", tmp_path / "in", "--paths.dev", tmp_path / "in"]
    paths += ["--initialize.components.crf.sources", '["fly","mouse"]']
    command = [sys.executable, "-m", "spacy", "train", CONFIG, "-o", tmp_path / "theirs", *paths]
    subprocess.run(command, check=True)
    text = "We saw qwzzyless expressed there."
    found = [
        [(e.text, e._.confidence) for e in spacy.load(folder)(text).ents]
        for folder in (tmp_path / "ours", tmp_path / "theirs/model-last")
    ]
    assert found[0] == [("qwzzyless", pytest.approx(found[1][0][1], abs=1e-3))]

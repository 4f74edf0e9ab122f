"""The project's configs, on a miniature base."""

from dataclasses import asdict

import pytest
import spacy
from spacy.util import dict_to_dot, load_config

from nearner.adapt.strategy import StrategySettings
from nearner.pipes.loading import blank_pipeline
from nearner.training.evaluation import evaluate
from study_helpers import ASSETS, corpus_file, sample

CONFIGS = ASSETS.parent / "configs"
FEATURES, TRAINING = "components.crf.features", "components.crf.training"


def settings_of(name):
    return dict_to_dot(load_config(CONFIGS / f"{name}.cfg"))


def without(names, *prefixes):
    return [name for name in names if not name.startswith(prefixes)]


def changes_from(default):
    """All that each config changes in default.cfg; None removes a setting. spaCy's configs cannot
    include one another, so each is a copy."""
    pipeline, features = default["nlp.pipeline"], default[FEATURES]
    domain = pipeline.index("domain")
    from_scispacy = ["tok2vec", "tagger", "attribute_ruler", "lemmatizer"]
    return {
        "encoder": {
            "nlp.pipeline": [*pipeline[:domain], "encoder", *pipeline[domain:]],
            "components.encoder.factory": "nearner_encoder",
            FEATURES: [*features, "encoder"],
        },
        "scispacy": {
            "paths.scispacy": "en_core_sci_sm",
            "components.abbreviations.detector": "scispacy",
            **{f"components.{name}.source": "${paths.scispacy}" for name in from_scispacy},
        },
        "starter": {
            "paths.base": "training/starter-base",
            "nlp.pipeline": without(pipeline, "gazetteer"),
            "components.gazetteer.source": None,
            FEATURES: without(features, "gazetteer", "longest_match", "semantic_type"),
            f"{TRAINING}.most_features": 35000,
        },
        "paper": {
            "components.abbreviations.detector": "nearner",
            "components.crf.strategy": "in-domain",
            "components.crf.domain_variance": 1.0,
            FEATURES: settings_of("paper")[FEATURES],
            f"{TRAINING}.runs": None,
        },
    }


@pytest.mark.parametrize("name", ["encoder", "scispacy", "starter", "paper"])
def test_a_copy_of_the_default_differs_only_where_it_is_meant_to(name):
    default, copy = settings_of("default"), settings_of(name)
    changed = {key: copy.get(key) for key in {*default, *copy} if copy.get(key) != default.get(key)}
    assert changed == changes_from(default)[name]


@pytest.mark.parametrize("path", sorted(CONFIGS.rglob("*.cfg")), ids=lambda path: path.stem)
def test_no_config_restates_a_default(path):
    engine = asdict(StrategySettings())
    blocks = dict_to_dot({block: engine[block] for block in ("training", "prior")})
    nlp = blank_pipeline()
    for name, stated in load_config(path)["components"].items():
        if "factory" in stated:
            defaults = dict_to_dot(nlp.get_factory_meta(stated["factory"]).default_config or {})
            restated = [
                key
                for key, value in dict_to_dot(stated).items()
                if {**blocks, **defaults}.get(key, ...) == value
            ]
            assert not restated, name


def test_the_factory_and_the_engine_have_the_same_defaults():
    assert blank_pipeline().add_pipe("nearner_crf").settings == StrategySettings()


@pytest.mark.parametrize("config", ["default", "paper", "starter"])
def test_both_commands_train_it_alike(config, command, full_base, spacy_train, tmp_path, corpora):
    arguments = ["--config", CONFIGS / f"{config}.cfg", "--base", full_base, "-o", tmp_path / "out"]
    assert command("train", "--target", corpus_file(tmp_path, "immune"), *arguments)[0] == 0
    folders = [
        tmp_path / "out",
        spacy_train(sample("immune"), config, **{"paths.base": str(full_base)}),
    ]
    ours, spacys = (evaluate(spacy.load(folder), corpora["immune"][25:]) for folder in folders)
    assert ours == spacys
    assert ours["ents_f"] > 0.6
    assert "immune (9 documents)" in (tmp_path / "out/README.md").read_text()
    again = ["--base", tmp_path / "out", "--strategy", "in-domain", "-o", tmp_path / "again"]
    assert command("train", "--target", corpus_file(tmp_path, "cardiac"), *again)[0] == 0
    assert spacy.load(tmp_path / "again").pipe_names == spacy.load(tmp_path / "out").pipe_names


def test_the_papers_config_has_26_families():
    features = load_config(CONFIGS / "paper.cfg")["components"]["crf"]["features"]
    assert len(set(features)) == 26
    assert sum(name.startswith("gazetteer:") for name in features) == 13


@pytest.mark.parametrize("trainer", ["lbfgs", "crfsuite"])
def test_the_other_trainers_give_pipelines(trainer, spacy_train, corpora):
    if trainer == "crfsuite":
        pytest.importorskip("pycrfsuite")
    training = {"components.crf.training": {"trainer": trainer, "iterations": 25}}
    folder = spacy_train(sample("immune"), **training, **{"components.crf.strategy": "m1"})
    assert evaluate(spacy.load(folder), corpora["immune"][25:])["ents_f"] > 0.6


def test_a_strategy_without_a_target_takes_all_documents_as_sources(spacy_train):
    folder = spacy_train(sample("immune"), **{"components.crf.strategy": "out-domain"})
    assert "DIS" in spacy.load(folder).get_pipe("crf").labels

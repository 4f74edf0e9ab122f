"""Fixtures that several test folders share."""

import json
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.util import load_config

from learn_word_classes import learn_word_classes
from nearner.cli.app import main
from nearner.formats.corpus import read_corpus
from nearner.formats.docbin import write_docbin
from nearner.pipes.loading import blank_pipeline
from train_base import train_base

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "assets/sample"


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """The list of written files is the tests' own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def corpora():
    return {name: read_corpus(SAMPLE / f"{name}.txt") for name in ("immune", "cardiac")}


@pytest.fixture(scope="session")
def spacy_train(tmp_path_factory):
    """`spacy train` on some records. Returns the pipeline's folder."""

    def run(records, config="sample", **overrides):
        folder = tmp_path_factory.mktemp("trained")
        write_docbin(records, folder / "train.spacy")
        paths = dict.fromkeys(["paths.train", "paths.dev"], str(folder / "train.spacy"))
        if config == "sample":
            paths["paths.sample"] = str(SAMPLE)
        train(ROOT / f"configs/{config}.cfg", folder, overrides={**paths, **overrides})
        return folder / "model-best"

    return run


@pytest.fixture(scope="session")
def trained_folder(corpora, spacy_train):
    """The demo's pipeline, which has not seen the last five documents of either domain."""
    return spacy_train(corpora["immune"][:25] + corpora["cardiac"][:25])


@pytest.fixture(scope="session")
def trained(trained_folder):
    return spacy.load(trained_folder)


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `nearner` in this process. Returns its exit status or message, and its two outputs."""

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["nearner", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def full_base(corpora, tmp_path_factory):
    """configs/base.cfg in miniature: each gazetteer and helper tagger learns from the sample."""
    folder = tmp_path_factory.mktemp("base")
    nlp = blank_pipeline()
    gazetteer = nlp.add_pipe("nearner_gazetteer", "gazetteer")
    for name in load_config(ROOT / "configs/gazetteers.cfg")["initialize"]["components"][
        "gazetteer"
    ]["sources"]:
        gazetteer.add(name, SAMPLE / ("genes.tsv" if name == "gene" else "terms.obo"))
    nlp.to_disk(folder / "gazetteers")
    learn_word_classes(folder / "word_classes", [SAMPLE / "immune.txt", SAMPLE / "cardiac.txt"])
    write_docbin(corpora["cardiac"][:20], folder / "helper.spacy")
    train_base(
        ROOT / "configs/base.cfg",
        folder / "base",
        folder / "scores.json",
        [f"{name}={folder / 'helper.spacy'}" for name in ("pos", "chunk", "genia")],
        [
            f"paths.{name}={json.dumps(str(folder / name))}"
            for name in ("gazetteers", "word_classes")
        ],
    )
    return folder / "base"

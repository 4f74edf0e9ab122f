import json

import pytest

from nearner.formats.docbin import write_docbin
from nearner.formats.record import Mention
from nearner.pipes.assembly import Recipe
from nearner.study.benchmarks import official
from nearner.study.benchmarks.peers import PEERS, Peer
from study_helpers import blank_base, marked, sample


def test_systems_are_scored_and_peers_are_trained_once_for_a_corpus(tmp_path, monkeypatch):
    trained = []

    def train(records, _, folder):
        folder.mkdir()
        trained.append(len(records))

    first_word = Peer(train, lambda _: lambda records: [[Mention(0, 5, "GGP")] for _ in records])
    monkeypatch.setattr(official, "PEERS", {"first word": first_word})
    test = [
        marked("1", "FOXP3 gene", ("FOXP3 gene", "GGP")),
        marked("2", "FOXP3", ("FOXP3", "GGP")),
    ]
    for split, records in {
        "train": sample("immune"),
        "dev": sample("cardiac"),
        "test": test,
    }.items():
        write_docbin(records, tmp_path / f"{split}.spacy")
    (tmp_path / "test-alternatives.json").write_text(json.dumps({"1": [[0, 5]]}))
    arguments = Recipe(blank_base(tmp_path)), tmp_path / "peers"

    scores = dict(official.score_systems(tmp_path, "test", *arguments))
    assert list(scores) == ["first word", "nearner (train)", "nearner (train + dev)"]
    assert (scores["first word"]["f"], scores["first word"]["official_f"]) == (0.5, 1)
    assert "calibration_error" in scores["nearner (train)"].keys() - scores["first word"].keys()
    assert "nearner (train + dev)" not in dict(official.score_systems(tmp_path, "dev", *arguments))
    write_docbin(sample("immune", 3), tmp_path / "train.spacy")
    next(official.score_systems(tmp_path, "dev", *arguments))
    assert trained == [9, 3]
    alone = dict(official.score_systems(tmp_path, "dev", arguments[0], None))
    assert list(alone) == ["nearner (train)"]


def test_spacy_crfsuite_learns_its_training_text(tmp_path):
    pytest.importorskip("spacy_crfsuite")
    peer, records = PEERS["spacy-crfsuite"], sample("immune", 3)
    peer.train(records, [], tmp_path / "peer")
    (found,) = peer.load(tmp_path / "peer")(records[:1])
    assert len(set(found) & set(records[0].mentions)) > len(records[0].mentions) / 2

"""Options that add up, match nothing or do not apply, and scores that may be too high."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import spacy

import nearner
from nearner import NearnerError, NearnerWarning
from nearner.training.inputs import read_inputs
from study_helpers import blank_base, corpus_file, sample


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blank_base(tmp_path)
    for name in ("immune", "cardiac"):
        corpus_file(tmp_path, name)


def compare(**more):
    return nearner.compare("immune.jsonl", repeats=1, folds=2, jobs=1, **{"base": "base", **more})


def test_data_named_twice_adds_up_and_one_file_counts_once(command):
    pools = [Path("immune.jsonl"), Path("cardiac.jsonl")]
    inputs = read_inputs([], ["cardiac.jsonl", "./cardiac.jsonl"], unlabelled=pools)
    assert (len(inputs.sources), len(inputs.unlabelled)) == (9, 18)
    for name in ("gout", "lupus"):
        Path(f"{name}.txt").write_text(name)
    lists = ["--gazetteer", "D=gout.txt", "--gazetteer", "D=lupus.txt"]
    assert (
        command("train", "--target", "immune.jsonl", "--base", "base", *lists, "-o", "out")[0] == 0
    )
    doc = spacy.load("out")("gout or lupus")
    assert [span.text for span in doc.spans["gazetteer"]] == ["gout", "lupus"]


def test_one_that_takes_one_value_says_which_is_used(command):
    with pytest.warns(NearnerWarning, match="--domain is given 2 times.*the last, 'b', is used"):
        command("convert", "immune.jsonl", "-o", "a.jsonl", "--domain", "a", "--domain", "b")


@pytest.mark.parametrize("target", [None, "immune.jsonl"])
def test_a_gazetteer_beside_a_source_pipeline_is_saved(trained, target, recwarn):
    Path("terms.txt").write_text("zorblax")
    names = trained.pipe_names
    nearner.train(target, source=trained, base="base", gazetteer="Z=terms.txt", output="out")
    doc = spacy.load("out")("We gave zorblax.")
    assert [(span.text, span.label_) for span in doc.spans["gazetteer"]] == [("zorblax", "Z")]
    assert trained.pipe_names == names


@pytest.mark.parametrize("pairs", [["Disease=DIS"], ["dis=PHE", "GGP="]])
def test_a_label_map_that_matches_nothing(trained, pairs):
    for call in (
        nearner.evaluate,
        lambda _, corpus, **more: nearner.train(corpus, base="base", **more),
    ):
        with pytest.raises(NearnerError, match="matches nothing; the labels are ANA, CHE, DIS"):
            call(trained, "immune.jsonl", label_map=pairs)


def test_a_label_map_from_the_pipeline_s_side_would_do_nothing(trained):
    Path("a.jsonl").write_text(
        '{"text": "IL6 in gout", "entities": [[0, 3, "GGP"], [7, 11, "Ill"]]}'
    )
    with pytest.raises(NearnerError, match="names 'DIS', which matches nothing"):
        nearner.evaluate(trained, "a.jsonl", label_map="DIS=Ill")


def test_a_spare_entry_of_a_label_map_draws_a_warning():
    with pytest.warns(NearnerWarning, match="names 'Species', which matches nothing"):
        read_inputs([Path("immune.jsonl")], [], label_map={"Species": "ORG", "PHE": "DIS"})


@pytest.mark.filterwarnings("ignore:the pipeline was trained on")
def test_evaluate_takes_a_domain_as_tag_does(corpora, tmp_path):
    """The two domains give the same words different labels."""
    records = corpora["immune"][:12]
    swapped = [replace(r, mentions=[replace(m, label="X") for m in r.mentions]) for r in records]
    corpus_file(tmp_path, "one", records), corpus_file(tmp_path, "other", swapped)
    nlp = nearner.train(["one.jsonl", "other.jsonl"], base="base", strategy="augment")
    rows = [json.loads(line) for line in Path("other.jsonl").read_text("utf-8").splitlines()]
    scores = {}
    for domain in ("one", "other"):
        Path("test.jsonl").write_text("\n".join(json.dumps({**r, "domain": domain}) for r in rows))
        scores[domain] = nearner.evaluate(nlp, "test.jsonl")["ents_f"]
        assert scores[domain] == nearner.evaluate(nlp, "other.jsonl", domain=domain)["ents_f"]
    assert scores["other"] > scores["one"]
    with pytest.raises(
        NearnerError, match="unknown domain 'One'; the pipeline has none, one, other"
    ):
        nearner.evaluate(nlp, "test.jsonl", domain="One")


@pytest.mark.parametrize("name", ["a.jsonl", "a.spacy", "a.xml", "docs"])
def test_predicted_domains_do_not_split_a_corrected_corpus(corpora, name, recwarn):
    nlp = nearner.train(["immune.jsonl", "cardiac.jsonl"], base="base", strategy="pool")
    Path("own.jsonl").write_text('{"text": "Patients with lupus.", "domain": "mine"}')
    output = None if name == "docs" else name
    docs = list(
        nearner.tag(["immune.jsonl", "cardiac.jsonl", "own.jsonl"], model=nlp, output=output)
    )
    assert {"immune", "cardiac", "mine"} <= {doc._.domain for doc in docs}
    again = nearner.train(output or docs, base="base", strategy="augment")
    assert set(again.get_pipe("domain").labels) == {"a" if output else "target", "mine"}


def test_a_score_on_training_documents_says_so(trained_folder, corpora, tmp_path):
    corpus_file(tmp_path, "mixed", corpora["immune"][22:])
    with pytest.warns(NearnerWarning, match="trained on 3 of these 8 documents"):
        assert nearner.evaluate(trained_folder, "mixed.jsonl")["seen_documents"] == 3


def test_a_base_that_holds_a_model_of_the_target():
    inner = nearner.train("immune.jsonl", base="base")
    nearner.train("cardiac.jsonl", source=inner, base="base", output="stacked")
    with pytest.warns(NearnerWarning, match="in the base was trained on 9 of the target's 9"):
        assert len(compare(base="stacked")["leaks"]) == 1
    ruler = spacy.blank("en")
    ruler.add_pipe("entity_ruler").add_patterns([{"label": "DIS", "pattern": "lupus"}])
    nearner.train("cardiac.jsonl", source=ruler, base="base", output="stacked")
    with pytest.warns(NearnerWarning, match="The base holds a trained pipeline"):
        compare(base="stacked")
    assert compare(source="cardiac.jsonl", strategy="pool")["leaks"] == []


def test_a_source_with_nearly_the_target_s_texts(tmp_path):
    edited = [replace(record, text=f"{record.text} Revised.") for record in sample("immune")]
    corpus_file(tmp_path, "near", edited[:4] + sample("cardiac"))
    with pytest.warns(NearnerWarning, match="left out 4 document"):
        assert len(read_inputs([Path("immune.jsonl")], ["near.jsonl"]).sources) == 9
    corpus_file(tmp_path, "near", [replace(record, id=f"x{record.id}") for record in edited])
    with pytest.warns(NearnerWarning, match="9 document.* nearly the text"):
        assert compare(source="near.jsonl", strategy="pool")["leaks"]

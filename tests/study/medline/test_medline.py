"""The Medline tagger's examples, training and scores, in miniature."""

import random
from dataclasses import replace
from itertools import count

import pytest
import spacy
from seqeval.metrics import f1_score

from nearner.files.errors import NearnerError
from nearner.formats.docbin import write_docbin
from nearner.formats.record import Mention, Record
from nearner.scoring.unseen import ALL, label_scores
from nearner.study.medline import trials
from nearner.study.medline.citations import made_up_citation
from nearner.study.medline.scores import predict_findings_as_diseases
from nearner.study.medline.substitution import substituted
from nearner.study.medline.terms import Terms, with_subscripts
from nearner.training.evaluation import predict
from study_helpers import ASSETS, marked, sample
from train_medline import train_medline

CONFIG = ASSETS.parent / "configs/medline/pipeline.cfg"


def only(records, domain, *labels):
    stated = [replace(r, domain=domain, annotated=frozenset(labels)) for r in records]
    return [replace(r, mentions=r.scorable(r.mentions)) for r in stated]


def test_terms_are_new_unambiguous_and_drawn_or_in_use(tmp_path):
    (tmp_path / "drugs.txt").write_text("aspirin\nzolimab\noldimab\ntwofold\nAcid, Odd\nXYZ\n")
    (tmp_path / "diseases.txt").write_text("twofold\nzedpox\nyonpox\n")
    sources = [
        {"label": "CHE", "path": "drugs.txt", "draws": 9, "known": ".*mab"},
        {"label": "DIS", "path": "diseases.txt", "draws": 0, "tests": 9},
    ]
    corpus, texts = [Record("1", "Aspirin and oldimab")], ["Zedpox, zedpox, twofold"] * 9
    terms = Terms(sources, tmp_path, corpus)
    chosen = terms.to_teach(texts, random.Random(0))
    assert terms.to_test([term for _, term in chosen], random.Random(0)) == [("DIS", "yonpox")]
    assert sorted(chosen) == sorted(
        [("CHE", "oldimab"), ("CHE", "zolimab"), *[("DIS", "zedpox")] * 2] * 3
    )


def test_a_substituted_sentence_keeps_its_other_mentions_and_its_labels():
    corpus = only(sample("immune"), "immune", "DIS", "GGP")
    known = {(m.label, r.text[m.start : m.end]) for r in corpus for m in r.mentions}
    made = list(substituted([("DIS", "Zed-19 pox")] * 200, corpus, random.Random(0)))
    for record in made:
        found = [(m.label, record.text[m.start : m.end]) for m in record.mentions]
        assert [pair for pair in found if pair not in known] == [("DIS", "Zed-19 pox")]
    assert {(r.id, r.annotated) for r in made} == {("immune", corpus[0].annotated), ("term", None)}


def test_subscripts_and_citations():
    record = marked(
        "1", "vitamin D3, B12 and CO", *[(w, "CHE") for w in ("vitamin D3", "B12", "CO")]
    )
    assert with_subscripts([record], "CHE") == ["B(12)", "vitamin D(3)"]
    citations = [made_up_citation(["Ada B Quill"], random.Random(seed)) for seed in range(50)]
    assert all("Quill" in text for text in citations)
    assert any("Quill AB, et al." in text for text in citations)


def test_scores_match_seqeval_and_count_the_unseen():
    records = [marked(str(n), "gout and flu", ("gout", "DIS"), ("flu", "DIS")) for n in range(4)]
    found = [[Mention(0, 4, "DIS"), Mention(5, 8, "ANA")]] * 3 + [[Mention(5, 12, "DIS")]]
    row = label_scores(records, found, seen={"flu"})[ALL]
    predicted = [["B-DIS", "O", "O"]] * 3 + [["O", "B-DIS", "I-DIS"]]
    assert row["f"] == pytest.approx(f1_score([["B-DIS", "O", "B-DIS"]] * 4, predicted))
    assert row["interval"][0] < row["f"] < row["interval"][1]
    assert (row["unseen_mentions"], row["unseen_recall"]) == (4, 0.75)


def test_one_pipeline_serves_medline_and_the_other_domains(
    tmp_path, full_base, spacy_train, corpora
):
    immune, cardiac = corpora["immune"], corpora["cardiac"]
    for name, records in {
        "train/a": only(immune[:12], "medline", "DIS", "GGP", "ORG"),
        "train/b": only(immune[12:25], "genes", "GGP"),
        "train/c": only(immune[:25], "anatomy", "ANA"),
        "made-up": [Record("plain", "Quill AB, et al.")],
        "c1": (c1 := [replace(record, domain="c1") for record in cardiac[:25]]),
    }.items():
        write_docbin(records, tmp_path / f"{name}.spacy")
    for label, terms in {"DIS": "lupus\nasthma", "PHE": "fever\nrash"}.items():
        (tmp_path / f"{label}.txt").write_text(terms)
    terms = "".join(
        f"[initialize.components.findings.terms.{x}]\n"
        f'label = "{x}"\npath = "{tmp_path / x}.txt"\n\n'
        for x in ("DIS", "PHE")
    )
    terms += f'[initialize.components.phenotypes]\npath = "{ASSETS}/sample/terms.obo"\n'
    blocks = "[initialize.components.findings]\n\n[initialize.components.findings.terms]\n\n"
    config = CONFIG.read_text().partition("[initialize.components.")[0] + blocks + terms
    (tmp_path / "pipeline.cfg").write_text(config)
    old = spacy_train(c1, "default", **{"paths.base": str(full_base)})
    settings = [f'paths.base="{full_base}"', "components.crf.training.min_count=1"]
    arguments = [tmp_path, str(old), tmp_path / "c1.spacy", tmp_path / "out", False, settings]
    train_medline(tmp_path / "pipeline.cfg", *arguments)

    nlp, test = spacy.load(tmp_path / "out"), only(immune[25:], "medline", "DIS", "GGP", "ORG")
    assert label_scores(test, predict_findings_as_diseases(nlp, test), ())[ALL]["f"] > 0.6
    assert nlp.get_pipe("crf").labels == ("DIS", "GGP", "ORG")
    as_c1 = [replace(record, domain="c1") for record in cardiac[25:]]
    expected = predict(spacy.load(old), as_c1, give_domain=True)
    with nlp.select_pipes(disable=["phenotypes", "assertion"]):
        assert predict(nlp, as_c1, give_domain=True) == expected
    assert str(tmp_path) not in (tmp_path / "out/config.cfg").read_text()
    assert "patients" not in (tmp_path / "out/vocab/strings.json").read_text()


def test_trials_run_again_only_if_their_inputs_changed(tmp_path, monkeypatch):
    runs = count()
    monkeypatch.setattr(trials, "Trials", lambda *_: None)
    monkeypatch.setitem(trials.TRIALS, "choices", lambda _: [("row", {"run": next(runs)})])
    for folder in ("corpora", "base"):
        (tmp_path / folder).mkdir()

    def run(name="choices", **overrides):
        overrides["paths.base"] = str(tmp_path / "base")
        found = trials.run_trials(
            [name], CONFIG, overrides, tmp_path / "corpora", tmp_path / "done"
        )
        return dict(found)[name]["row"]["run"]

    assert [run(), run(), run(**{"components.crf.training.seed": 7}), run()] == [0, 0, 1, 0]
    for number, folder in enumerate(("corpora", "base"), 2):
        (tmp_path / folder / "file").write_text("new")
        assert run() == run() == number
    with pytest.raises(NearnerError, match="no trial is named 'choice'"):
        run("choice")

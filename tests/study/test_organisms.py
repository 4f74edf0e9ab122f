import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import html

import run_organisms
from nearner.files.errors import InputError, NearnerError
from nearner.formats.corpus import read_corpus
from nearner.formats.writers import write_records
from nearner.pipes.assembly import Recipe, assemble, change_crf, crf_of
from nearner.scoring.exact import count, precision_recall_f1
from nearner.study.organisms.experiment import run_experiment, sources_for
from nearner.study.organisms.held_out import HeldOut
from nearner.study.organisms.outputs import read_slides
from nearner.study.organisms.section import section

ROOT = Path(__file__).parents[2]
CONFIG = ROOT / "configs/maxent.cfg"
SLIDES = ROOT / "assets/published/jiang-zhai.csv"
ODD = "=<b>$x^$"


@pytest.fixture(scope="module")
def nlp():
    return assemble(Recipe("unused", CONFIG), [])


@pytest.fixture(scope="module")
def corpora():
    immune, cardiac = (read_corpus(ROOT / f"assets/sample/{n}.txt") for n in ("immune", "cardiac"))
    return {"fly": immune[:3], "mouse": immune[3:6], ODD: cardiac[:3]}


@pytest.fixture(scope="module")
def folder(corpora, tmp_path_factory):
    folder = tmp_path_factory.mktemp("organisms")
    paths = [folder / f"{name}.jsonl" for name in corpora]
    for path, records in zip(paths, corpora.values(), strict=True):
        write_records(records, path)
    run_organisms.main(paths, folder, CONFIG, SLIDES, sample=False, jobs=2)
    return folder


@pytest.fixture(scope="module")
def results(folder):
    return json.loads((folder / "results.json").read_text())


@pytest.mark.parametrize("rows", ["scores", "adapted"])
def test_scores_are_those_of_the_strategy_that_users_train(rows, corpora, results):
    nlp, target = assemble(Recipe("unused", CONFIG), []), corpora["fly"]
    change_crf(nlp, prior={"weighting": "equal"})
    crf = crf_of(nlp)
    crf.fit(nlp, [], sources_for(corpora, "fly"), target if rows == "adapted" else [])
    found = crf.learnt.mentions(crf.featurise(nlp, target))
    labels = sorted({mention.label for record in target for mention in record.mentions})
    expected = precision_recall_f1(count([record.mentions for record in target], found, labels))
    row = next(row for row in results["runs"][0][rows] if row["ranking"] == "generalizability")
    assert expected["f"] > 0
    assert {key: row[key] for key in "prf"} == expected


def test_the_held_out_labels_inform_no_choice(nlp, corpora, results):
    crf = crf_of(nlp)
    wrong = [replace(record, mentions=record.mentions[::3]) for record in corpora["fly"]]
    sources = crf.featurise(nlp, sources_for(corpora, "fly"))
    held = HeldOut(sources, crf.featurise(nlp, wrong), crf.settings)
    rows = held.scores("uniform") + held.scores("generalizability")
    for row, before in zip(rows, results["runs"][0]["scores"], strict=False):
        assert all(row[key] == before[key] for key in ("a", "b", "outside_penalty"))
        assert row["f"] != before["f"]


def test_text_of_the_held_out_corpus_is_not_trained_on(corpora):
    leaky = {**corpora, "mouse": corpora["mouse"] + corpora["fly"][:1]}
    assert sources_for(leaky, "fly") == sources_for(corpora, "fly")
    with pytest.raises(InputError, match="no mentions outside the text of fly"):
        sources_for({"fly": corpora["fly"], "copy": corpora["fly"]}, "fly")


def test_one_corpus_is_too_few(nlp, corpora):
    with pytest.raises(NearnerError, match="at least two"):
        run_experiment(nlp, {"fly": corpora["fly"]}, 1)


def test_the_table_holds_every_score_and_no_formula(folder, results):
    rows = list(csv.DictReader((folder / "scores.csv").read_text().splitlines()))
    scores = [100 * row["f"] for run in results["runs"] for row in run["scores"]]
    assert [float(row["f1"]) for row in rows] == pytest.approx(scores, abs=0.006)
    assert rows[-1]["target"] == f"'{ODD}"
    assert results["format"] == 1


def test_the_section_shows_the_slides_and_keeps_names_as_text(folder, results):
    page = html.fromstring((folder / "section.html").read_text("utf-8"))
    first = [cell.text for cell in page.xpath("(//table)[1]//tbody/tr[2]/td")]
    assert first[:2] + first[-4:] == ["fly", "generalizability", "59.1", "13.9", "22.5", "+5.9"]
    assert ODD in page.text_content() and not page.xpath("//b")
    assert "stand-in" in page.text_content()
    assert len(page.xpath("//figure/svg")) == 6
    assert results["runs"][0]["general"][0] in page.text_content()


def test_sample_results_are_marked(results):
    assert "Sample results" in section({**results, "sample": True, "runs": results["runs"][:1]}, [])


def test_another_table_is_not_taken_for_the_slides():
    with pytest.raises(InputError, match="must have the columns"):
        read_slides(ROOT / "assets/published/collier-table4.csv")

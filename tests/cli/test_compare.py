import csv
import json
import shutil
from dataclasses import replace

import lxml.html
import pytest
from typer.testing import CliRunner

from nearner.cli.app import app
from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.reading import read_records
from nearner.pipes.assembly import Recipe
from nearner.study.comparison.results import load_results
from nearner.study.report.page import render
from nearner.training.evaluation import evaluate
from nearner.training.inputs import Inputs
from nearner.training.pipeline import train_pipeline
from study_helpers import blank_base, corpus_file, marked, sample


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    blank_base(folder)
    for name in ("immune", "cardiac"):
        corpus_file(folder, name)
    return folder


@pytest.fixture(scope="module")
def compare(home):
    def run(output, *more, target=home / "immune.jsonl"):
        usual = ["--base", home / "base", "--repeats", 1, "--folds", 3, "-j", 1, "-o", output]
        arguments = map(str, ["compare", "--target", target, *usual, *more])
        return CliRunner().invoke(app, list(arguments), catch_exceptions=False).stdout

    return run


@pytest.fixture(scope="module")
def full(compare, home):
    said = compare(home / "full", "--source", home / "cardiac.jsonl", "--both-directions")
    return home / "full", said


def names(target):
    return [strategy.name for strategy in target.strategies]


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_both_directions_get_an_answer_scores_and_curves(full):
    folder, said = full
    results = load_results(folder)
    assert [(t.name, t.sources) for t in results.targets] == [
        ("immune", ["cardiac"]),
        ("cardiac", ["immune"]),
    ]
    for target in results.targets:
        assert names(target) == ["in-domain", "out-domain", "pool", "stack", "relabel", "augment"]
        assert f"On {target.name}, {target.best.name} scores best" in said
        alone, helped = target.curves.values()
        assert alone[-1] == (6, target.strategies[0].overall.f) and alone[0][1] < helped[0][1]
        for own in target.strategies:
            assert own.gain.value == pytest.approx(own.overall.f - target.strategies[0].overall.f)
            assert own.f1.low < own.overall.f < own.f1.high and not own.halves
    assert str(folder / "report.html") in said
    scores = [100 * own.overall.f for target in results.targets for own in target.strategies]
    table = rows(folder / "strategies.csv")
    assert [float(row["f1"]) for row in table] == pytest.approx(scores, abs=1e-4)


def test_the_page_comes_from_the_results_alone_and_fetches_nothing(full):
    text = (full[0] / "report.html").read_text("utf-8")
    assert text == render({"": load_results(full[0])})
    page = lxml.html.fromstring(text)
    ids = page.xpath("//@id")
    links = page.xpath("//@src | //@*[contains(name(), 'href')]")
    assert len(set(ids)) == len(ids) and set(links) <= {f"#{id}" for id in ids}
    assert len(page.xpath("//svg")) == 8 and page.xpath("//mark") and not page.xpath("//script")


def test_the_brat_folder_holds_every_error_of_the_best_strategy(full):
    target = load_results(full[0]).targets[0]
    labels = [m.label for r in read_records(full[0] / target.disagreements) for m in r.mentions]
    misses = sum(sum(row) - row[n] for n, row in enumerate(target.best.confusion[:-1]))
    assert sum(label.endswith("_gold") for label in labels) == misses > 0


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "damaged"),
        (lambda text: "[]", "not a results file"),
        (lambda text: json.dumps({"format": 2}), "format 2 is newer"),
        (lambda text: text.replace('"folds": 3', '"folds": "x"'), "results.json, folds: damaged"),
        (lambda text: text.replace('"DIS": {', '"X": {'), "do not fit the labels"),
    ],
)
def test_damaged_and_newer_results_are_refused(full, tmp_path, damage, message):
    (tmp_path / "results.json").write_text(damage((full[0] / "results.json").read_text()))
    with pytest.raises(InputError, match=message):
        load_results(tmp_path)


def test_one_corpus_gets_a_curve_and_a_rerun_keeps_edits(compare, tmp_path):
    assert "in-domain training gives F1" in compare(tmp_path, "--ablation")
    results = load_results(tmp_path)
    (target,) = results.targets
    assert names(target) == list(target.curves) == ["in-domain"]
    assert [row["without"] for row in rows(tmp_path / "ablation.csv")] == results.features
    assert any(change.value for change in target.ablation.values())
    edited = next((tmp_path / "disagreements-immune").glob("*.ann"))
    edited.write_text("")
    shutil.rmtree(tmp_path / "folds")
    for _ in range(2):
        compare(tmp_path)
    assert edited.read_text() == "" and not (tmp_path / "ablation.csv").exists()
    folders = sorted(path.name for path in tmp_path.glob("disagreements*"))
    assert folders == ["disagreements-immune", load_results(tmp_path).targets[0].disagreements]


def test_a_pipeline_serves_out_domain_and_stack(compare, home, tmp_path):
    nlp, _ = train_pipeline(Inputs(sample("cardiac", 30)), Recipe(str(home / "base")), "in-domain")
    nlp.to_disk(source := tmp_path / "pipeline")
    assert "trained on any of the target's" in compare(tmp_path / "out", "--source", source)
    (target,) = load_results(tmp_path / "out").targets
    alone, stacked, as_it_is = (own.overall.f for own in target.strategies)
    assert names(target) == ["in-domain", "stack", "out-domain"]
    assert as_it_is == evaluate(nlp, sample("immune"))["ents_f"] and stacked > alone
    with pytest.raises(NearnerError, match="'pool' needs a corpus as --source; a pipeline serves"):
        compare(tmp_path / "out", "--source", source, "--strategy", "m3")


def test_rank_prior_is_offered_and_shared_documents_leave_the_source(compare, tmp_path):
    source = corpus_file(tmp_path, "other", [*sample("cardiac"), *sample("immune", 2)])
    with pytest.warns(NearnerWarning, match="left out 2 document"):
        compare(tmp_path / "out", "--source", source, "--strategy", "rank-prior")
    results = load_results(tmp_path / "out")
    assert names(results.targets[0]) == ["in-domain", "rank-prior"]
    assert results.targets[0].strategies[1].fits == 1 and results.corpora[1].documents == 9


@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
def test_odd_names_stay_text_and_split_words_count_as_misses(compare, tmp_path):
    label, name = "=<b>$x^$", "@<i>$\\y$"
    records = [
        marked(
            f"../<u>{n}", f"<script> gout \x1b[1m case {n} of rats", ("gout", label), ("rat", label)
        )
        for n in range(6)
    ]
    said = compare(tmp_path / "out", target=corpus_file(tmp_path, name, records))
    assert f"count as misses: 6 in {name}" in said
    assert load_results(tmp_path / "out").targets[0].best.overall.r == 0.5
    text = (tmp_path / "out" / "report.html").read_text("utf-8")
    page = lxml.html.fromstring(text)
    assert "\x1b" not in text and not page.xpath("//script | //i | //u")
    assert page.xpath("//th[text()=$label]", label=label)
    (row,) = rows(tmp_path / "out" / "labels.csv")
    assert (row["target"], row["label"]) == (f"'{name}", f"'{label}")


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--folds", 10], "immune: 9 distinct documents are too few for 10 folds; give --folds 9"),
        (["--strategy", "best"], "no strategy is named 'best'"),
        (["--strategy", "pool"], "'pool' needs a corpus as --source"),
        (["--both-directions"], "needs just one --source"),
    ],
)
def test_impossible_requests_are_refused(compare, tmp_path, more, message):
    with pytest.raises(NearnerError, match=message):
        compare(tmp_path, *more)


def test_mentions_in_one_document_are_too_few(compare, tmp_path):
    first, *rest = sample("immune")
    target = corpus_file(tmp_path, "few", [first, *(replace(r, mentions=[]) for r in rest)])
    with pytest.raises(NearnerError, match="few: cross-validation needs mentions in two"):
        compare(tmp_path / "out", target=target)


def test_someone_elses_files_are_not_overwritten(compare, tmp_path):
    (tmp_path / "labels.csv").write_text("mine")
    with pytest.raises(InputError, match=r"holds 'labels\.csv', and nearner did not write it"):
        compare(tmp_path)

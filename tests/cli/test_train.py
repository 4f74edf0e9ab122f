"""`nearner train` and `nearner evaluate`."""

import json
from dataclasses import replace

import pytest
import spacy

from nearner.files.errors import NearnerWarning
from nearner.pipes.loading import blank_pipeline
from nearner.training.evaluation import evaluate
from study_helpers import corpus_file, sample


@pytest.fixture
def train(command, tmp_path, trained_folder):
    def run(*arguments):
        return command("train", "--base", trained_folder, "-o", tmp_path / "out", *arguments)

    return run


@pytest.fixture
def files(tmp_path):
    return [corpus_file(tmp_path, name, sample(name, 15)) for name in ("immune", "cardiac")]


def relabelled(records, rename):
    return [
        replace(r, mentions=[replace(m, label=new) for m in r.mentions if (new := rename(m.label))])
        for r in records
    ]


@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
@pytest.mark.parametrize("strategy", ["m1", "M2", "pool", "stack", "relabel", "augment", "auto"])
def test_each_strategy_gives_a_pipeline_for_its_target(strategy, train, files, tmp_path, corpora):
    status, _, said = train("--target", files[0], "--source", files[1], "--strategy", strategy)
    assert status == 0
    assert ("Chose " in said) == (strategy == "auto")
    nlp = spacy.load(tmp_path / "out")
    assert evaluate(nlp, corpora["immune"][25:])["ents_f"] > (0.3 if strategy == "M2" else 0.6)
    assert nlp(corpora["cardiac"][0].text)._.domain == "immune"


def test_a_source_without_a_label_does_not_teach_that_it_is_absent(train, tmp_path, corpora):
    """The source is full of "patients", and marks none as an organism."""
    target = corpus_file(tmp_path, "target", sample("immune", 3))
    records = relabelled(corpora["cardiac"] + corpora["immune"][3:25], lambda x: x != "ORG" and x)
    source = corpus_file(tmp_path, "source", records)
    recalls = []
    for sources in [[], ["--source", source, "--strategy", "pool"]]:
        assert train("--target", target, *sources)[0] == 0
        scores = evaluate(spacy.load(tmp_path / "out"), corpora["immune"][25:])["ents_per_type"]
        recalls.append({label: own["r"] for label, own in scores.items()})
    assert recalls[1]["ORG"] >= 0.9 * recalls[0]["ORG"] > 0.3
    assert recalls[1]["GGP"] > recalls[0]["GGP"]


@pytest.fixture
def one_label_files(tmp_path, corpora):
    records, folder = corpora["immune"][:24], tmp_path / "parts"
    folder.mkdir()
    return [
        corpus_file(folder, label, relabelled(records[n::3], {label: label}.get))
        for n, label in enumerate(["DIS", "GGP", "ORG"])
    ]


@pytest.mark.parametrize("as_folder", [False, True])
def test_targets_of_one_label_each_add_up(as_folder, train, one_label_files, tmp_path, corpora):
    targets = [tmp_path / "parts"] if as_folder else [*one_label_files, one_label_files[0]]
    with pytest.warns(NearnerWarning, match="taken as not annotated") as warned:
        assert train(*(part for path in targets for part in ("--target", path)))[0] == 0
    assert len(warned) == 3
    assert "DIS.jsonl has no mention of GGP, ORG" in str(warned[0].message)
    scores = evaluate(spacy.load(tmp_path / "out"), corpora["immune"][25:])["ents_per_type"]
    assert min(scores[label]["r"] for label in ("DIS", "GGP", "ORG")) > 0.5


@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
def test_a_label_is_not_scored_where_it_is_not_annotated(command, one_label_files, trained_folder):
    folder = one_label_files[0].parent
    assert command("evaluate", trained_folder, folder, "--json", folder / "../s.json")[0] == 0
    assert json.loads((folder / "../s.json").read_text())["ents_p"] > 0.9


def test_a_pipeline_built_on_the_starter_serves_every_domain(command, files, tmp_path, corpora):
    arguments = ["--target", files[0], "--base", "nearner", "-o", tmp_path / "out"]
    assert command("train", *arguments)[0] == 0
    nlp = spacy.load(tmp_path / "out")
    assert nlp.pipe_names[-5:] == ["domain", "general", "crf", "linker", "assertion"]
    assert evaluate(nlp, corpora["immune"][25:])["ents_f"] > 0.6


def test_labels_must_be_shared_or_mapped(train, files, tmp_path):
    renamed = relabelled(sample("cardiac"), {"DIS": "Disease", "PHE": "Sign"}.get)
    arguments = ["--target", files[0], "--source", corpus_file(tmp_path, "other", renamed)]
    assert "--label-map Disease=DIS" in train(*arguments)[0]
    assert train(*arguments, "--label-map", "Disease=DIS", "--strategy", "pool")[0] == 0
    assert "Sign" not in spacy.load(tmp_path / "out").get_pipe("crf").labels


def test_any_trained_pipeline_can_be_the_source_and_is_saved_inside(train, tmp_path, corpora):
    source = spacy.blank("en")
    known = {(r.text[m.start : m.end], m.label) for r in corpora["immune"] for m in r.mentions}
    source.add_pipe("entity_ruler").add_patterns([{"pattern": t, "label": x} for t, x in known])
    source.to_disk(tmp_path / "ruler")
    target, scores = corpus_file(tmp_path, "immune", sample("immune", 4)), []
    for sources in [[], ["--source", tmp_path / "ruler", "--strategy", "stack"]]:
        assert train("--target", target, *sources)[0] == 0
        if sources:
            (tmp_path / "ruler").rename(tmp_path / "moved")
        scores.append(evaluate(spacy.load(tmp_path / "out"), corpora["immune"][25:])["ents_f"])
    assert scores[1] > scores[0] + 0.1
    assert train("--source", tmp_path / "moved")[0] == 0
    assert spacy.load(tmp_path / "out").pipe_names == ["entity_ruler"]
    refused = train("--target", target, "--source", tmp_path / "moved", "--strategy", "pool")
    assert "needs corpora" in refused[0]


def test_a_gazetteer_joins_a_base_that_has_none(command, files, tmp_path):
    blank_pipeline().to_disk(tmp_path / "blank")
    (tmp_path / "terms.csv").write_text("id,name\nX:1,rheumatoid arthritis\n")
    arguments = ["--base", tmp_path / "blank", "--gazetteer", f"DIS={tmp_path / 'terms.csv'}"]
    assert command("train", "--target", files[0], *arguments, "-o", tmp_path / "out")[0] == 0
    (tmp_path / "terms.csv").unlink()
    doc = spacy.load(tmp_path / "out")("The patients had rheumatoid arthritis.")
    assert (doc.ents[-1].label_, doc.ents[-1].kb_id_) == ("DIS", "X:1")


def test_documents_in_both_corpora_leave_the_source(train, files, tmp_path):
    mixed = corpus_file(tmp_path, "mixed", sample("cardiac") + sample("immune", 2))
    with pytest.warns(NearnerWarning, match="left out 2 document"):
        assert train("--target", files[0], "--source", mixed, "--strategy", "pool")[0] == 0


def test_a_folder_of_other_things_is_never_replaced(train, files, tmp_path):
    assert train("--target", files[0])[0] == 0
    (tmp_path / "out/notes.txt").write_text("mine")
    assert "holds 'notes.txt'" in train("--target", files[0])[0]
    assert (tmp_path / "out/notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a corpus"),
        (["--target", "absent.txt"], "absent.txt"),
        (["--source", "{}", "--strategy", "pool"], "needs --target"),
        (["--target", "{}", "--strategy", "stack"], "needs a source"),
        (["--target", "{}", "--label-map", "DIS"], "takes OLD=NEW"),
        (["--target", "{}", "--config", "{}"], "cannot be used with the base"),
    ],
)
def test_mistakes_get_one_line(arguments, message, train, files, tmp_path):
    status = train(*(argument.format(files[0]) for argument in arguments))[0]
    assert status.startswith("error: ")
    assert message in status
    assert not (tmp_path / "out").exists()


def test_evaluate_scores_the_labels_that_the_corpus_has(command, trained_folder, tmp_path):
    records = relabelled(sample("immune", 3), {"DIS": "Disease"}.get)
    corpus, out = corpus_file(tmp_path, "x", records), tmp_path / "scores.json"
    assert "--label-map Disease=DIS" in command("evaluate", trained_folder, corpus)[0]
    arguments = ["--label-map", "Disease=DIS", "--json", out]
    status, table, _ = command("evaluate", trained_folder, corpus, *arguments)
    scores = json.loads(out.read_text())
    assert status == 0
    assert scores["mentions"] == {"DIS": sum(len(record.mentions) for record in records)}
    assert scores["ents_f"] > 0.9
    assert f"{100 * scores['ents_f']:.1f}" in table
    assert "Not scored, as the corpus has none: ANA, CHE, GGP, ORG, PHE" in table


def test_evaluate_merges_two_of_the_pipelines_labels(command, trained_folder, tmp_path):
    corpus, figures = corpus_file(tmp_path, "cardiac"), []
    for more in [[], ["--label-map", "PHE=DIS"]]:
        assert command("evaluate", trained_folder, corpus, "--json", tmp_path / "s", *more)[0] == 0
        figures.append(json.loads((tmp_path / "s").read_text()))
    apart, merged = figures
    assert merged["mentions"]["DIS"] == apart["mentions"]["DIS"] + apart["mentions"]["PHE"]
    assert merged["ents_f"] >= apart["ents_f"]
    assert "PHE" not in merged["unscored_labels"]

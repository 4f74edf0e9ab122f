"""Starting from the base's general tagger."""

import shutil
from dataclasses import replace

import pytest
import spacy

import nearner
from study_helpers import blank_base, corpus_file, sample

LABELS = {"GGP": "Gene", "DIS": "Illness"}


def renamed(records):
    """With labels of the user's own, and only two."""
    return [
        replace(
            r, mentions=[replace(m, label=LABELS[m.label]) for m in r.mentions if m.label in LABELS]
        )
        for r in records
    ]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, records = tmp_path_factory.mktemp("general"), renamed(sample("cardiac", 30))
    return corpus_file(folder, "few", records[:8]), corpus_file(folder, "rest", records[8:])


def test_few_documents_gain_from_it_whatever_their_labels_are_called(files):
    few, rest = files
    alone, general = (
        nearner.evaluate(nearner.train(few, base="nearner", strategy=strategy), rest)["ents_f"]
        for strategy in ("in-domain", "general")
    )
    assert general > alone + 0.05


def test_the_users_boundaries_win(tmp_path):
    def widened(record):
        genes = [m for m in record.mentions if m.label == "GGP" and m.start]
        starts = [record.text.rfind(" ", 0, m.start - 1) + 1 for m in genes]
        wide = [replace(m, start=start) for m, start in zip(genes, starts, strict=True)]
        return replace(
            record, mentions=[m for m in wide if "." not in record.text[m.start : m.end]]
        )

    records = list(map(widened, sample("cardiac", 30)))
    nlp = nearner.train(
        corpus_file(tmp_path, "wide", records[:20]), base="nearner", strategy="general"
    )
    assert nearner.evaluate(nlp, corpus_file(tmp_path, "rest", records[20:]))["ents_f"] > 0.5


def test_auto_chooses_it_and_the_saved_pipeline_stands_alone(command, files, tmp_path):
    base, out = tmp_path / "base", tmp_path / "out"
    spacy.load("nearner").to_disk(base)
    status, _, said = command(
        "train", "--target", files[0], "--base", base, "--name", "heart", "-o", out
    )
    assert (status, "Chose general" in said) == (0, True)
    expected = nearner.evaluate(nearner.train(files[0], base=base), files[1])
    shutil.rmtree(base)
    assert spacy.load(out).meta["name"] == "heart"
    assert nearner.evaluate(out, files[1]) == expected


def test_a_second_round_starts_from_the_same_general_tagger(files, tmp_path):
    first = nearner.train(files[0], base="nearner", strategy="general", output=tmp_path / "first")
    second = nearner.train(files[0], base=tmp_path / "first", strategy="general")
    assert second.pipe_names == first.pipe_names
    assert nearner.evaluate(second, files[1]) == nearner.evaluate(first, files[1])


def test_compare_ranks_it(files):
    results = nearner.compare(files[1], base="nearner", repeats=1, folds=2, jobs=1)
    assert {one["name"] for one in results["targets"][0]["strategies"]} == {"in-domain", "general"}


def test_auto_leaves_out_a_general_tagger_that_knows_the_target(trained_folder, tmp_path):
    nlp = nearner.train(corpus_file(tmp_path, "immune"), base=trained_folder)
    assert "general" not in nlp.pipe_names


def test_a_base_without_a_tagger_is_explained(files, tmp_path):
    with pytest.raises(nearner.NearnerError, match="give --base en_nearner_md"):
        nearner.train(files[0], base=blank_base(tmp_path), strategy="general")


def test_a_name_is_no_path(files):
    with pytest.raises(nearner.NearnerError, match="only letters"):
        nearner.train(files[0], name="../up")

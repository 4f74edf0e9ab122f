"""What a user's pipeline takes over from its base: ids, and files."""

from dataclasses import replace

import pytest
import spacy

import nearner
from study_helpers import corpus_file, sample


def linked(nlp, label):
    spans = (span for r in sample("immune", 12) for span in nlp(r.text).ents)
    return {span.text: span.kb_id_ for span in spans if span.label_ == label and span.kb_id_}


def test_a_label_that_means_one_of_the_bases_keeps_its_ids(whole_folder, tmp_path):
    records = [
        replace(r, mentions=[replace(m, label="Illness") for m in r.mentions if m.label == "DIS"])
        for r in sample("immune", 12)
    ]
    nearner.train(corpus_file(tmp_path, "own", records), base=whole_folder, output=tmp_path / "out")
    ours, theirs = (
        linked(spacy.load(whole_folder), "DIS"),
        linked(spacy.load(tmp_path / "out"), "Illness"),
    )
    assert len(ours.keys() & theirs.keys()) >= 3
    assert all(theirs[text] == ours[text] for text in ours.keys() & theirs.keys())


@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
@pytest.mark.parametrize(
    "options", [{"strategy": "general"}, {"strategy": "stack", "source": "nearner"}]
)
def test_the_saved_pipeline_holds_each_resource_once(options, tmp_path):
    def size(folder):
        return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())

    target, out = corpus_file(tmp_path, "immune"), tmp_path / "out"
    nlp = nearner.train(target, base="nearner", output=out, **options)
    base = spacy.load("nearner").path
    assert size(out) < size(base) + size(base / "word_classes") / 2
    assert nearner.evaluate(out, target) == nearner.evaluate(nlp, target)

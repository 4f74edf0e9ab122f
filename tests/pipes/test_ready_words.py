"""Words that a pipeline has ready save work, and change nothing."""

import pytest
import spacy

from nearner.files.errors import InputError
from nearner.phenotypes.finder import Finder
from nearner.training.ready_words import ready_words
from pipe_helpers import TEXTS, results


@pytest.fixture
def folder(whole_folder, tmp_path):
    nlp = spacy.load(whole_folder)
    nlp.tokenizer.ready = ready_words(nlp, TEXTS[:1])
    nlp.to_disk(tmp_path / "ready")
    return tmp_path / "ready"


def test_only_other_words_are_worked_out_and_the_results_are_the_same(
    whole_folder, folder, monkeypatch
):
    plain = spacy.load(whole_folder)
    expected, asked, row_of = [*map(results, plain.pipe(TEXTS))], [], Finder._row_of
    monkeypatch.setattr(
        Finder, "_row_of", lambda own, word: asked.append(word) or row_of(own, word)
    )
    assert [*map(results, spacy.load(folder).pipe(TEXTS))] == expected
    assert "cardiomyopathy" in asked and "rheumatoid" not in asked


def test_rows_of_another_gazetteer_or_ontology_are_not_used(whole_folder, folder, tmp_path):
    terms = tmp_path / "other.obo"
    terms.write_text("format-version: 1.2\n\n[Term]\nid: X:1\nname: damaged joint\n")
    nlp = spacy.load(folder)
    nlp.get_pipe("gazetteer").add("disease", terms, variants=False)
    (tmp_path / "risks.txt").write_text("the risk\n")
    nlp.get_pipe("gazetteer").add("risks", tmp_path / "risks.txt")
    nlp.get_pipe("phenotypes").initialize(path=terms)
    doc = nlp("A damaged joint raises the risk.")
    assert [span.text for span in doc.spans["gazetteer"]] == ["damaged joint", "the risk"]
    assert [span.kb_id_ for span in doc.spans["phenotypes"]] == ["X:1"]


def test_they_go_with_the_pipelines_bytes(whole_folder, folder):
    copy = spacy.load(whole_folder).from_bytes(spacy.load(folder).to_bytes())
    assert copy.tokenizer.to_bytes() == (folder / "tokenizer").read_bytes()


def test_a_damaged_file_is_named_and_another_tokenizers_is_passed_over(folder):
    file = folder / "tokenizer"
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(InputError, match=r"tokenizer.*damaged"):
        spacy.load(folder)
    spacy.blank("en").tokenizer.to_disk(file)
    assert spacy.load(folder).tokenizer.ready is None

import copy
import pickle

import pytest
import spacy
from spacy.tokens import Doc, SpanGroup
from spacy.util import load_model_from_config

from nearner.features.extract import extract
from nearner.pipes.producers import Producers
from nearner.text.batch import Batch

TEXT = "Renal\n cysts of the kidney"
EXPECTED = [("Renal\n cysts", "signs", "S:1"), ("cysts", "signs", "S:2"), ("kidney", "organs", "")]


def spans(doc):
    return [(span.text, span.label_, span.kb_id_) for span in doc.spans["gazetteer"]]


@pytest.fixture
def nlp(tmp_path):
    (tmp_path / "signs.tsv").write_text("S:1\trenal cyst\nS:2\tcyst\n")
    (tmp_path / "organs.txt").write_text("kidney\n")
    sources = {
        "signs": {"path": str(tmp_path / "signs.tsv")},
        "organs": str(tmp_path / "organs.txt"),
    }
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "nearner.Tokenizer.v1"}}})
    nlp.add_pipe("nearner_gazetteer", "gazetteer")
    nlp.config["initialize"]["components"]["gazetteer"] = {"sources": sources}
    nlp.initialize()
    return nlp


@pytest.mark.parametrize(
    "group_of",
    [
        lambda doc: next(iter(doc.spans.values())),
        lambda doc: dict(doc.spans)["gazetteer"],
        lambda doc: doc.spans.pop("gazetteer"),
        lambda doc: doc.spans.copy()["gazetteer"],
        lambda doc: copy.copy(doc.spans)["gazetteer"],
        lambda doc: SpanGroup(doc) + doc.spans.get("gazetteer"),
    ],
)
def test_spans_that_are_made_late_are_whole_by_every_way_to_them(nlp, group_of):
    doc = nlp(TEXT)
    assert [(span.text, span.label_, span.kb_id_) for span in group_of(doc)] == EXPECTED


def test_spans_that_are_made_late_fit_the_tokens_as_they_are_then(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert spans(doc) == [EXPECTED[0], EXPECTED[2]]


def test_spans_first_read_in_a_memory_zone_outlive_it_with_their_doc(nlp):
    doc = nlp(TEXT)
    with nlp.memory_zone():
        del doc.spans["gazetteer"][0]
    assert spans(doc) == EXPECTED[1:]


def test_spans(nlp):
    docs = list(nlp.pipe(["renal", "", "cysts", TEXT]))
    assert [spans(doc) for doc in docs] == [[], [], [("cysts", "signs", "S:2")], EXPECTED]
    doc = docs[-1]
    assert [(span.start, span.end) for span in doc.spans["gazetteer"]] == [(0, 3), (2, 3), (5, 6)]
    assert [doc.text[s.start_char : s.end_char] for s in doc.spans["gazetteer"]] == [
        text for text, _, _ in EXPECTED
    ]
    assert spans(Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes())) == EXPECTED


def test_an_empty_one_finds_nothing():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("nearner_gazetteer")
    nlp.initialize()
    pipe.from_bytes(pipe.to_bytes())
    assert spans(nlp(TEXT)) == []


def test_add_keeps_the_others_and_replaces_its_namesake(nlp, tmp_path):
    (tmp_path / "new.txt").write_text("renal\n")
    pipe = nlp.get_pipe("gazetteer")
    pipe.add("more", tmp_path / "new.txt")
    assert spans(nlp(TEXT)) == [("Renal", "more", ""), *EXPECTED]
    pipe.add("signs", tmp_path / "new.txt")
    assert sorted(spans(nlp(TEXT))) == [("Renal", "more", ""), ("Renal", "signs", ""), EXPECTED[2]]
    assert pipe.labels == ("signs", "organs", "more")


def test_needs_no_source_once_saved(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "signs.tsv").unlink()
    config = {
        "nlp": {"lang": "en", "pipeline": ["gazetteer"]},
        "components": {"gazetteer": {"source": str(tmp_path / "saved")}},
    }
    copies = [
        spacy.load(tmp_path / "saved"),
        load_model_from_config(config, auto_fill=True),
        load_model_from_config(nlp.config).from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ]
    assert [spans(copy(TEXT)) for copy in copies] == [EXPECTED] * 4


def test_two_processes(nlp):
    assert [spans(doc) for doc in nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)] == [EXPECTED] * 4


def test_memory_zones(nlp):
    before = len(nlp.vocab.strings)
    for _ in range(3):
        with nlp.memory_zone():
            assert spans(nlp(TEXT)) == EXPECTED
    assert "S:1" not in nlp.vocab.strings
    assert len(nlp.vocab.strings) <= before + 20
    assert spans(nlp(TEXT)) == EXPECTED


@pytest.mark.parametrize("family", ["gazetteer", "longest_match", "gazetteer_words"])
def test_a_gazetteer_that_is_left_out_changes_no_feature(family, tmp_path):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("nearner_gazetteer")

    def keys(name):
        batch = Batch([nlp("She had heart failure cells")]).read_by(Producers(nlp, "crf", {}))
        return extract(batch, [name]).keys.tolist()

    (tmp_path / "a.txt").write_text("heart failure\n")
    (tmp_path / "b.txt").write_text("heart failure cells\n")
    pipe.add("a", tmp_path / "a.txt")
    before = keys(family)
    pipe.add("b", tmp_path / "b.txt")
    assert keys(f"{family}:-b,absent") == before != keys(family)

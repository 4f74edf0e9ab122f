"""Building, saving and running `nearner_phenotypes`."""

import itertools
import json
import random
import re

import numpy as np
import pytest
import spacy

import nearner
from nearner.files.errors import NearnerError
from nearner.formats.docbin import write_docbin
from nearner.phenotypes import search
from nearner.phenotypes.index import TermIndex
from nearner.phenotypes.names import Term
from nearner.phenotypes.words import key_of

TEXT = "She has low-set, posteriorly rotated ears (and no seizures). Serum lactate was elevated."


def found(doc):
    return [(s.start_char, s.end_char, s.kb_id_, s._.negated) for s in doc.spans["phenotypes"]]


def build(path, **settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("nearner_phenotypes").initialize(path=path, **settings)
    return nlp


def ids(nlp, text):
    doc = nlp(text)
    return [span.kb_id_ for span in doc.spans["phenotypes"]]


def test_it_needs_no_other_component_nor_our_tokenizer(nlp, ontology):
    assert ids(build(ontology), TEXT) == ids(nlp, TEXT) != []


def test_a_saved_pipeline_finds_the_same_and_knows_its_version(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(TEXT)
    assert found(doc) == found(nlp(TEXT))
    assert doc.spans["phenotypes"].attrs["ontologies"] == {"TOY": "2024-02-29"}


def test_only_a_branch(ontology):
    assert ids(build(ontology, only=["TOY:1"]), TEXT) == ["TOY:2", "TOY:3"]


def test_hpo_gives_its_phenotypes_and_not_its_modifiers(tmp_path):
    terms = [("HP:0000118", "Root", ""), ("HP:1", "Toy foot", "HP:0000118"), ("HP:2", "Severe", "")]
    nodes = [{"id": id, "lbl": name} for id, name, _ in terms]
    edges = [{"sub": id, "pred": "is_a", "obj": parent} for id, _, parent in terms if parent]
    graph = {"meta": {"version": "releases/2023-01-02/hp.json"}, "nodes": nodes, "edges": edges}
    (tmp_path / "hp.json").write_text(json.dumps({"graphs": [graph]}, indent=1))
    doc = build(tmp_path / "hp.json")("It was severe. Toy feet were seen.")
    assert [span.kb_id_ for span in doc.spans["phenotypes"]] == ["HP:1"]
    assert doc.spans["phenotypes"].attrs["ontologies"] == {"HP": "2023-01-02"}


def test_another_vocabulary_lends_synonyms_unless_its_concept_is_wider(ontology, tmp_path):
    rows = ["id\tterm", "X:1\tSeizures", "X:1\tBrain storm"]
    rows += ["X:2\tClonus", "X:2\tHypotonia", "X:2\tOdd tone"]
    (tmp_path / "other.tsv").write_text("\n".join(rows))
    nlp = build(ontology, synonyms={"other": tmp_path / "other.tsv"})
    assert ids(nlp, "Brain storms, with odd tone.") == ids(nlp, "Seizures.") != []


def test_faults_are_named(tmp_path):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("nearner_phenotypes")
    with pytest.raises(NearnerError, match="has no ontology"):
        nlp("Seizures.")
    (tmp_path / "list.txt").write_text("seizure\nataxia\n")
    with pytest.raises(NearnerError, match=r"list\.txt.*not an ontology"):
        pipe.initialize(path=tmp_path / "list.txt")
    with pytest.raises(NearnerError, match=r"lost\.obo"):
        pipe.initialize(path=tmp_path / "lost.obo")


def test_a_trained_pipeline_keeps_phenotypes_and_flags_after_its_tagger(nlp, corpora, tmp_path):
    nlp.to_disk(tmp_path / "base")
    write_docbin(corpora["immune"], tmp_path / "immune.spacy")
    trained = nearner.train(target=tmp_path / "immune.spacy", base=tmp_path / "base")
    assert trained.pipe_names[-2:] == ["phenotypes", "assertion"]
    mention = next(m for m in corpora["immune"][0].mentions if m.label == "DIS")
    doc = trained(f"Patients had no {corpora['immune'][0].text[mention.start : mention.end]}.")
    assert [span._.negated for span in doc.ents if span.label_ == "DIS"] == [True]


def random_texts(count):
    words = "low set ears , and or of the small broad thumbs toes renal cysts was not - . : ( ) no"
    words += " lactate elevated hearing loss sensorineural \n 's α 2nd seizures"
    chance = random.Random(0)
    return [
        " ".join(chance.choices(words.split(" "), k=chance.randrange(30))) for _ in range(count)
    ]


def test_documents_do_not_affect_each_other_and_spans_are_in_order(nlp):
    texts = random_texts(400)
    together = [found(doc) for doc in nlp.pipe(texts)]
    assert together == [found(nlp(text)) for text in texts]
    assert sum(map(len, together)) > 200
    for spans in together:
        assert [span[0] for span in spans] == sorted(span[0] for span in spans)
        assert len({span[:3] for span in spans}) == len(spans)


def test_spaces_beside_punctuation_change_nothing(nlp):
    for text in random_texts(300):
        assert ids(nlp, re.sub(r" ?([,.:()-]) ?", r"\1", text)) == ids(nlp, text)


def test_a_long_text_with_no_full_stop(nlp):
    assert len(ids(nlp, "broad thumbs and toes, " * 5000)) >= 10_000


@pytest.mark.parametrize("piece", ["pre", "oe", "gastro"])
def test_a_huge_word(nlp, piece):
    assert ids(nlp, f"{piece * 50_000} and seizures") == ids(nlp, "seizures")


def test_a_long_name_is_found_though_its_words_are_in_no_other():
    name = " ".join(f"q{letter}" for letter in "abcdfghjklm")
    index = TermIndex.build([Term("LONG", name, [], [(name, 0)])], {})
    readings = np.array([[key_of([word])] for word in name.split()], np.uint64)
    classes = np.full(len(readings), ord("d"), np.uint8)
    rows, _ = search.candidates(readings, np.arange(11), classes, np.array([0, 11]), index)
    assert rows[:, :2].tolist() == [[0, 11]]


def test_the_search_finds_what_enumeration_does():
    chance, roots = random.Random(1), ["qa", "qb", "qc", "qd", "qe"]
    names = {" ".join(sorted(chance.choices(roots, k=chance.randint(1, 4)))) for _ in range(12)}
    index = TermIndex.build([Term(name, name, [], [(name, 0)]) for name in sorted(names)], {})
    for _ in range(100):
        words = chance.choices([*roots, "other"], k=8)
        readings = np.array([[key_of([word]), 0] for word in words], np.uint64)
        classes = np.full(len(words), ord("d"), np.uint8)
        rows, _ = search.candidates(readings, np.arange(8), classes, np.array([0, 8]), index)
        places = [
            tuple(start + bit for bit in range(end - start) if used >> bit & 1)
            for start, end, used, *_ in rows.tolist()
        ]
        subsets = (one for size in range(1, 5) for one in itertools.combinations(range(8), size))
        expected = [one for one in subsets if " ".join(sorted(words[i] for i in one)) in names]
        assert sorted(places) == sorted(expected)

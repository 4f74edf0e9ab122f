"""Our components in any order, with spaCy's own between them."""

import random
import warnings

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from nearner import NearnerError
from nearner.pipes.loading import blank_pipeline
from nearner.text.batch_cache import batch_of
from pipe_helpers import TEXTS, results, through_a_docbin

#: The ids in assets/sample, of those terms that the texts hold.
IDS = {
    ("rheumatoid arthritis", "DIS"): "SAMPLE:0000029",
    ("long QT syndrome", "DIS"): "SAMPLE:0000038",
    ("joints", "ANA"): "EXTRA:1",
}


@pytest.fixture
def nlp(whole_folder, tmp_path):
    """With a second gazetteer, and spaCy's components at the end."""
    nlp = spacy.load(whole_folder)
    (tmp_path / "organs.tsv").write_text("EXTRA:1\tjoint\n")
    nlp.add_pipe("nearner_gazetteer", "extra", before="linker").add("ANA", tmp_path / "organs.tsv")
    return nlp


def add_spacys(nlp):
    ruler = nlp.add_pipe("entity_ruler", config={"overwrite_ents": True})
    ruler.add_patterns([{"label": "MINE", "pattern": "the risk"}])
    nlp.add_pipe("merge_entities")
    nlp.add_pipe("sentencizer")


def one_at_a_time(nlp, text):
    """No array can outlive a step here, so none can be stale."""
    doc = nlp.make_doc(text)
    for _, component in nlp.pipeline:
        batch_of([nlp.make_doc("Another text takes its place in the cache.")])
        doc = component(doc)
    return doc


@pytest.mark.parametrize("seed", range(4))
def test_any_order_is_right_or_refused(nlp, seed):
    chance, ours, accepted = random.Random(seed), list(nlp._components), 0
    add_spacys(nlp)
    theirs = nlp._components[len(ours) :]
    for moves in [0, 0, 1, 1, 1, 2, 2, 3, 30] * 4:
        order = list(ours)
        for _ in range(moves):
            order.insert(chance.randrange(len(order)), order.pop(chance.randrange(len(order))))
        for component in theirs:
            order.insert(chance.randint(0, len(order)), component)
        nlp._components, names = order, [name for name, _ in order]
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            try:
                docs = list(nlp.pipe(TEXTS))
            except NearnerError:
                assert moves, names
                continue
            afresh = [one_at_a_time(nlp, text) for text in TEXTS]
        accepted += 1
        assert [results(doc) for doc in docs] == [results(doc) for doc in afresh], names
        for span in (span for doc in docs for span in doc.ents):
            if (span.text, span.label_) in IDS and not warned:
                assert span.kb_id_ == IDS[span.text, span.label_], names
    assert 8 < accepted < 36


def test_ids_outlive_a_ruler_a_merge_and_a_second_gazetteer(nlp):
    nlp.add_pipe("entity_ruler", after="crf").add_patterns([{"label": "X", "pattern": "the risk"}])
    nlp.add_pipe("merge_entities", after="entity_ruler")
    docs = list(nlp.pipe(TEXTS))
    found = {(s.text, s.label_): s.kb_id_ for doc in docs for s in doc.ents}
    assert found.items() >= {**IDS, ("the risk", "X"): ""}.items()
    assert all(len(span) == 1 for span in docs[0].ents)


def test_spans_follow_a_merge_after_the_last_component(nlp):
    before = results(nlp(TEXTS[0]))["spans"]
    nlp.add_pipe("merge_entities")
    for group in ("gazetteer", "phenotypes"):
        inside_a_token = [span for span in before[group] if span[1] == "arthritis"]
        before[group].remove(*inside_a_token)
    for change in [lambda doc: doc, Doc.copy, through_a_docbin]:
        assert results(change(nlp(TEXTS[0])))["spans"] == before
    assert len(nlp(TEXTS[0]).to_json()["spans"]["gazetteer"]) == len(before["gazetteer"])


def test_a_gazetteer_span_has_no_confidence_of_an_entity(nlp):
    doc = nlp(TEXTS[0])
    bounds = {(span.start, span.end) for span in doc.ents if span._.confidence}
    twins = [span for span in doc.spans["gazetteer"] if (span.start, span.end) in bounds]
    assert {span._.confidence for span in twins} == {None}


@pytest.mark.parametrize(
    "move",
    [
        lambda doc: Doc(doc.vocab).from_json(doc.to_json()),
        lambda doc: doc[2:].as_doc(copy_user_data=True),
        lambda doc: Doc.from_docs([doc]),
        lambda doc: next(DocBin(docs=[doc]).get_docs(doc.vocab)),
    ],
)
@pytest.mark.filterwarnings(r"ignore:\[W10[12]\]")
def test_the_linker_makes_up_for_what_a_copy_loses(nlp, move, tmp_path):
    (tmp_path / "genes.csv").write_text("id,term,synonyms\nG:1,TOY1,\nG:2,TOY2,TOY1\n")
    nlp.get_pipe("extra").add("GGP", tmp_path / "genes.csv")
    doc = nlp.make_doc("In all, Marfan syndrome (MAR) is due to TOY1.")
    doc.ents = [doc.char_span(25, 28, "DIS"), doc.char_span(40, 44, "GGP")]
    doc = nlp.get_pipe("linker")(move(nlp(doc, disable=["linker"])))
    found = {span.text: span.kb_id_ for span in doc.ents}
    assert (found["MAR"], found["TOY1"]) == ("SAMPLE:0000039", "G:1")


def test_components_may_be_sourced_under_other_names(whole_folder):
    source, new = spacy.load(whole_folder), blank_pipeline()
    expected = results(source(TEXTS[0]))
    for name in source.pipe_names:
        kept = name in ("tagger", "source")  # Their names are in the features' names.
        new.add_pipe(name, name=name if kept else f"my_{name}", source=source)
    assert results(new(TEXTS[0])) == expected


def drop(doc, key, text, how):
    texts = [span.text for span in doc.spans[key]]
    if how == "delete":
        del doc.spans[key][texts.index(text)]
    elif how == "overwrite":
        doc.spans[key][texts.index(text)] = doc.spans[key][texts.index(text) - 1]
    else:
        doc.spans[key] = [span for span in doc.spans[key] if span.text != text]


@pytest.mark.parametrize("how", ["delete", "overwrite", "replace"])
def test_a_short_form_that_the_user_removes_gets_no_id(nlp, how):
    doc = nlp.make_doc("Marfan syndrome (MAR) and asthma (AST)")
    doc.ents = [doc.char_span(17, 20, "DIS"), doc.char_span(34, 37, "DIS")]
    doc = nlp(doc, disable=["linker"])
    drop(doc, "abbreviations", "AST", how)
    found = {span.text: span.kb_id_ for span in nlp.get_pipe("linker")(doc).ents}
    assert (found["MAR"], found["AST"]) == ("SAMPLE:0000039", "")


@pytest.mark.parametrize("how", ["delete", "overwrite", "replace"])
def test_a_match_that_the_user_removes_gives_no_id(nlp, how):
    doc = nlp(TEXTS[0], disable=["linker"])
    drop(doc, "gazetteer", "joints", how)
    found = {span.text: span.kb_id_ for span in nlp.get_pipe("linker")(doc).ents}
    assert (found["joints"], found["rheumatoid arthritis"]) == ("", "SAMPLE:0000029")


def test_a_doc_may_go_through_again_or_through_another_pipeline(nlp, trained):
    once = results(nlp(TEXTS[0]))
    assert results(nlp(nlp(TEXTS[0]))) == once
    assert results(nlp(trained(TEXTS[0])))["spans"] == once["spans"]


def test_a_component_that_comes_too_late_says_where_to_go(whole_folder):
    nlp = spacy.load(whole_folder)
    nlp._components.append(nlp._components.pop(nlp.pipe_names.index("findings")))
    with pytest.raises(NearnerError, match="add 'findings' with before='linker'"):
        nlp(TEXTS[0])

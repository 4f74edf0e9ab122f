"""The JSON of Label Studio, doccano, Prodigy and spaCy."""

import json

import pytest
import spacy

from nearner.files.errors import NearnerWarning

pytestmark = pytest.mark.filterwarnings("error::nearner.files.errors.NearnerWarning")


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def annotation(*regions, **more):
    result = [
        {"from_name": "ner", "to_name": to, "type": "labels"}
        | {"value": {"start": start, "end": start + len(text), "text": text, "labels": [label]}}
        for to, start, text, label in regions
    ]
    return {"result": [*result, {"type": "choices", "value": {"choices": ["x"]}}], **more}


def test_a_task_s_text_is_the_field_that_is_quoted(read, quoted):
    data = {"pmid": 7, "heading": "On gout", "body": "IL6 rose"}
    regions = [("t", 3, "gout", "DIS"), ("b", 0, "IL6", "GGP")]
    [record] = read(lines({"id": 1, "data": data, "annotations": [annotation(*regions)]}))
    assert (record.id, record.text) == ("7", "On gout\n\nIL6 rose")
    assert quoted(record) == [("gout", "DIS"), ("IL6", "GGP")]


def test_skipped_tasks_and_predictions_are_no_annotations(read):
    gout, data = annotation(("t", 0, "Gout", "DIS")), {"text": "Gout"}
    tasks = [
        {"data": data, "annotations": [], "predictions": [gout]},
        {"data": data, "annotations": [{**gout, "was_cancelled": True}]},
        {"data": data, "annotations": [annotation()]},
    ]
    found = [(r.is_annotated, r.mentions) for r in read(json.dumps(tasks), marked=True)]
    assert found == [(False, []), (False, []), (True, [])]


@pytest.mark.parametrize(("truth", "label"), [(False, "B"), (True, "A")])
def test_of_several_annotations_the_ground_truth_or_the_latest(read, quoted, truth, label):
    several = [
        annotation(("t", 0, "Gout", "B"), updated_at="2024-02", ground_truth=False),
        annotation(("t", 0, "Gout", "A"), updated_at="2024-01", ground_truth=truth),
    ]
    with pytest.warns(NearnerWarning, match="several annotations"):
        [record] = read(lines({"data": {"text": "Gout"}, "annotations": several}))
    assert quoted(record) == [("Gout", label)]


def test_prodigy_s_answers(read):
    spans = [{"start": 0, "end": 4, "label": "D", "token_start": 0, "token_end": 0}]
    first, second = read(
        lines(
            {"text": "Cold", "answer": "accept", "meta": {"pmid": 7}},
            {"text": "Gout or lupus", "spans": spans, "answer": "accept", "_view_id": "ner"},
        ),
        marked=True,
    )
    assert (first.id, first.is_annotated, first.unannotated) == ("7", True, ())
    assert (len(second.mentions), second.unannotated) == (1, ((0, 13),))


def test_doccano_s_empty_documents_may_be_unread(read):
    with pytest.warns(NearnerWarning, match="export only approved"):
        read(lines({"id": 1, "text": "Gout", "label": [], "Comments": []}))


def test_what_spacy_itself_writes(read, quoted):
    nlp = spacy.blank("en")
    docs = [nlp("😷 Gout hurts") for _ in range(4)]
    docs[0].ents = [docs[0].char_span(2, 6, "A")]
    docs[1].spans["sc"] = [docs[1].char_span(2, 6, "B", "X:1"), docs[1].char_span(2, 12, "C")]
    docs[2].spans["ruler"] = [docs[2].char_span(2, 6, "D")]
    content = lines(*(doc.to_json() for doc in docs))
    with pytest.warns(NearnerWarning, match="looks like annotations: 'ruler'"):
        records = read(content, marked=True)
    assert list(map(quoted, records[:2])) == [[("Gout", "A")], [("Gout", "B"), ("Gout hurts", "C")]]
    assert [record.is_annotated for record in records] == [True, True, False, False]
    assert records[1].mentions[0].kb_id == "X:1"
    assert quoted(read(lines(docs[2].to_json()), columns={"mentions": "ruler"})[0]) == [
        ("Gout", "D")
    ]


@pytest.mark.parametrize("dump", [lambda pairs: lines(*pairs), lambda p: json.dumps(p, indent=1)])
@pytest.mark.parametrize("count", [1, 2])
def test_spacy_s_training_pairs(read, quoted, dump, count):
    records = read(dump([["Gout hurts", {"entities": [[0, 4, "D"]]}]] * count))
    assert list(map(quoted, records)) == [[("Gout", "D")]] * count


def test_mentions_as_json_in_a_table(read, quoted):
    records = read('id,text,Label\n1,Gout,"[[0, 4, ""D""]]"\n2,Cold,[]\n3,Lupus,\n', marked=True)
    assert [(quoted(r), r.is_annotated) for r in records] == [
        *(([("Gout", "D")], True), ([], True), ([], False))
    ]

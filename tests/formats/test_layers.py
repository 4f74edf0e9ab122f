"""Layers and attributes, from each writer back through its reader."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from bioc import biocxml, brat

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.attributes import plain_attributes
from nearner.formats.reading import read_records
from nearner.formats.record import Mention, Record
from nearner.formats.writers import write_records
from record_helpers import FINDING, layered_record

pytestmark = pytest.mark.filterwarnings("error::nearner.files.errors.NearnerWarning")
RECORDS = [layered_record(random.Random(seed), f"d{seed:03}") for seed in range(150)]


def through(tmp_path, records, format):
    write_records(records, tmp_path / "out", format)
    return list(read_records(tmp_path / "out"))


def from_json(tmp_path, **fields):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "1", "text": "no gout", **fields}))
    [record] = read_records(tmp_path / "a.jsonl")
    return record


@pytest.mark.parametrize("format", ["jsonl", "docbin"])
def test_whole_records_come_back(format, tmp_path):
    partial = replace(FINDING, annotated=frozenset(["PHE"]), unannotated=((0, 2),))
    assert through(tmp_path, [*RECORDS, partial], format) == [*RECORDS, partial]


def test_bioc_gives_them_back(tmp_path):
    assert through(tmp_path, RECORDS, "bioc") == RECORDS


def test_brat_gives_them_back(tmp_path):
    def without_confidence(record):
        return [(layer, replace(m, confidence=None)) for layer, m in record.all_mentions()]

    found = through(tmp_path, RECORDS, "brat")
    assert list(map(without_confidence, found)) == list(map(without_confidence, RECORDS))


def test_json_lines_has_attributes_beside_the_label_and_layers_beside_the_entities(tmp_path):
    write_records([FINDING], tmp_path / "a.jsonl")
    row = json.loads((tmp_path / "a.jsonl").read_text())
    place = {"start": 3, "end": 15, "label": "PHE", "text": "hearing loss", "kb_id": "HP:1"}
    more = {"name": "Hearing impairment", "xrefs": ["MESH:D1", "MP:2"], "negated": True}
    assert row["entities"] == [{**place, "confidence": 0.5, **more}]
    assert row["phenotypes"] == [
        {"start": 11, "end": 15, "label": "HPO", "text": "loss", "kb_id": "HP:2", "family": True}
    ]


def test_the_bioc_package_sees_infons(tmp_path):
    write_records([FINDING], tmp_path / "a.xml")
    [document] = biocxml.loads((tmp_path / "a.xml").read_text()).documents
    entity, term = (note.infons for note in document.passages[0].annotations)
    assert (entity["name"], entity["negated"]) == ("Hearing impairment", "true")
    assert json.loads(entity["xrefs"]) == ["MESH:D1", "MP:2"]
    assert (term["nearner_layer"], term["family"]) == ("phenotypes", "true")


def test_the_bioc_package_sees_brat_attributes_that_are_declared(tmp_path):
    write_records([FINDING], tmp_path / "out", "brat")
    document = brat.loads_ann((tmp_path / "out/1.ann").read_text())
    assert [(a.type, a.refid) for a in document.attributes] == [
        ("negated", "T1"),
        ("family", "T2"),
        ("nearner_layer", "T2"),
    ]
    assert (tmp_path / "out/annotation.conf").read_text().partition("[attributes]\n")[2] == (
        "family\tArg:<ENTITY>\nnegated\tArg:<ENTITY>\n"
        "nearner_layer\tArg:<ENTITY>, Value:phenotypes\n"
    )


def test_attributes_that_were_set_in_brat(tmp_path):
    (tmp_path / "a.txt").write_text("no gout")
    (tmp_path / "a.ann").write_text(
        "A1\tNegation T1\nT1\tDIS 3 7\tgout\nA2\tCertainty T1 Low\nA3\tNegation E1\n"
        "#1\tAnnotatorNotes T1\tcheck its attributes again\n"
    )
    [record] = read_records(tmp_path / "a.txt")
    assert [m.attributes for m in record.mentions] == [{"Negation": True, "Certainty": "Low"}]


def test_no_break_spaces_hide_no_brat_attribute(tmp_path):
    (tmp_path / "a.txt").write_text("no gout")
    notes = 'A1\tnegated T1\n#1\tAnnotatorNotes T1\tconfidence 0.5, attributes {"n":1}\n'
    (tmp_path / "a.ann").write_text("T1\tDIS 3 7\tgout\n" + notes.replace(" ", "\xa0"), "utf-8")
    [record] = read_records(tmp_path / "a.txt")
    assert [m.attributes for m in record.mentions] == [{"negated": True, "n": 1}]


def test_other_tools_keys_are_neither_attributes_nor_layers(tmp_path):
    span = {"start": 3, "end": 7, "label": "DIS"}
    record = from_json(
        tmp_path,
        spans=[{**span, "token_start": 1}],
        relations=[span],
        phenotypes=["gout"],
        authors=[],
        annotated=True,
        unannotated="no",
    )
    assert record == Record("1", "no gout", [Mention(3, 7, "DIS")])


def test_a_bad_layer_is_named_and_its_record_stays(tmp_path):
    with pytest.warns(NearnerWarning, match=r"line 1.*3-70.*'phenotypes' is left out"):
        record = from_json(tmp_path, phenotypes=[{"start": 3, "end": 70, "label": "X"}])
    assert record == Record("1", "no gout").mark_unannotated()
    with pytest.raises(InputError, match=r"line 1.*'unannotated' 3-70"):
        from_json(tmp_path, unannotated=[[3, 70]])


@pytest.mark.parametrize(
    ("format", "attribute", "layer"),
    [("jsonl", "start", "text"), ("bioc", "Type", " a"), ("brat", "nearner_layer", "a b")],
)
def test_a_name_that_means_something_else_is_counted(format, attribute, layer, tmp_path):
    mention = Mention(0, 4, "DIS", attributes={attribute: "x", "kept": 1})
    with pytest.warns(NearnerWarning) as caught:
        [found] = through(
            tmp_path, [Record("1", "gout", [mention], layers={layer: [mention]})], format
        )
    assert (found.mentions, found.layers) == ([replace(mention, attributes={"kept": 1})], {})
    assert [str(warning.message).partition(" left out")[0] for warning in caught] == [
        f"values of the attribute {attribute!r}",
        f"mentions of the layer {layer!r}",
    ]


def test_attributes_become_plain_data():
    numbers = np.arange(2, dtype="float32")
    given = {"a": numbers, "b": numbers[1], "c": (1, "\ud800"), "d": float("nan"), "e": object()}
    with pytest.warns(NearnerWarning, match="'e' is left out: JSON has no object"):
        plain = plain_attributes(given)
    assert json.dumps(plain) == '{"a": [0.0, 1.0], "b": 1.0, "c": [1, "\\ufffd"]}'

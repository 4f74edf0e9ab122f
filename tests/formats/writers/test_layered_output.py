"""Layers and attributes in the formats that nearner does not read back."""

import csv
import io
import json
import random
import warnings
from dataclasses import replace

import lxml.html
import pyarrow.parquet
import pytest

from nearner.files.errors import NearnerWarning
from nearner.formats.record import Mention, Record
from nearner.formats.writers import WRITERS, parquet, table, write_records
from record_helpers import FINDING, NAMES, layered_record

pytestmark = pytest.mark.filterwarnings("error::nearner.files.errors.NearnerWarning")
PLAIN = Record("0", "gout", [Mention(0, 4, "DIS")])
RECORDS = [layered_record(random.Random(seed), str(seed)) for seed in range(100)]


def written(path, records):
    write_records(records, path)
    return path


def with_attributes(**attributes):
    return Record("1", "gout", [Mention(0, 4, "DIS", attributes=attributes)])


def tsv_rows(text):
    rows = list(csv.reader(io.StringIO(text), delimiter="\t"))
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def test_plain_records_get_no_further_columns(tmp_path):
    assert written(tmp_path / "a.tsv", [PLAIN]).read_text() == (
        "id\tstart\tend\tlabel\ttext\tconfidence\tkb_id\n0\t0\t4\tDIS\tgout\t\t\n"
    )
    for records in ([], [PLAIN]):
        schema = pyarrow.parquet.read_schema(written(tmp_path / "a.parquet", records))
        assert " ".join(schema.names) == (
            "id text entities concepts domain title_end sections deleted"
        )
        entity, concept = (schema.field(name).type.value_type for name in schema.names[2:4])
        assert " ".join(field.name for field in entity) == "start end label text confidence kb_id"
        assert " ".join(field.name for field in concept) == "start end label text kb_id"


@pytest.mark.parametrize("group_rows", [1, 100])
def test_parquet_has_what_json_lines_has_however_late_it_comes(group_rows, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_ROWS", group_rows)
    partial = replace(PLAIN, annotated=frozenset(["DIS"]), unannotated=((0, 2),))
    scored = replace(PLAIN, layers={"concepts": [Mention(0, 4, "X", "A:1", 0.5)]})
    records = [PLAIN, with_attributes(n=1), FINDING, partial, scored, with_attributes(n=0.5), PLAIN]
    lines = written(tmp_path / "a.jsonl", records).read_text().splitlines()
    rows = pyarrow.parquet.read_table(written(tmp_path / "a.parquet", records)).to_pylist()
    assert without_nulls(rows) == [without_nulls(json.loads(x)) | {"deleted": False} for x in lines]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "a.parquet"]


@pytest.mark.parametrize("group_rows", [1, 7, 1000])
def test_in_parquet_values_of_mixed_types_are_json(group_rows, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP_ROWS", group_rows)
    last = with_attributes(**dict.fromkeys(NAMES, 2**70))  # No field has a plain type after this.
    last.layers = {name: last.mentions for record in RECORDS for name in record.layers}
    records = [*RECORDS, last]
    rows = pyarrow.parquet.read_table(written(tmp_path / "a.parquet", records)).to_pylist()
    for record, row in zip(records, rows, strict=True):
        for column, mentions in {"entities": record.mentions, **record.layers}.items():
            for mention, fields in zip(mentions, row[column], strict=True):
                assert {n: json.loads(fields[n]) for n in mention.attributes} == mention.attributes


def test_tsv_has_a_column_for_the_layer_and_each_attribute(tmp_path):
    records = [PLAIN, with_attributes(**{"=n": -7, "name": "=1+1\t\n"}), FINDING, PLAIN]
    rows = tsv_rows(written(tmp_path / "a.tsv", records).read_text())
    assert [{k: v for k, v in list(row.items())[7:] if v} for row in rows] == [
        {},
        {"'=n": "-7", "name": "'=1+1  "},
        {"name": "Hearing impairment", "xrefs": '["MESH:D1", "MP:2"]', "negated": "true"},
        {"layer": "phenotypes", "family": "true"},
        {},
    ]


def test_tsv_has_a_row_for_every_mention(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(table, "LOOK_AHEAD", 30)
    with pytest.warns(NearnerWarning, match="attribute 'id' left out"):
        text = written(tmp_path / "a.tsv", RECORDS).read_text("utf-8")
        write_records(RECORDS, "-", "tsv")
    assert capsys.readouterr().out == text
    assert [(row["id"], row["layer"], row["text"]) for row in tsv_rows(text)] == [
        (r.id, layer or "", r.text[m.start : m.end])
        for r in RECORDS
        for layer, m in r.all_mentions()
    ]


def test_a_stream_of_tsv_counts_what_comes_too_late_for_its_header(capsys, monkeypatch):
    monkeypatch.setattr(table, "LOOK_AHEAD", 1)
    with pytest.warns(NearnerWarning, match="write to a file with -o: 1") as caught:
        write_records([with_attributes(name="Gout"), FINDING, PLAIN], "-", "tsv")
    assert [str(w.message).split("'")[1] for w in caught] == ["xrefs", "negated", "layer", "family"]
    rows = tsv_rows(capsys.readouterr().out)
    assert [row["name"] for row in rows] == ["Gout", "Hearing impairment", ""]


def test_text(tmp_path):
    record = replace(FINDING, layers={**FINDING.layers, "concepts": []})
    assert written(tmp_path / "a.txt", [record]).read_text().splitlines() == [
        "1",
        "No [hearing loss | PHE HP:1 Hearing impairment, negated]",
        "phenotypes: [loss | HPO HP:2, family]",
        "concepts: none",
        "",
    ]


def test_html_shows_them_as_text(tmp_path):
    odd = '"><i>'
    record = replace(FINDING, layers={odd: [Mention(11, 15, "HPO", attributes={odd: odd})]})
    [article] = lxml.html.parse(written(tmp_path / "a.html", [record])).findall(".//article")
    assert [p.text_content() for p in article.findall("p")] == [record.text, f"{odd}: loss"]
    entity, term = (mark.get("title") for mark in article.iter("mark"))
    assert "Hearing impairment" in entity and entity.endswith(", negated, also MESH:D1 MP:2")
    assert term == f"HPO, {odd}: {odd}"


@pytest.mark.parametrize("format", ["pubtator", "conll"])
def test_what_has_no_place_is_counted(format, tmp_path):
    with pytest.warns(NearnerWarning) as caught:
        write_records([replace(FINDING, unannotated=((0, 2),))] * 2, tmp_path / "a", format)
    messages = [str(warning.message) for warning in caught]
    assert all(message.endswith(": 2") for message in messages)
    for lost in ["unannotated", "'name'", "'xrefs'", "'negated'", "'phenotypes'"]:
        assert sum(lost in message for message in messages) == 1


@pytest.mark.parametrize("format", WRITERS.built_in)
def test_writing_leaves_the_records_as_they_were(format, tmp_path):
    needed = set(WRITERS[format].needs_layers)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", NearnerWarning)
        write_records([r for r in RECORDS if needed <= set(r.layers)], tmp_path / "out", format)
    assert [layered_record(random.Random(seed), str(seed)) for seed in range(100)] == RECORDS

"""`--phenotypes`, `--to phenopacket` and the flags, with the real components."""

import csv
import io
import json

import pyarrow.parquet
import pytest
import spacy
from google.protobuf.json_format import Parse
from phenopackets import Phenopacket

import nearner
from nearner.formats.record import Record
from nearner.pipes.loading import blank_pipeline
from nearner.tagging import stream
from nearner.tagging.options import TagOptions
from nearner.tagging.tagger import Tagging

TERMS = {
    "HP:1": ("Colitis", None),
    "HP:2": ("Ulcerative colitis", "HP:1"),
    "HP:3": ("Epilepsy", None),
    "HP:4": ("Eye anomaly", None),
    "HP:5": ("Lens anomaly", "HP:4"),
    "HP:6": ("Cataract", "HP:5"),
}
NOTES = {
    "a": "She had no ulcerative colitis. Her mother has epilepsy. She has a cataract.",
    "b": "There was no eye anomaly at birth.\nLater she had a cataract.",
    "well": "She is well.",
    "empty": "",
}
EXPECTED = {
    "a": [("HP:2", True), ("HP:6", False)],
    "b": [("HP:6", False)],
    "well": [],
    "empty": [],
}


@pytest.fixture(scope="module")
def clinic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clinic")
    stanzas = (
        f"[Term]\nid: {id}\nname: {name}\n" + (f"is_a: {parent}\n" if parent else "")
        for id, (name, parent) in TERMS.items()
    )
    head = "format-version: 1.2\ndata-version: hp/releases/2020-02-03\n\n"
    (folder / "small.obo").write_text(head + "\n".join(stanzas))
    nlp = blank_pipeline()
    nlp.add_pipe("nearner_sentences")
    patterns = [{"label": "DIS", "pattern": "epilepsy"}, {"label": "ANA", "pattern": "eye"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("nearner_phenotypes").initialize(path=folder / "small.obo")
    nlp.add_pipe("nearner_assertion")
    nlp.to_disk(folder / "model")
    return folder / "model"


@pytest.fixture
def notes(tmp_path):
    (path := tmp_path / "in/notes.jsonl").parent.mkdir()
    path.write_text("".join(json.dumps({"id": k, "text": v}) + "\n" for k, v in NOTES.items()))
    return path


def profiles(texts):
    packets = [Parse(text, Phenopacket()) for text in texts]
    assert {r.version for p in packets for r in p.meta_data.resources} == {"2020-02-03"}
    return {p.id: [(f.type.id, f.excluded) for f in p.phenotypic_features] for p in packets}


def in_folder(folder):
    return profiles(file.read_text() for file in folder.glob("*.json"))


def test_each_record_gains_a_list_and_the_version_and_nothing_else(tag, clinic, notes):
    plain, rows = tag(notes, model=clinic).rows, tag(notes, "--phenotypes", model=clinic).rows
    assert [row.pop("ontologies") for row in rows] == [{"HP": "2020-02-03"}] * 4
    first, second, *others = (row.pop("phenotypes") for row in rows)
    assert rows == plain and others == [[], []]
    assert {(m["text"], m["name"], m.get("negated"), m.get("family")) for m in first} == {
        ("ulcerative colitis", "Ulcerative colitis", True, None),
        ("colitis", "Colitis", True, None),
        ("epilepsy", "Epilepsy", None, True),
        ("cataract", "Cataract", None, None),
    }
    assert [m.get("narrower") for m in second] == [["HP:6"], None]


def test_workers_and_labels_change_no_phenotype(tag, clinic, notes, monkeypatch):
    monkeypatch.setattr(stream, "CHUNK_RECORDS", 1)
    alone = tag(notes, "--phenotypes", model=clinic).rows
    shared = tag(notes, "--phenotypes", "-j", "2", "--labels", "ANA", model=clinic).rows
    assert [row["phenotypes"] for row in shared] == [row["phenotypes"] for row in alone]
    assert [entity["label"] for row in shared for entity in row["entities"]] == ["ANA"]


def test_a_text_that_is_cut_gives_the_same(clinic):
    nlp, records = spacy.load(clinic), [Record("b", NOTES["b"])]
    tagging = Tagging(nlp, TagOptions("clinic", layers=("phenotypes",)))
    whole = tagging.tag(records)
    nlp.max_length = 40
    assert tagging.tag(records) == whole and len(whole[0].layers["phenotypes"]) == 2


def test_a_folder_is_made_again_when_the_option_changes(tag, clinic, notes, tmp_path):
    for options, done in [([], 1), (["--phenotypes"], 1), (["--phenotypes"], 0), ([], 1)]:
        assert f"Documents: {4 * done} read" in tag("in", "-o", "out", *options, model=clinic).err
        assert ('"phenotypes"' in (tmp_path / "out/notes.jsonl").read_text()) == bool(options)


@pytest.mark.parametrize("format", ["jsonl", "docbin", "bioc", "brat"])
def test_a_tagged_file_converts_to_packets_and_retags_clean(
    tag, command, clinic, notes, ruler, format
):
    tag(notes, "--phenotypes", "--to", format, "-o", "tagged.x", model=clinic)
    status, out, _ = command("convert", "tagged.x", "--to", "phenopacket")
    expected = {k: v for k, v in EXPECTED.items() if v or format != "brat"}
    assert not status and profiles(out.splitlines()) == expected
    again = tag("tagged.x").out
    assert not any(key in again for key in ("phenotypes", "ontologies", "family", "negated"))


def test_packets_go_to_a_stream_a_file_or_a_folder(tag, clinic, notes, tmp_path):
    packets = ["--to", "phenopacket"]
    assert profiles(tag(notes, *packets, model=clinic).out.splitlines()) == EXPECTED
    for _ in range(2):
        assert tag(notes, *packets, "-o", "all.json", model=clinic).status == 0
        assert tag("in", *packets, "-o", "in/packets", model=clinic).status == 0
    assert profiles((tmp_path / "all.json").read_text().splitlines()) == EXPECTED
    assert in_folder(tmp_path / "in/packets") == EXPECTED
    (tmp_path / "in/packets/a.json").write_text("corrected")
    refused = tag("in", *packets, "-o", "in/packets", model=clinic)
    assert refused.status == 1 and "holds 'a.json'" in refused.err and "Tagging" not in refused.err


def test_from_python(clinic, notes, tmp_path):
    [doc, *_] = nearner.tag(notes, model=clinic)
    assert [s.text for s in doc.spans["phenotypes"] if s._.family] == ["epilepsy"]
    for name, phenotypes in [("plain.jsonl", False), ("more.jsonl", True)]:
        nearner.tag(notes, model=clinic, phenotypes=phenotypes, output=tmp_path / name)
        text = (tmp_path / name).read_text()
        assert ('"phenotypes"' in text, "2020-02-03" in text) == (phenotypes, phenotypes)
    nearner.tag(notes, model=clinic, to="phenopacket", output=tmp_path / "packets")
    assert in_folder(tmp_path / "packets") == EXPECTED


@pytest.mark.parametrize("option", ["--phenotypes", "--to phenopacket"])
def test_a_pipeline_without_them_is_refused(tag, notes, ruler, option, tmp_path):
    result = tag(notes, *option.split(), "-o", "out")
    assert result.status == 1 and f"{option} needs a pipeline with" in result.err
    assert not (tmp_path / "out").exists()
    with pytest.raises(nearner.NearnerError, match="nearner_phenotypes"):
        nearner.tag(notes, model=ruler, phenotypes=True)


def test_flags_are_declared_even_where_none_is_true(tag, clinic, tmp_path):
    (tmp_path / "a.txt").write_text("She has epilepsy.")
    header, row = csv.reader(io.StringIO(tag("a.txt", "--to", "csv", model=clinic).out))
    assert " ".join(header) == "id start end label text confidence kb_id negated uncertain family"
    assert row == ["a", "8", "16", "DIS", "epilepsy", "", "", "", "", ""]
    tag("a.txt", "--phenotypes", "-o", "a.parquet", model=clinic)
    [record] = pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist()
    assert [record[key][0]["negated"] for key in ("entities", "phenotypes")] == [None, None]
    tag("a.txt", "--to", "brat", "-o", "review", model=clinic)
    assert "negated\tArg:<ENTITY>" in (tmp_path / "review/annotation.conf").read_text()

"""What nearner writes reads back the same, in nearner and in each format's own library."""

import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from bioc import biocxml, brat, pubtator
from label_studio_sdk.converter import Converter
from label_studio_sdk.label_interface import LabelInterface

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.mentions import in_order, without_overlaps
from nearner.formats.reading import read_records
from nearner.formats.record import Mention, Record
from nearner.formats.writers import write_records

pytestmark = pytest.mark.filterwarnings("error::nearner.files.errors.NearnerWarning")

CASES = Path(__file__).parent.parent / "cases"
WORDS = ["😷", "𝛽2", "e\u0301tude", "a\u0300\u0316", '"x"', "5'", "<i>b</i>", "&amp;", "a|b", "\\n"]
WORDS += ["gout", "日本", "x,y", "#", "ααα"]
DOCUMENT_IDS = ["10.1000/abc", "README", "readme", "a b", "#7", "é😷", "..", "x" * 99, "1", "1.0"]
CONCEPT_IDS = [None, "3569", "MESH:D1", "D1|D2", "MESH:D1|MESH:D2", "1,2", "a b", "HP:1;HP:2", "0"]
WHOLE = ["jsonl", "docbin", "bioc", "bioc-characters", "brat", "label-studio", "doccano"]
INTERFACE = """<View><Labels name="label" toName="text"><Label value="X"/><Label value="Y"/>
</Labels><Text name="text" value="$text"/></View>"""


def random_records(seed):
    rng, records = random.Random(seed), []
    for record_id in DOCUMENT_IDS:
        words = rng.choices(WORDS, k=rng.randint(3, 9))
        text = "".join(word + rng.choice(" \t") for word in words)[:-1]
        starts = [sum(len(word) + 1 for word in words[:n]) for n in range(len(words) + 1)]
        places = {(*sorted(rng.sample(starts, 2)), rng.choice("XY")) for _ in range(4)}
        mentions = [Mention(a, b - 1, x, rng.choice(CONCEPT_IDS)) for a, b, x in sorted(places)]
        details = {"domain": rng.choice([None, "skin"]), "version": rng.choice([None, 2])}
        records.append(Record(record_id, text, in_order(mentions), **details))
    return records


def essence(records, tabs="\t"):
    return sorted(
        (r.id, r.text.replace("\t", tabs), r.domain, r.version, sorted(map(repr, r.mentions)))
        for r in records
    )


def back(records, path, format):
    write_records(records, path, format)
    return list(read_records(path))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("format", WHOLE)
def test_text_mentions_and_ids_survive(tmp_path, format, seed, recwarn):
    records = random_records(seed)
    tabs = " " if format == "brat" else "\t"  # One inside a mention would end its quotation.
    assert essence(back(records, tmp_path / "out", format), tabs) == essence(records, tabs)
    said = [str(warning.message) for warning in recwarn]
    assert len(said) == (format == "label-studio") and all("predictions" in x for x in said)


@pytest.mark.parametrize("seed", range(8))
def test_pubtator_keeps_all_but_tabs(tmp_path, seed):
    records = [replace(record, domain=None, version=None) for record in random_records(seed)]
    assert essence(back(records, tmp_path / "a", "pubtator")) == essence(records, " ")


@pytest.mark.parametrize("seed", range(8))
def test_conll_keeps_words_and_outer_mentions_and_counts_the_rest(tmp_path, seed):
    def unspaced(record):
        parts = [(record.text[m.start : m.end], m.label) for m in without_overlaps(record.mentions)]
        return [("".join(text.split()), label) for text, label in [(record.text, ""), *parts]]

    records = random_records(seed)
    with pytest.warns(NearnerWarning) as caught:
        write_records(records, tmp_path / "a.conll")
    assert list(map(unspaced, read_records(tmp_path / "a.conll"))) == list(map(unspaced, records))
    said = " ".join(str(warning.message) for warning in caught)
    assert all(loss in said for loss in ("overlapping", "ids of documents", "ids of concepts"))


@pytest.mark.parametrize("format", WHOLE)
def test_what_is_not_annotated_stays_so(tmp_path, format, recwarn):
    gout = [Mention(0, 4, "DIS")]
    records = [
        Record("1", "Gout in mice", gout, annotated=frozenset(["DIS"])),
        Record("2", "Gout in mice", gout, unannotated=((8, 12),)),
        Record("3", "Gout in mice").mark_unannotated(),
        Record("4", "Gout in mice", gout, predicted_domain="medline"),
    ]
    assert back(records, tmp_path / "out", format) == records


@pytest.mark.parametrize("format", ["pubtator", "conll"])
def test_a_format_that_cannot_say_so_draws_a_warning(tmp_path, format, recwarn):
    write_records(read_records(CASES / "embase_pmid.ris"), tmp_path / "out", format)
    assert any("shows as having no mentions" in str(warning.message) for warning in recwarn)


def quoted(records):
    return [[r.text[m.start : m.end] for m in r.mentions] for r in records]


def test_the_bioc_package_slices_character_offsets_right(tmp_path):
    records = [*read_records(CASES / "greek.pubtator"), *random_records(0)]
    write_records(records, tmp_path / "a.xml", "bioc-characters")
    found = [
        [
            passage.text[place.offset - passage.offset : place.end - passage.offset]
            for passage in document.passages
            for note in passage.annotations
            for place in note.locations
        ]
        for document in biocxml.loads((tmp_path / "a.xml").read_text("utf-8")).documents
    ]
    assert found == quoted(records) and found[0] == ["gout", "asthma"]


def test_the_bioc_package_opens_pubtator_and_brat(tmp_path):
    records = [
        replace(record, id=str(number), text=record.text.replace("\t", " "), version=None)
        for number, record in enumerate(random_records(1))
        if "|" not in record.text  # Its PubTator reader cuts a text at a bar.
    ]
    write_records(records, tmp_path / "a.pubtator")
    write_records(records, tmp_path / "brat", "brat")
    documents = pubtator.loads((tmp_path / "a.pubtator").read_text("utf-8"))
    assert [[d.title[a.start : a.end] for a in d.annotations] for d in documents] == quoted(records)
    for record, expected in zip(records, quoted(records), strict=True):
        entities = brat.loads_ann((tmp_path / f"brat/{record.id}.ann").read_text("utf-8")).entities
        assert [record.text[slice(*entity.total_span)] for entity in entities] == expected


def test_brat_is_told_of_each_database(tmp_path):
    mentions = [Mention(0, 1, "X", kb_id) for kb_id in ("HP:1", "Mine:2", "3569")]
    write_records([Record("1", "a", mentions)], tmp_path / "brat", "brat")
    _, declared = (tmp_path / "brat/tools.conf").read_text().split("[normalization]\n")
    assert declared.splitlines() == [
        "HP\t<URL>:https://purl.obolibrary.org/, <URLBASE>:https://purl.obolibrary.org/obo/HP_%s",
        "Mine\t<URL>:https://bioregistry.io/, <URLBASE>:https://bioregistry.io/Mine:%s",
    ]


@pytest.mark.parametrize("export", ["JSON", "JSON_MIN", "CSV", "TSV"])
def test_label_studio_accepts_our_tasks_and_we_read_its_exports(tmp_path, export):
    records = [*random_records(2), Record("none", "Nothing"), Record("new", "Gout")]
    records[-1].mark_unannotated()
    write_records(records, tmp_path / "tasks.json", "label-studio")
    tasks = json.loads((tmp_path / "tasks.json").read_text("utf-8"))
    interface = LabelInterface(INTERFACE)
    for number, task in enumerate(tasks, 1):
        predictions = task.pop("predictions", [])
        assert all(interface.validate_prediction(one) for one in predictions if one["result"])
        accepted = [{"id": number, "completed_by": 1, "result": p["result"]} for p in predictions]
        task.update(id=number, annotations=accepted)
    (tmp_path / "done.json").write_text(json.dumps(tasks))
    (folder := tmp_path / "export").mkdir()
    Converter(INTERFACE, str(tmp_path)).convert(
        str(tmp_path / "done.json"), str(folder), export, is_dir=False
    )
    found = list(read_records(folder))
    if export != "JSON":  # The flat exports have no place for concepts.
        for record in records:
            record.mentions = [replace(mention, kb_id=None) for mention in record.mentions]
    assert essence(found) == essence(records)
    assert [record.is_annotated for record in found[-2:]] == [True, False]


def test_doccano_gets_utf16_offsets_and_an_edited_mention_loses_its_id(tmp_path):
    mentions = [Mention(2, 6, "DIS", "HP:1"), Mention(9, 12, "GGP", "3569")]
    write_records([Record("a/b", "😷 gout, 𝛽IL6", mentions)], tmp_path / "a", "doccano")
    row = json.loads((tmp_path / "a").read_text("utf-8"))
    units = row["text"].encode("utf-16-le")
    assert [units[2 * a : 2 * b].decode("utf-16-le") for a, b, _ in row["label"]] == ["gout", "IL6"]
    row["label"][1][0] -= 2
    (tmp_path / "a").write_text(json.dumps({**row, "Comments": []}))
    assert next(read_records(tmp_path / "a")).mentions == [mentions[0], Mention(8, 12, "GGP")]


def test_csv_has_the_rows_of_tsv_and_is_not_taken_for_documents(tmp_path):
    records = [replace(record, version=None) for record in random_records(3)]
    records[-1].mentions[0] = replace(records[-1].mentions[0], attributes={"note": 'a, "b"'})
    tables = []
    for name, separator in (("a.csv", ","), ("a.tsv", "\t")):
        write_records(records, tmp_path / name)
        with (tmp_path / name).open(encoding="utf-8", newline="") as file:
            tables.append(list(csv.reader(file, delimiter=separator, strict=True)))
        with pytest.raises(InputError, match="a table of mentions"):
            list(read_records(tmp_path / name))
    assert tables[0] == tables[1] and set(map(len, tables[0])) == {8}
    assert [row[4] for row in tables[0][1:]] == [
        text.replace("\t", " ") for own in quoted(records) for text in own
    ]

"""Each format is opened by a reader that is not ours."""

import csv
import io
import json
import random

import lxml.etree
import lxml.html
import pyarrow.parquet
import pytest
import spacy
from bioc import biocxml, brat, pubtator
from spacy.tokens import DocBin
from spacy.training.converters import conll_ner_to_docs

from nearner.files.errors import NearnerWarning
from nearner.formats.record import Mention, Record
from nearner.formats.writers import WRITERS, write_records
from nearner.formats.writers.html import highlight
from nearner.formats.writers.safe import spreadsheet_cell

WORDS = ["TNF-α", "Sjögren", "𝛽2", "<b>", "&amp;", '"x"', "p53", "a|b", "日本", "cells.", "The"]
BIOC_DTD = """
<!ELEMENT collection (source, date, key, infon*, document+)>
<!ELEMENT document (id, infon*, passage+)>
<!ELEMENT passage (infon*, offset, text?, annotation*)>
<!ELEMENT annotation (infon*, location*, text)> <!ATTLIST annotation id CDATA #IMPLIED>
<!ELEMENT location EMPTY> <!ATTLIST location offset CDATA #REQUIRED length CDATA #REQUIRED>
<!ELEMENT infon (#PCDATA)> <!ATTLIST infon key CDATA #REQUIRED>
""" + "".join(
    f"<!ELEMENT {x} (#PCDATA)>" for x in ["source", "date", "key", "id", "offset", "text"]
)


def random_record(seed):
    rng = random.Random(seed)
    text, mentions, title_end = "", [], None
    for number in range(rng.randint(4, 20)):
        if number == 2 and seed % 2:
            title_end = len(text) - 1
        words = " ".join(rng.choices(WORDS, k=rng.randint(1, 2)))
        if rng.random() < 0.4:
            label, kb_id = rng.choice([("GGP", "NCBIGene:7124"), ("DIS", None), ("CHE", "D1")])
            mentions.append(Mention(len(text), len(text) + len(words), label, kb_id, 0.75))
        text += words + " "
    return Record(str(seed), text.strip(), mentions, title_end=title_end)


RECORDS = [random_record(seed) for seed in range(40)]
MENTIONS = [(r.id, r.text[m.start : m.end], m.label) for r in RECORDS for m in r.mentions]
KB_IDS = [m.kb_id for r in RECORDS for m in r.mentions]


def written(path, records=RECORDS, format=None):
    write_records(iter(records), path, format)
    return path


def sliced(rows):
    return [
        (row["id"], row["text"][e["start"] : e["end"]], e["label"])
        for row in rows
        for e in row["entities"]
    ]


def test_json_lines_and_parquet(tmp_path):
    lines = written(tmp_path / "a.jsonl").read_text("utf-8").splitlines()
    table = pyarrow.parquet.read_table(written(tmp_path / "a.parquet"))
    for rows in [[json.loads(line) for line in lines], table.to_pylist()]:
        assert sliced(rows) == MENTIONS
        assert [e["kb_id"] for row in rows for e in row["entities"]] == KB_IDS
        assert [row.get("title_end") for row in rows] == [r.title_end for r in RECORDS]


def test_pubtator(tmp_path):
    docs = pubtator.loads(written(tmp_path / "a.pubtator").read_text("utf-8"))
    assert [f"{d.title} {d.abstract}".strip() for d in docs] == [r.text for r in RECORDS]
    assert [
        (d.pmid, f"{d.title} {d.abstract}"[a.start : a.end], a.type)
        for d in docs
        for a in d.annotations
    ] == MENTIONS


def test_bioc_counts_bytes_and_is_valid(tmp_path):
    path = written(tmp_path / "a.xml")
    lxml.etree.DTD(io.StringIO(BIOC_DTD)).assertValid(lxml.etree.parse(path))
    found = []
    for doc in biocxml.loads(path.read_text("utf-8")).documents:
        data = " ".join(passage.text for passage in doc.passages).encode()
        for passage in doc.passages:
            assert data[passage.offset :].startswith(passage.text.encode())
            for annotation in passage.annotations:
                place = annotation.locations[0]
                assert data[place.offset : place.end].decode() == annotation.text
                found.append((doc.id, annotation.text, annotation.infons["type"]))
    assert found == MENTIONS


def test_brat(tmp_path):
    folder = written(tmp_path / "brat", format="brat")
    found = []
    for record in RECORDS:
        text = (folder / f"{record.id}.txt").read_text("utf-8")
        lines = (folder / f"{record.id}.ann").read_text("utf-8")
        for entity in brat.loads_ann(lines).entities:
            assert text[slice(*entity.total_span)] == entity.text
            found.append((record.id, entity.text, entity.type))
        assert lines.count("Reference") == sum(m.label == "GGP" for m in record.mentions)
    assert found == MENTIONS
    assert (folder / "annotation.conf").read_text().startswith("[entities]\nCHE\nDIS\nGGP\n")


def test_brat_names_files_harmlessly_and_keeps_mentions_on_one_line(tmp_path):
    ids = ["../up", "a", "A", "a", "", "日" * 300]
    records = [Record(id, "x\r\ny\nz", [Mention(0, 4, "cell type")]) for id in ids]
    with pytest.warns(NearnerWarning, match="respelt to suit brat: 6"):
        folder = written(tmp_path / "brat", records, "brat")
    assert [path.name for path in tmp_path.iterdir()] == ["brat"]
    assert len({path.name.lower() for path in folder.glob("[!.]*.txt")}) == len(ids)
    assert (folder / "a.txt").read_bytes() == b"x  y\nz"
    assert (folder / "a.ann").read_text() == "T1\tcell_type 0 4\tx  y\n"


def test_conll(tmp_path):
    data = written(tmp_path / "a.conll").read_text("utf-8")
    docs = list(conll_ner_to_docs(data, n_sents=0, no_print=True))
    assert [d.text.replace(" ", "") for d in docs] == [r.text.replace(" ", "") for r in RECORDS]
    found = [(e.text.replace(" ", ""), e.label_) for doc in docs for e in doc.ents]
    assert found == [(text.replace(" ", ""), label) for _, text, label in MENTIONS]


def test_conll_splits_words_at_mentions_and_counts_overlaps(tmp_path):
    mentions = [Mention(3, 7, "ANA"), Mention(3, 5, "GGP")]
    with pytest.warns(NearnerWarning, match="overlapping mentions .*: 1"):
        path = written(tmp_path / "a.conll", [Record("1", "precell. Next", mentions)])
    assert path.read_text() == "-DOCSTART- -X- O O\n\npre\tO\ncell\tB-ANA\n.\tO\n\nNext\tO\n\n"


def test_tsv(tmp_path):
    with written(tmp_path / "a.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert [(row["id"], row["text"], row["label"]) for row in rows] == MENTIONS
    assert [row["kb_id"] or None for row in rows] == KB_IDS


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2", "@SUM(A1)", "\t=1", " =1", "\r=1"])
def test_no_cell_is_a_formula(text, tmp_path):
    assert spreadsheet_cell(text).startswith("'")
    record = Record(text, text, [Mention(0, len(text), text, text)])
    row = written(tmp_path / "a.tsv", [record]).read_text().splitlines()[1].split("\t")
    assert [row[i][0] for i in (0, 3, 4, 6)] == ["'"] * 4


def test_docbin(tmp_path):
    docs = DocBin().from_disk(written(tmp_path / "a.spacy")).get_docs(spacy.blank("en").vocab)
    assert [(d.user_data["id"], e.text, e.label_) for d in docs for e in d.ents] == MENTIONS


def test_html(tmp_path):
    articles = lxml.html.parse(written(tmp_path / "a.html")).findall(".//article")
    texts = [" ".join(p.text_content() for p in a.findall("p")) for a in articles]
    assert texts == [record.text for record in RECORDS]
    assert [
        (article.findtext("h2"), mark.text, mark.get("data-label"))
        for article in articles
        for mark in article.iter("mark")
    ] == MENTIONS


def test_highlight_escapes_labels_and_ids():
    odd = '"><i>'
    root = lxml.html.fromstring(f"<p>{highlight('<u> x', [Mention(0, 3, odd, odd)])}</p>")
    assert [element.tag for element in root.iter()] == ["p", "mark"]
    assert (root[0].get("data-label"), root.text_content()) == (odd, "<u> x")


@pytest.mark.parametrize("format", [name for name in WRITERS if name != "brat"])
def test_control_characters_and_half_surrogates_are_harmless(format, tmp_path):
    text = "a\x1b[2J\x9b\x00\ud800\u2028\x7f b"
    record = Record("1\x1b", text, [Mention(0, 6, "X"), Mention(11, 12, "Y")])
    record.layers = {name: [Mention(0, 11, "X", "HP:1")] for name in WRITERS[format].needs_layers}
    data = written(tmp_path / "out.data", [record], format).read_bytes()
    if not WRITERS[format].binary:
        assert not set(data.decode()) & set("\x1b\x9b\x00\u2028\x7f")
    if format == "bioc":
        assert lxml.etree.fromstring(data).findall(".//location")[1].get("offset") == "13"


@pytest.mark.parametrize("format", WRITERS)
def test_deletions_are_passed_on_or_counted(format, tmp_path, recwarn):
    path = written(tmp_path / "out", [Record("77", "", deleted=True)], format)
    counted = [str(w.message) for w in recwarn if w.category is NearnerWarning]
    if format == "parquet":
        assert pyarrow.parquet.read_table(path)["deleted"].to_pylist() == [True]
    elif format == "docbin":
        [doc] = DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
        assert doc.user_data["deleted"]
    elif WRITERS[format].holds_deletions:
        assert "deleted" in path.read_text().lower() and not counted
    else:
        assert counted == ["deletions left out, as this format cannot express them: 1"]

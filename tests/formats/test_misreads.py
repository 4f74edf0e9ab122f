"""Kinds of silent misreading, across the readers."""

import json
import warnings

import pytest

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.corpus import read_corpus
from nearner.formats.reading import read_records

pytestmark = pytest.mark.filterwarnings("error::nearner.files.errors.NearnerWarning")

TEXT = "😷 β-cells, ααα and gout"
UNITS = {"characters": len, "bytes": lambda text: len(text.encode())}
UNITS["utf-16"] = lambda text: len(text.encode("utf-16-le")) // 2
PROSE = "Urate was raised in the joints of all of the mice that had been given the diet."


@pytest.fixture
def read(tmp_path):
    def read(content, name="input", **options):
        (tmp_path / name).write_bytes(content.encode())
        return list(read_records(tmp_path / name, **options))

    return read


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("% Saved\n@article{doe20,\n  title = {Gout},\n}", "BibTeX"),
        ("%0 Journal Article\n%T Gout\n%X It hurts.", "EndNote's tagged format"),
        ("RT Journal Article\nT1 Gout\nAB It hurts.", "a tagged bibliography"),
        ("Record #1 of 2\nID: CN-1\nAU: Doe\nTI: Gout", "a tagged bibliography"),
        ("<1>\nAccession Number\n  1\nTitle\n  Gout", "a bibliography"),
        ("Scopus\nEXPORT DATE: 1 May 2024\n\nDoe J.", "Scopus"),
        ("1: Doe J. Gout. Ex Med. 2020;1:1.\nPMID: 11.", "Summary"),
        ("12058348\n11704759\n", "a list of PMIDs"),
        ("<!DOCTYPE html><p>Gout", "an HTML page"),
        ("<?xml version='1.0'?><xml><records><record></record></records></xml>", "EndNote's XML"),
        ("1\tGout hurts.\n2\tLupus too.\n", "a table with no column"),
        ('["Gout hurts.", "Lupus too."]', "JSON"),
        ("[Term]\nid: X:1\n", "an OBO ontology"),
    ],
)
def test_a_structured_file_is_named_and_never_one_text(read, content, kind):
    with pytest.raises(InputError, match=f"looks like .*{kind}.*--from text"):
        read(content, "a.txt")
    assert read(content, format="text")[0].text == content.rstrip()


@pytest.mark.parametrize(
    "text",
    [
        "BP 120/80\nHR 80\nAB positive\nPT normal",
        "1. Gout hurts.\n\n2. Lupus too.\n\nSee PMID: 11",
        "Gout in mice.\n\nUrate rose.\n\nPMID: 11",
        "\tGout hurts.\n\tLupus too.\n\tSo does asthma.",
        "[1] showed that {x} rises.",
        "Name:\tDoe\nAge:\t50\nShe has gout.",
        "They came in Jan. 2020. All had gout.\n\nUrate rose.\n\nPMID: 11",
        "Type O\nType A\nType O",
    ],
)
def test_notes_that_resemble_one_are_plain_text(read, text):
    assert [record.text for record in read(text, "a.txt")] == [text]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (
            f"id,abstract,Full text,Affiliations\n1,Gout.,{PROSE},{PROSE}\n" * 2,
            "text: 'Full text';",
        ),
        (json.dumps({"title": "Gout", "body": {"parts": [PROSE]}}), "text: 'body';"),
        ('{"text": "Gout", "ner": [{"begin": 0, "end": 4, "type": "D"}]}', "annotations: 'ner';"),
        ('{"text": "Gout", "ner_tags": ["B-D"]}', "annotations: 'ner_tags';"),
        ("text,spans\nGout,\"[(0, 4, 'D')]\"", "annotations: 'spans';"),
        ('{"title": "On a cure for it", "text": "Gout", "entities": []}', "text: 'title';"),
    ],
)
def test_one_warning_names_what_is_left_unused(read, content, named):
    with pytest.warns(NearnerWarning, match=f"{named}.*-column") as caught:
        read(content)
    assert len(caught) == 1


def test_json_gives_title_and_text_and_refuses_a_mistyped_key(read):
    rows = ['{"title": "On gout", "text": "It hurts."}', '{"title": "Gout.", "text": "Gout. Ow."}']
    found = [(record.text, record.title_end) for record in read("\n".join(rows))]
    assert found == [("On gout It hurts.", 7), ("Gout. Ow.", 5)]
    with pytest.raises(InputError, match=r"'txet' matches nothing \(found 'title', 'text'\)"):
        read(rows[0], columns={"abstract": "txet"})


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("id,title\nTotal,\n", "a record has no text, and the first is 'Total'"),
        ('{"text": "A PTPN11 gene", "label": [[0, 6, "G"]]}', "cut words, as in 'A PTPN'"),
    ],
)
def test_what_cannot_be_meant_draws_a_warning(read, content, said):
    with pytest.warns(NearnerWarning, match=said):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "Gout is bad", "entities": [{"start": 9, "end": 99}]}',
        '{"text": "Gout is bad", "entities": [], "unannotated": [[0, 99]]}',
        '{"text": "Gout is bad", "label": [{"start": "x", "end": 1, "labels": ["D"]}]}',
        "1|t|Gout is bad\n1\t5\t99\tlupus\tD\n",
        "1|t|Gout is bad\n1 0 4 Gout D\n",
        "Gout O\nis X-1\nbad B-D\n",
        "<START:D> Gout <START:D> is bad\n",
        '{"passages": [{"offset": 0, "text": "Gout is bad", "annotations": [{"locations": [1]}]}]}',
    ],
)
def test_tagging_finds_no_fault_in_mentions(read, content):
    assert [record.text for record in read(content, with_mentions=False)] == ["Gout is bad"]
    with pytest.raises(InputError):
        read(content)


def test_a_column_for_a_format_that_has_none(read):
    with pytest.warns(NearnerWarning, match="--id-column 'x' does not apply to the pubtator"):
        read("1|t|Gout\n", columns={"id": "x"})


@pytest.mark.parametrize("closing", ['a 5" lesion', 'a lesion of 5"', "none", '"a, b"'])
def test_a_stray_quote_in_csv_costs_only_its_row(read, closing):
    errors = []
    records = read(
        f'id,text\n1,"Gout\n2,Lupus\n3,{closing}\n4,"x\n\n5, y"\n', on_error=errors.append
    )
    assert [record.id for record in records] == ["2", "3", "4"] and records[2].text == "x\n\n5, y"
    assert [error.place for error in errors] == ["line 2"]


def test_a_sentence_that_has_broken_out_of_its_row_is_no_heading(read):
    with pytest.raises(InputError, match="line 3: 1 cells"):
        read("id,title,abstract\n1,Gout,Urate\nrose in mice.\n")


def test_a_key_called_data_makes_no_task_of_a_record(read):
    assert read('{"title": "Gout", "data": {"source": "ours"}}')[0].text == "Gout"


def test_two_stray_quotes_in_tsv_are_text(read):
    found = read('id\ttext\n1\t"Gout\n2\tLupus\n3\t5"\n')
    assert [record.text for record in found] == ['"Gout', "Lupus", '5"']


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc", "brat"])
def test_quoted_text_decides_what_offsets_count(read, tmp_path, format, unit):
    start, end = UNITS[unit](TEXT[:-4]), UNITS[unit](TEXT)
    (tmp_path / "brat.ann").write_text(f"T1\tD {start} {end}\tgout\n")
    entity = {"start": start, "end": end, "label": "D", "text": "gout"}
    content = {
        "jsonl": json.dumps({"text": TEXT, "entities": [entity]}),
        "pubtator": f"1|t|{TEXT}\n1\t{start}\t{end}\tgout\tD\n",
        "bioc": f"<collection><document><passage><offset>0</offset><text>{TEXT}</text><annotation>"
        f'<infon key="type">D</infon><location offset="{start}" length="4"/><text>gout</text>'
        "</annotation></passage></document></collection>",
        "brat": TEXT,
    }
    [mention] = read(content[format], f"{format}.txt")[0].mentions
    assert TEXT[mention.start : mention.end] == "gout"


@pytest.mark.parametrize(
    ("text", "span", "found", "said"),
    [
        ("😷 gout here", [2, 6], "gout", None),
        ("😷😷 a b c", [5, 6], "b", "may count UTF-16 units; read as characters"),
        ("ββ gout here", [5, 9], "ut h", "may count UTF-8 bytes; read as characters"),
        ("ββ gout", [5, 9], "gout", "may count characters; read as UTF-8 bytes"),
    ],
)
def test_where_nothing_is_quoted_the_user_is_told(read, text, span, found, said):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        [record] = read(json.dumps({"text": text, "label": [[*span, "D"]]}))
    assert text[record.mentions[0].start : record.mentions[0].end] == found
    assert [str(warning.message).split("offsets ")[1] for warning in caught] == [said] * bool(said)


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "Lupus"}',
        '{"text": "Lupus", "entities": null, "label": "relevant"}',
        "2|t|Lupus\n",
        "id,text\n2,Lupus\n",
        "Lupus O\nhurts O\n",
        '[{"data": {"text": "Lupus"}, "annotations": []}]',
        "<collection><document><passage><offset>0</offset><text>Lupus</text></passage></document>"
        "</collection>",
    ],
)
def test_a_file_without_annotations_is_no_gold(tmp_path, content):
    (tmp_path / "a").write_text('{"text": "Gout", "entities": [[0, 4, "D"]]}')
    (tmp_path / "b").write_text(content)
    (tmp_path / "c").write_text('{"text": "Cold", "entities": []}')
    with pytest.warns(NearnerWarning, match="skipped 1 of 3 files.* such as b"):
        assert [record.text for record in read_corpus(tmp_path)] == ["Gout", "Cold"]
    kept = read_corpus(tmp_path, keep_unannotated=True)
    assert [record.is_annotated for record in kept] == [True] * 3


def test_nor_is_such_a_record_and_ids_that_repeat_are_counted(tmp_path):
    gold = '{"id": 1, "text": "Gout", "entities": [[0, 4, "D"]]}\n'
    (tmp_path / "a").write_text(gold * 3 + '{"text": "Lupus"}')
    with pytest.warns(NearnerWarning) as caught:
        assert len(read_corpus(tmp_path / "a")) == 3
    skipped, repeated = (str(warning.message) for warning in caught)
    assert "skipped 1 of 4 documents" in skipped and "2 document(s) repeat the id" in repeated


def test_bionlp_s_events_parts_and_references(read, tmp_path):
    a1 = "T1\tTitle 0 8\tIL6 rose\nT2\tProtein 0 3\tIL6\nN1\tDB Annotation:T2 Referent:X:1\n"
    (tmp_path / "d.a1").write_text(a1)
    (tmp_path / "d.a2").write_text("T3\tRise 4 8\trose\nE1\tRise:T3 Theme:T2\n")
    (tmp_path / "d.txt").write_text("IL6 rose")
    [record] = read_records(tmp_path)
    assert [(mention.label, mention.kb_id) for mention in record.mentions] == [("Protein", "X:1")]
    (tmp_path / "d.a2").write_text("T3\tEntity 4 8\trose\n")
    with pytest.warns(NearnerWarning, match=r"\.a2 files are not read"):
        list(read_records(tmp_path))

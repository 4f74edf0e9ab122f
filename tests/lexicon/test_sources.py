import gzip
import re
import subprocess
import sys
import zipfile

import pytest

from nearner.files.errors import NearnerError, NearnerWarning
from nearner.lexicon.sources import read_sources
from nearner.lexicon.term import COLLECTIVE, NAME, RELATED, SYNONYM, Term

OBO = r"""format-version: 1.2
ontology: toy

[Term]
id: TOY:1
name: root

[Term]
id: TOY:2
name: café spot {source="x"} ! a comment
synonym: "the \"spot\"" EXACT layperson [X:1]
synonym: "mark" BROAD []
is_a: TOY:1 ! root

[Term]
id: TOY:3
name: gone
is_obsolete: true

[Term]
id: OTHER:1
name: imported

[Typedef]
id: part_of
name: part of
"""
MRCONSO = """C0000001|ENG|P|L1|PF|S1|Y|A1||||TOY|PT|1|Toy fever|0|N||
C0000001|ENG|S|L2|PF|S2|Y|A2||||TOY|SY|1|Fièvre, "toy"|0|N||
C0000001|FRE|P|L3|PF|S3|Y|A3||||TOY|PT|1|Fièvre|0|N||
C0000001|ENG|S|L4|PF|S4|Y|A4||||TOY|SY|1|Old fever|0|O||
C0000002|ENG|P|L5|PF|S5|Y|A5||||TOY|PT|2|Toyamycin|0|N||
"""
MRSTY = "C0000001|T047|B2|Disease or Syndrome|AT1||\nC0000002|T195|A1|Antibiotic|AT2||\n"
JOCHEM = """# ErasmusMC ontology file
VR 1.0
--
NS Voc
ID 9
NA A vocabulary
--
ID 41
NA toyol
TM TOY\t@match=ci
TM éther
--
"""
GENE_INFO = (
    "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\tmap_location\tdescription\n"
    "9606\t7\tTOYBOX\t-\tTB1|tbx\t-\t1\t-\ttoy box\tunknown\tTOYBOX\ttoy box\tO\t-\t2020\t-\n"
    "9606\t8\tNEWENTRY\t-\t-\t-\t-\t-\tplaceholder\tother\t-\t-\t-\t-\t2020\t-\n"
)
NAMES = (
    "5\t|\tLudus\t|\t\t|\tscientific name\t|\n5\t|\ttoys\t|\t\t|\tcommon name\t|\n"
    "6\t|\tLudus minor Né 1900\t|\t\t|\tauthority\t|\n6\t|\ttoy\t|\t\t|\tcommon name\t|\n"
    "6\t|\tLudus minor\t|\t\t|\tscientific name\t|\n"
)
MESH = 'D000001\tToyol\t"Toy ""oil""|Toyols"\tD02.100|D27.505\t\nD000002\tToy Fever\t\tC01.200\t\n'
SUPPLEMENT = "C000001\ttoyamide\t\tD000001\nC000002\tToy syndrome\t\tD000002\n"
PAIR = [Term("café spot", "X:1"), Term("1,2-diol", "X:2")]
NO_IDS = [Term("café spot"), Term("1,2-diol")]

FORMATS = {
    "obo": (
        OBO,
        [
            Term("root", "TOY:1"),
            Term("café spot", "TOY:2"),
            Term('the "spot"', "TOY:2", SYNONYM),
            Term("mark", "TOY:2", RELATED),
        ],
    ),
    "umls": (
        MRCONSO,
        [
            Term("Toy fever", "UMLS:C0000001"),
            Term('Fièvre, "toy"', "UMLS:C0000001", SYNONYM),
            Term("Toyamycin", "UMLS:C0000002"),
        ],
    ),
    "jochem": (
        JOCHEM,
        [
            Term("toyol", "JOCHEM:41"),
            Term("TOY", "JOCHEM:41", SYNONYM, cased=False),
            Term("éther", "JOCHEM:41", SYNONYM),
        ],
    ),
    "gene_info": (
        GENE_INFO,
        [
            Term("TOYBOX", "NCBIGene:7", NAME, cased=True),
            Term("TB1", "NCBIGene:7", SYNONYM),
            Term("tbx", "NCBIGene:7", SYNONYM),
            Term("toy box", "NCBIGene:7"),
        ],
    ),
    "names.dmp": (
        NAMES,
        [
            Term("Ludus", "NCBITaxon:5"),
            Term("toys", "NCBITaxon:5", COLLECTIVE),
            Term("toy", "NCBITaxon:6", SYNONYM),
            Term("Ludus minor", "NCBITaxon:6"),
        ],
    ),
    "mesh": (
        MESH,
        [
            Term("Toyol", "MESH:D000001"),
            Term('Toy "oil"', "MESH:D000001", SYNONYM),
            Term("Toyols", "MESH:D000001", SYNONYM),
            Term("Toy Fever", "MESH:D000002"),
        ],
    ),
    "json": (
        '[\n{"id": "X:1", "name": "café", "synonyms": ["bar"]}]',
        [Term("café", "X:1"), Term("bar", "X:1", SYNONYM)],
    ),
    "cellxgene": (
        '{"X_1": {"ancestors": {}, "label": "café 2", "deprecated": false},\n'
        '"X_2": {"ancestors": {}, "label": "old", "deprecated": true}}',
        [Term("café 2", "X:1")],
    ),
    "hgnc": (
        "HGNC ID\tApproved symbol\tApproved name\tStatus\tAlias symbols\tNCBI Gene ID\n"
        "HGNC:1\tTOY1\tcafé protein\tApproved\tT1, TOY\t7\n"
        "HGNC:2\tOLD1\tgone\tEntry Withdrawn\t\t\n",
        [
            Term("TOY1", "NCBIGene:7"),
            Term("café protein", "NCBIGene:7"),
            Term("T1", "NCBIGene:7", SYNONYM),
            Term("TOY", "NCBIGene:7", SYNONYM, cased=True),
        ],
    ),
    "plain": ("# mine\ncafé spot\n\n 1,2-diol \n", NO_IDS),
    "plain with a heading": ('Term\n"café spot"\n"1,2-diol"\n', NO_IDS),
    "plain with commas": ("1,2-diol\n1,4-diol\n", [Term("1,2-diol"), Term("1,4-diol")]),
    "plain with a term like a header": (
        "fever\nbaldness, pattern\ncough\ndiabetes, type 2\n",
        [Term("fever"), Term("baldness, pattern"), Term("cough"), Term("diabetes, type 2")],
    ),
    "tsv": ("X:1\tcafé spot\nX:2\t1,2-diol\n", PAIR),
    "tsv with the id last": ("café spot\tX:1\n1,2-diol\tX:2\n", PAIR),
    "tsv with a term like a heading": ("X:1\tpattern\n", [Term("pattern", "X:1")]),
    "csv": ('X:1,café spot\nX:2,"1,2-diol"\n', PAIR),
    "csv with a break in a cell": ('X:1,"café\nspot"\n', [Term("café\nspot", "X:1")]),
    "csv in a code fence": ('```csv\nX:1,café spot\nX:2,"1,2-diol"\n```\n', PAIR),
    "csv with a title": ("My terms\nNote;Name;ID\nold;café spot;X:1\n;1,2-diol;X:2\n", PAIR),
    "synonyms": (
        "id,term,synonyms\nX:1,café,bar|pub\n",
        [Term("café", "X:1"), Term("bar", "X:1", SYNONYM), Term("pub", "X:1", SYNONYM)],
    ),
}
SAVED_AS = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture
def read(tmp_path):
    def read(*contents, **settings):
        paths = [tmp_path / f"terms{i}" for i in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [term for _, term in read_sources({"own": {"path": paths, **settings}})]

    return read


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_formats_are_recognised_by_content(read, name, saved):
    text, expected = FORMATS[name]
    assert read(SAVED_AS[saved](text)) == expected


def test_a_named_encoding(read):
    assert read("řez\n".encode("cp1250"), encoding="cp1250") == [Term("řez")]


def test_hgnc_ids_that_a_data_frame_wrote_as_decimals(read):
    text, expected = FORMATS["hgnc"]
    assert read(text.replace("\t7\n", "\t7.0\n")) == expected


def test_only_keeps_a_part(read):
    assert {term.id for term in read(OBO, only="TOY:1")} == {"TOY:2"}
    assert {term.id for term in read(MRCONSO, MRSTY, only=["DISO"])} == {"UMLS:C0000001"}
    groups = "CHEM|Chemicals & Drugs|T195|Antibiotic\n"
    assert {term.id for term in read(MRCONSO, MRSTY, groups, only="CHEM")} == {"UMLS:C0000002"}
    assert {t.id for t in read(MESH, SUPPLEMENT, only="D")} == {"MESH:D000001", "MESH:C000001"}
    assert read(GENE_INFO, only=[10090]) == []


def test_categories(read):
    assert read(MRCONSO, MRSTY, categories=True)[-1].categories == ("T195",)
    assert read(MESH, SUPPLEMENT, categories=True)[-2].categories == ("D02", "D27")
    assert read("term\tcategory\nrat\tanimal\n", categories=True)[0].categories == ("animal",)


@pytest.mark.parametrize(
    "row",
    ["D000003\tToy Cough\tC08.100\tToy tussis\n", "D000003\tTussis|Hack\tToy Cough\tC08.100\n"],
)
def test_mesh_columns_out_of_order_are_refused(read, row):
    with pytest.raises(NearnerError, match=r"line 3.*in order"):
        read(MESH + row)


@pytest.mark.parametrize("header", ["", "id\tterm\n"])
@pytest.mark.parametrize("place", range(3))
def test_a_row_whose_id_is_a_spreadsheet_error_keeps_its_term(read, header, place):
    rows, terms = ["X:1\trat\n", "X:2\tcat\n"], [Term("rat", "X:1"), Term("cat", "X:2")]
    rows.insert(place, "#N/A\tdog\n")
    terms.insert(place, Term("dog"))
    with pytest.warns(NearnerWarning, match=f"line {place + 1 + bool(header)}: errors such as"):
        assert read(header + "".join(rows) + "# a comment\n") == terms


def test_a_gene_whose_species_is_a_spreadsheet_error_is_refused(read):
    with pytest.raises(NearnerError, match=r"line 2.*#DIV/0!"):
        read(GENE_INFO.replace("9606", "#DIV/0!", 1))


def test_prefix_and_max_length(read):
    terms = read("1\trat\n2\tlong-tailed rat\n", "X:3\tcat\n", prefix="Z", max_length=5)
    assert terms == [Term("rat", "Z:1"), Term("cat", "X:3")]


def test_a_file_inside_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.whl", "w") as archive:
        archive.writestr("data/terms.txt", "rat\n")
        archive.writestr("other.txt", "cat\n")
    assert list(read_sources({"a": tmp_path / "a.whl/data/terms.txt"})) == [("a", Term("rat"))]
    with pytest.raises(NearnerError, match=r"a\.whl: this archive has no file absent"):
        list(read_sources({"a": tmp_path / "a.whl/absent"}))


def test_unnamed_columns_are_not_dropped_in_silence(read):
    with pytest.warns(NearnerWarning, match="only the first column"):
        assert read("rat\tan animal\n") == [Term("rat")]
    with pytest.warns(NearnerWarning, match="read as synonyms"):
        assert read("X:1\trat\tRattus\n")[1] == Term("Rattus", "X:1", SYNONYM)
    with pytest.warns(NearnerWarning, match="taken for a title or header"):
        assert read("Mine\nKey\tSign\nX:1\tcafé spot\nX:2\t1,2-diol\n") == PAIR


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("rat", {"fromat": "obo"}, "unknown setting 'fromat'"),
        ("rat", {"variants": "yes"}, "must be true or false"),
        ("rat", {"encoding": "utf-9"}, "unknown encoding 'utf-9'"),
        ("rat", {"format": "owl"}, "unknown format 'owl'"),
        ("rat", {"only": "x"}, "no use for 'only'"),
        ("\n", {}, "terms0: this file is empty"),
        ("<?xml version='1.0'?>", {}, "give the OBO release"),
        ("x" * 10_001, {}, "over the limit"),
        (OBO, {"only": "TOY:9"}, "TOY:9, which has no terms"),
        (OBO.replace('"mark"', "mark"), {}, "terms0, line 12: a synonym must"),
        (MRCONSO[:-20], {}, "line 5: expected 18 fields"),
        (MRCONSO, {"only": "DISO"}, "need MRSTY.RRF"),
        (MRSTY, {}, "list MRCONSO.RRF"),
        (GENE_INFO[:-30], {}, "line 3: expected gene_info's"),
        (GENE_INFO.replace("LocusTag\t", ""), {}, "columns must start"),
        ('// note\n[{"id": "X:1"}]', {}, "line 1: not valid JSON"),
        ('[{"id": "X:1"}]', {}, "record 1: expected an array"),
        ("id,term\nX:1,1,2-diol\n", {}, "line 2: more cells"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_named(read, content, settings, message):
    with pytest.raises(NearnerError, match=re.escape(message)):
        read(content, **settings)


def test_reading_terms_loads_neither_spacy_nor_numba():
    code = (
        "import sys, nearner.lexicon.sources; sys.exit(bool({'spacy', 'numba'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

"""Term files as users bring them, some from tests/cases, and the terms that each must give."""

import gzip
import json
from pathlib import Path

import pytest

from nearner.files.errors import InputError, NearnerWarning
from nearner.lexicon.source import TermSource
from nearner.lexicon.sources import read_entries, read_sources

pytestmark = pytest.mark.filterwarnings("error::nearner.files.errors.NearnerWarning")

CASES = Path(__file__).parent.parent / "cases"
PURL = "http://purl.obolibrary.org/obo"
OBO = """format-version: 1.4
ontology: xp
[Term]
id: XP:2
name: Swollen toe
synonym: "Toe swelling" EXACT []
synonym: "Big toe" BROAD []
synonym: "Gout" EXACT obsolete_synonym []
xref: MESH:D1
alt_id: XP:9
is_a: XP:1
[Term]
id: XP:3
name: old
is_obsolete: true
replaced_by: XP:2
[Term]
id: YY:1
name: imported
is_a: XP:1
"""


def terms(path, **settings):
    return [term.text for _, term in read_sources({"x": {"path": path, **settings}})]


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("hp_obograph.json", {}, ["Swollen toe", "Toe swelling"]),
        ("imported.obo", {"only": ["XX:1"]}, ["gouty arthritis", "asthma", "lupus"]),
        ("unescaped_quote.obo", {}, ["trisoic acid", "N,N',N\"-trimethylfooamine"]),
        ("terms_with_commas.txt", {}, (CASES / "terms_with_commas.txt").read_text().splitlines()),
    ],
)
def test_cases(name, settings, expected):
    assert terms(CASES / name, **settings) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["baldness, pattern", "diabetes, type 2"],
        ["trisomy, 21", "chromosome, 18"],
        ["pattern", "rash"],
        ["fever", "pain; term", "1,2-diol", "a|name"],
    ],
)
def test_a_list_loses_no_line(tmp_path, lines):
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert terms(tmp_path / "a.txt") == lines


@pytest.mark.parametrize("content", ["Name\ngout", "My terms\nid,term\nX:1,gout"])
def test_a_line_that_is_left_out_is_named(tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    with pytest.warns(NearnerWarning, match="header"):
        assert terms(tmp_path / "a.txt") == ["gout"]


def test_obo_graph_json_gives_what_obo_text_does(tmp_path):
    def synonym(scope, text, **more):
        return {"pred": f"has{scope}Synonym", "val": text, **more}

    synonyms = [synonym("Exact", "Toe swelling"), synonym("Broad", "Big toe")]
    synonyms.append(synonym("Exact", "Gout", synonymType=f"{PURL}/xp#obsolete_synonym"))
    old_id = {"pred": "http://example.org/oboInOwl#hasAlternativeId", "val": "XP:9"}
    replacement = {"pred": f"{PURL}/IAO_0100001", "val": f"{PURL}/XP_2"}
    meta = {"synonyms": synonyms, "xrefs": [{"val": "MESH:D1"}], "basicPropertyValues": [old_id]}
    gone = {"deprecated": True, "basicPropertyValues": [replacement]}
    nodes = [
        {"id": f"{PURL}/XP_2", "lbl": "Swollen toe", "type": "CLASS", "meta": meta},
        {"id": f"{PURL}/XP_3", "lbl": "old", "type": "CLASS", "meta": gone},
        {"id": f"{PURL}/YY_1", "lbl": "imported", "type": "CLASS"},
        {"id": f"{PURL}/XP_4", "lbl": "part of", "type": "PROPERTY"},
    ]
    edges = [{"sub": node["id"], "pred": "is_a", "obj": f"{PURL}/XP_1"} for node in nodes[::2]]
    graph = json.dumps(
        {"graphs": [{"id": f"{PURL}/xp.json", "nodes": nodes, "edges": edges}]}, indent=2
    )
    found = []
    for name, content in (("a.obo", OBO), ("a.json", graph)):
        (tmp_path / name).write_text(content)
        assert terms(tmp_path / name, only="XP:1") == ["Swollen toe", "Toe swelling", "Big toe"]
        found.append(list(read_entries(TermSource.from_settings("x", tmp_path / name))))
    assert found[0] == found[1] and found[0][1].old_ids == ["XP:3"]
    (tmp_path / "a.json").write_text(graph[:-40])
    with pytest.raises(InputError, match="cut short"):
        terms(tmp_path / "a.json")


def test_a_root_from_each_of_two_files(tmp_path):
    (tmp_path / "a.obo").write_text(OBO)
    found = terms([tmp_path / "a.obo", CASES / "imported.obo"], only=["XP:1", "XX:1"])
    assert {"Swollen toe", "lupus"} <= set(found)
    with pytest.raises(InputError, match="'only' names XP:7"):
        terms([tmp_path / "a.obo", CASES / "imported.obo"], only="XP:7")


def test_the_parts_of_the_umls_are_joined(tmp_path):
    rows = "".join(
        f"C000000{n}|ENG|P|L1|PF|S1|Y|A1||||TOY|PT|1|Fièvre {n}|0|N||\n" for n in range(3)
    )
    data, parts = rows.encode(), [tmp_path / f"MRCONSO.RRF.a{x}.gz" for x in "ab"]
    cut = data.rindex("è".encode()) + 1
    for part, content in zip(parts, (data[:cut], data[cut:]), strict=True):
        part.write_bytes(gzip.compress(content))
    assert terms(parts[::-1]) == [f"Fièvre {n}" for n in range(3)]
    parts[0].write_bytes(gzip.compress(data[: cut - 3]))
    with pytest.raises(InputError, match="if it comes in parts"):
        terms(parts[0])


def test_a_locus_tag_names_its_gene(tmp_path):
    cells = ["559292", "850504", "ACT1", "YFL039C", *"-" * 12]
    (tmp_path / "a").write_text("\t".join(cells))
    found = {term.text: term.id for _, term in read_sources({"x": tmp_path / "a"})}
    assert found == {"ACT1": "NCBIGene:850504", "YFL039C": "NCBIGene:850504"}

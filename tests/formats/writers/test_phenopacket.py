"""Phenopackets, as the schema's own package parses them."""

import json
import random
from dataclasses import replace
from datetime import datetime, timezone

import pytest
from google.protobuf.json_format import Parse
from phenopackets import Phenopacket

from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.record import Mention, Record
from nearner.formats.writers import write_records

pytestmark = pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
NAMES = [
    *("Colitis", "Ulcerative colitis", "Pain", "Arthralgia", "Seizure", "Focal-onset seizure"),
    *("Cleft lip", "Cleft palate", "Low-set ears", "Posteriorly rotated ears", "Fever"),
]
IDS = {name: f"HP:{number:07}" for number, name in enumerate(NAMES)}


def note(text, *found, id="1"):
    """Each of `found` is a quotation, its term's name and any flags. `^` marks a later place."""
    terms = []
    for quoted, name, *flags in found:
        start = text.rindex(quoted[1:]) if quoted[0] == "^" else text.index(quoted)
        attributes = {"name": name, **dict.fromkeys(flags, True)}
        end = start + len(quoted.lstrip("^"))
        terms.append(Mention(start, end, "PHE", IDS[name], attributes=attributes))
    return Record(id, text, layers={"phenotypes": terms}, ontologies={"HP": "2025-01-16"})


def packets(tmp_path, *records):
    write_records(records, tmp_path / "out.json", "phenopacket")
    lines = (tmp_path / "out.json").read_text("utf-8").splitlines()
    return [Parse(line, Phenopacket()) for line in lines]


def features(packet):
    return [("no " if f.excluded else "") + f.type.label for f in packet.phenotypic_features]


def test_every_required_field_is_there(tmp_path):
    before = datetime.now(timezone.utc).timestamp() - 1
    record = note("Fever", ("Fever", "Fever"), id="é 1")
    record.mentions = [Mention(0, 5, "DIS", "MONDO:1")]
    found, empty = packets(tmp_path, record, note("Well."))
    assert (found.id, found.subject.id, list(found.diseases)) == ("é 1", "é 1", [])
    assert [(f.type.id, f.type.label) for f in found.phenotypic_features] == [
        ("HP:0000010", "Fever")
    ]
    assert features(empty) == [] and empty.meta_data == found.meta_data
    meta = found.meta_data
    assert meta.created.seconds >= before and meta.created_by.startswith("nearner ")
    assert meta.phenopacket_schema_version == "2.0"
    assert [{field.name: value for field, value in r.ListFields()} for r in meta.resources] == [
        {
            "id": "hp",
            "name": "Human Phenotype Ontology",
            "url": "http://purl.obolibrary.org/obo/hp.owl",
            "version": "2025-01-16",
            "namespace_prefix": "HP",
            "iri_prefix": "http://purl.obolibrary.org/obo/HP_",
        }
    ]


def nested(*flags):
    return [("ulcerative colitis", "Ulcerative colitis", *flags), ("colitis", "Colitis", *flags)]


def ears(text, *flags):
    inner = ("posteriorly rotated ears", "Posteriorly rotated ears", *flags)
    return [(text, "Low-set ears", *flags), inner]


CASES = {
    "ulcerative colitis": (nested(), ["Ulcerative colitis"]),
    "no ulcerative colitis": (nested("negated"), ["no Ulcerative colitis"]),
    "perhaps ulcerative colitis": ([nested("uncertain")[0], nested()[1]], []),
    "no ulcerative colitis, but colitis": (
        [*nested("negated"), ("^colitis", "Colitis")],
        ["no Ulcerative colitis", "Colitis"],
    ),
    "ulcerative colitis, once no colitis": (
        [*nested(), ("^colitis", "Colitis", "negated")],
        ["Ulcerative colitis"],
    ),
    "no joint pain": (
        [("joint pain", "Arthralgia", "negated"), ("pain", "Pain", "negated")],
        ["no Arthralgia"],
    ),
    "no ulcerative or other colitis": (
        [("ulcerative or other colitis", "Ulcerative colitis", "negated"), nested("negated")[1]],
        ["no Ulcerative colitis"],
    ),
    "no cleft lip or palate": (
        [("cleft lip or palate", "Cleft palate", "negated"), ("cleft lip", "Cleft lip", "negated")],
        ["no Cleft palate", "no Cleft lip"],
    ),
    "no low-set, posteriorly rotated ears": (
        ears("low-set, posteriorly rotated ears", "negated"),
        ["no Low-set ears", "no Posteriorly rotated ears"],
    ),
    "low-set posteriorly rotated ears": (
        ears("low-set posteriorly rotated ears"),
        ["Low-set ears", "Posteriorly rotated ears"],
    ),
}


@pytest.mark.parametrize("text", CASES)
def test_nested_and_broader_terms(text, tmp_path):
    found, expected = CASES[text]
    assert features(packets(tmp_path, note(text, *found))[0]) == expected


def test_a_term_is_not_excluded_while_a_kind_of_it_is_present(tmp_path):
    record = note(
        "no fits; focal", ("fits", "Seizure", "negated"), ("focal", "Focal-onset seizure")
    )
    broad, kind = record.layers["phenotypes"]
    broad = replace(broad, attributes={**broad.attributes, "narrower": [kind.kb_id]})
    records = [replace(record, layers={"phenotypes": terms}) for terms in ([broad, kind], [broad])]
    found = packets(tmp_path, *records)
    assert list(map(features, found)) == [["Focal-onset seizure"], ["no Seizure"]]


def test_a_term_is_present_if_ever_affirmed_and_else_excluded_if_plainly_denied(tmp_path):
    rng, records, expected = random.Random(0), [], []
    kinds = [(), ("negated",), ("uncertain",), ("family",), ("negated", "family")]
    kinds.append(("negated", "uncertain"))
    for number in range(200):
        said = [(rng.choice(["Fever", "Pain"]), rng.choice(kinds)) for _ in range(rng.randrange(6))]
        text = " ".join(f"<{n}>" for n in range(len(said)))
        found = [(f"<{n}>", name, *flags) for n, (name, flags) in enumerate(said)]
        records.append(note(text, *rng.sample(found, len(found)), id=str(number)))
        present = {name for name, flags in said if not flags}
        denied = {name for name, flags in said if flags == ("negated",)}
        expected.append(sorted([*present, *(f"no {name}" for name in denied - present)]))
    with pytest.warns(NearnerWarning, match="uncertain or a relative's"):
        assert [sorted(features(packet)) for packet in packets(tmp_path, *records)] == expected


def test_what_is_not_known_is_not_made_up(tmp_path):
    terms = [Mention(0, 5, "PHE", kb_id) for kb_id in ("MP:0001", None, "HP:1,HP:2")]
    with pytest.warns(NearnerWarning) as caught:
        [packet] = packets(tmp_path, Record("1", "Kinky tail", layers={"phenotypes": terms}))
    assert [(r.namespace_prefix, r.version) for r in packet.meta_data.resources] == [("MP", "")]
    assert features(packet) == ["Kinky"]
    said = " ".join(str(warning.message) for warning in caught)
    assert all(part in said for part in ("HP:0001250: 2", "term's name", "ontology's version"))


@pytest.mark.parametrize("name", ["out.json", "folder"])
def test_a_document_that_was_never_searched_is_refused(name, tmp_path):
    with pytest.raises(NearnerError, match=r"document 'b' has no list of phenotypes"):
        write_records([note("Well."), Record("b", "Fever")], tmp_path / name, "phenopacket")
    assert not list(tmp_path.iterdir())


def ids_in(folder):
    return {f.name: Parse(f.read_text(), Phenopacket()).id for f in folder.glob("*.json")}


def test_a_folder_gets_a_safely_named_file_for_each_document(tmp_path):
    ids = ["p1", "P1", "p1", "../up", "..", "é" * 300]
    write_records([note("Well.", id=id) for id in ids], f"{tmp_path}/v1.2/", "phenopacket")
    names = ["p1", "P1~2", "p1~3", "_._up", "_.", "é" * 60]
    assert ids_in(tmp_path / "v1.2") == {f"{n}.json": id for n, id in zip(names, ids, strict=True)}
    assert [path.name for path in tmp_path.iterdir()] == ["v1.2"]


def test_a_later_run_renews_its_packets_and_keeps_all_else(tmp_path):
    fever = note("Fever", ("Fever", "Fever"), id="b")
    (tmp_path / "a.vcf").write_text("mine")
    write_records([note("Well.", id="a"), note("Well.", id="b")], tmp_path, "phenopacket")
    for _ in range(2):
        with pytest.warns(NearnerWarning, match="left as they are: 1, such as 'a.json'"):
            write_records([fever], tmp_path, "phenopacket")
    assert json.loads((tmp_path / "b.json").read_text())["phenotypicFeatures"]
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert before.keys() == {"a.json", "b.json", "a.vcf", ".nearner-seal"}
    with pytest.raises(NearnerError, match="no list of phenotypes"):
        write_records([replace(fever, id="a"), Record("c", "")], tmp_path, "phenopacket")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["1.json", "mine.json"])
def test_a_file_of_the_user_s_is_never_replaced(name, tmp_path):
    write_records([note("Well.")], tmp_path, "phenopacket")
    (tmp_path / name).write_text("corrected")
    with pytest.raises(InputError, match=f"holds '{name}'"):
        write_records([note("Well.", id="mine"), note("Well.")], tmp_path, "phenopacket")
    assert (tmp_path / name).read_text() == "corrected"

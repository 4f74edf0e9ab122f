"""Flags and the ontology's version, from each writer back through its reader."""

import json
import random
from dataclasses import replace

import lxml.html
import pyarrow.parquet
import pytest
from label_studio_sdk.label_interface import LabelInterface

import nearner
from nearner.files.errors import NearnerWarning
from nearner.formats.reading import read_records
from nearner.formats.record import Mention, Record
from nearner.formats.writers import write_records
from nearner.text.flags import FLAGS

pytestmark = pytest.mark.filterwarnings("ignore:.*predictions")
TEXT = "No fits or pain"
VERSIONS = {"HP": "2025-01-16", "MP": ""}
INTERFACE = """<View><Labels name="label" toName="text"><Label value="PHE"/></Labels>
<Text name="text" value="$text"/></View>"""


def flagged(seed):
    """An entity and a phenotype in the same place have flags of their own."""
    rng = random.Random(seed)

    def mentions():
        return [
            Mention(start, start + 4, "PHE", rng.choice([None, "HP:1", "a [b]"]), None, flags)
            for start in sorted(rng.sample([3, 11], rng.randrange(3)))
            for flags in [dict.fromkeys(rng.sample(FLAGS, rng.randrange(4)), True)]
        ]

    entities = [Mention(0, 2, "PHE"), *mentions()]
    return Record(f"{seed:02}", TEXT, entities, layers={"phenotypes": mentions()})


RECORDS = [replace(flagged(seed), ontologies=VERSIONS) for seed in range(40)]
ENTITIES = [replace(record, layers={}, ontologies={}) for record in RECORDS]


@pytest.mark.parametrize("format", ["jsonl", "docbin", "bioc", "brat", "label-studio"])
def test_they_come_back_as_records_and_on_docs(format, tmp_path):
    records = ENTITIES if format == "label-studio" else RECORDS
    write_records(records, tmp_path / "out", format)
    assert list(read_records(tmp_path / "out")) == records
    for doc, record in zip(nearner.read(tmp_path / "out"), records, strict=True):
        spans = [*doc.ents, *doc.spans.get("phenotypes", [])]
        assert [{flag for flag in FLAGS if span._.get(flag)} for span in spans] == [
            set(mention.attributes) for _, mention in record.all_mentions()
        ]
        if record.layers:
            assert doc.spans["phenotypes"].attrs["ontologies"] == VERSIONS


def test_parquet_has_the_versions(tmp_path):
    write_records([ENTITIES[0], RECORDS[0]], tmp_path / "a.parquet")
    first, second = pyarrow.parquet.read_table(tmp_path / "a.parquet")["ontologies"].to_pylist()
    assert (first, dict(second)) == (None, VERSIONS)


@pytest.mark.parametrize("more", [{}, {"phenotypes": [], "ontologies": ["HP"]}])
def test_another_use_of_the_key_gives_no_version(more, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": TEXT, "ontologies": VERSIONS, **more}))
    assert next(read_records(tmp_path / "a.jsonl")).ontologies == {}


def test_label_studio_needs_no_further_control_and_takes_corrections(tmp_path):
    mention = Mention(3, 7, "PHE", "HP:1", attributes={"negated": True, "family": True})
    write_records([Record("1", TEXT, [mention])], tmp_path / "a.json", "label-studio")
    [task] = json.loads((tmp_path / "a.json").read_text())
    assert LabelInterface(INTERFACE).validate_prediction(task["predictions"][0])
    [region] = task["predictions"][0]["result"]
    assert region["meta"] == {"text": ["HP:1 [negated, family]"]}
    for typed, flags in [("HP:1", {}), ("HP:1 []", {}), ("HP:1[Uncertain] ", {"uncertain": True})]:
        task["annotations"] = [{"result": [{**region, "meta": {"text": [typed]}}]}]
        (tmp_path / "a.json").write_text(json.dumps([task]))
        [record] = read_records(tmp_path / "a.json")
        assert record.mentions == [replace(mention, attributes=flags)]


def test_a_flag_that_another_tool_put_in_bioc_is_read(tmp_path):
    write_records([Record("1", TEXT, [Mention(3, 7, "PHE")])], path := tmp_path / "a.xml")
    added = '<infon key="Negated">True</infon><infon key="family">Muridae</infon><location'
    path.write_text(path.read_text().replace("<location", added))
    assert next(read_records(path)).mentions[0].attributes == {"negated": True}


@pytest.mark.parametrize("format", ["pubtator", "conll", "doccano"])
def test_a_format_with_no_place_for_them_says_so_once(format, tmp_path):
    with pytest.warns(NearnerWarning) as caught:
        write_records(ENTITIES, tmp_path / "out", format)
    [said] = [str(w.message) for w in caught if any(flag in str(w.message) for flag in FLAGS)]
    assert said.endswith(f": {sum(len(m.attributes) for r in ENTITIES for m in r.mentions)}")


def test_the_page_draws_them_on_each_mention(tmp_path):
    write_records(RECORDS, tmp_path / "a.html")
    marks = lxml.html.parse(tmp_path / "a.html").iter("mark")
    assert [set(mark.get("data-flags", "").replace(",", "").split()) for mark in marks] == [
        set(mention.attributes) for record in RECORDS for _, mention in record.all_mentions()
    ]

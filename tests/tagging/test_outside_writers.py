"""Writers from another package, which is found through its entry points."""

import gzip
import importlib.metadata
import json
import sys

import catalogue
import pytest

from nearner.files.errors import NearnerError
from nearner.formats.writers import write_records
from nearner.tagging import stream
from nearner.tagging.options import TagOptions
from record_helpers import FINDING

MODULE = """
import json

def count(record):
    return f"{record['id']} {len(record['entities'])}\\n"
count.extension = "n"

def whole(record):
    return json.dumps(record) + "\\n"

def failing(record):
    return record["colour"]

def silent(record):
    pass

def climbing(record):
    return ""
climbing.extension = "/../x"
"""
ENTRY_POINTS = """
[nearner_writers]
absent = no_such_module:write
climbing = more_writers:climbing
count = more_writers:count
failing = more_writers:failing
jsonl = more_writers:failing
silent = more_writers:silent
Whole = more_writers:whole
"""


@pytest.fixture(autouse=True)
def package(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("site")
    (folder / "more_writers.py").write_text(MODULE)
    (info := folder / "more_writers-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: more-writers\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(catalogue, "AVAILABLE_ENTRY_POINTS", importlib.metadata.entry_points())
    yield
    sys.modules.pop("more_writers", None)


def counts(rows):
    return "".join(f"{row['id']} {len(row['entities'])}\n" for row in rows)


@pytest.mark.parametrize("jobs", [1, 2])
def test_tag_to_a_stream_a_file_and_a_folder(jobs, tag, abstracts, contents, tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "CHUNK_RECORDS", 2)
    expected = {f"{n}.n": counts(tag(abstracts(f"in/{n}.jsonl")).rows) for n in range(5)}
    assert tag("in", "--to", "count", "-j", jobs).out == "".join(expected.values())
    assert tag("in", "-o", "all.N.gz", "-j", jobs).status == 0
    assert gzip.decompress((tmp_path / "all.N.gz").read_bytes()).decode() == "".join(
        expected.values()
    )
    assert "15 tagged" in tag("in", "-o", "out", "--to", "count", "-j", jobs).err
    assert {name: data.decode() for name, data in contents(tmp_path / "out").items()} == expected
    assert "15 tagged" not in tag("in", "-o", "out", "--to", "count").err


def test_convert_hands_over_the_json_lines_record(command, tmp_path):
    write_records([FINDING], tmp_path / "a.jsonl")
    assert not command("convert", tmp_path / "a.jsonl", "-o", tmp_path / "b", "--to", "whole")[0]
    assert not command("convert", tmp_path / "a.jsonl", "-o", tmp_path / "c.whole")[0]
    first, *others = (json.loads((tmp_path / x).read_text()) for x in ("a.jsonl", "b", "c.whole"))
    assert others == [first, first]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("failing", "the writer 'failing' failed on document 'a.jsonl-0': KeyError: 'colour'"),
        ("silent", "it must return a string, not NoneType"),
        ("absent", "the entry point 'absent' of nearner_writers fails"),
        ("climbing", "the extension of the writer 'climbing' must be a string such as '.csv'"),
        ("other", "doccano, Whole, absent, climbing, count, failing, silent"),
    ],
)
def test_a_faulty_writer_is_named_and_leaves_no_file(name, message, tag, abstracts, tmp_path):
    result = tag(abstracts("a.jsonl"), "-o", "out.x", "--to", name, "-j", 2)
    assert result.status == 1 and message in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]


def test_a_worker_without_the_package(ruler):
    with pytest.raises(NearnerError, match="a worker lacks the writer 'other'"):
        stream._tag_chunk(TagOptions(str(ruler), "other"), [])

"""However a file is damaged, reading it gives records or a clear error, and never a crash."""

import json
import random
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

from nearner.files.errors import NearnerError
from nearner.formats.reading import read_records
from nearner.formats.writers import write_records
from nearner.lexicon.sources import read_sources

pytestmark = pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")

CASES = Path(__file__).parent.parent / "cases"
FILES = sorted(path for path in CASES.iterdir() if path.is_file())
TRIES = 30
ODD_VALUES = [None, True, -1, 1.5, "", "x", [], [[]], [1, 2], ["x"], {}, {"x": 1}, [{}], [None]]


def read_every_way(path):
    for with_mentions in (True, False):
        with suppress(NearnerError):
            for record in read_records(path, on_error=lambda _: None, with_mentions=with_mentions):
                assert all(0 <= m.start < m.end <= len(record.text) for m in record.mentions)
    with suppress(NearnerError):
        list(read_sources({"x": path}))


def damaged(data, rng):
    at, length = rng.randrange(len(data)), rng.choice([1, 1, 5, 40])
    inserted = rng.choice([b"", b"", b"\n", b"\t", b'"', b" ", b"<", b"9", data[at - length : at]])
    return data[:at] + inserted + data[at + rng.choice([0, length, length, len(data)]) :]


def with_an_odd_value(value, rng):
    if not value or not isinstance(value, list | dict) or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    copy[key] = with_an_odd_value(value[key], rng)
    return copy


@pytest.mark.parametrize("case", FILES, ids=lambda path: path.name)
def test_text_files(case, tmp_path):
    rng, path = random.Random(case.name), tmp_path / case.name
    for _ in range(TRIES):
        path.write_bytes(damaged(case.read_bytes(), rng))
        read_every_way(path)


@pytest.mark.parametrize("case", [f for f in FILES if "json" in f.suffix], ids=lambda f: f.name)
def test_json_of_another_shape(case, tmp_path):
    rng, text = random.Random(case.name), case.read_text("utf-8")
    value = json.loads(text.splitlines()[0] if case.suffix == ".jsonl" else text)
    for _ in range(3 * TRIES):
        (tmp_path / case.name).write_text(json.dumps(with_an_odd_value(value, rng)))
        read_every_way(tmp_path / case.name)


@pytest.mark.parametrize("format", ["docbin", "xlsx", "label-studio", "doccano", "jsonl"])
def test_what_programs_write(format, tmp_path):
    rng, path = random.Random(format), tmp_path / "file"
    if format == "xlsx":
        book = openpyxl.Workbook()
        book.active.append(["title"]), book.active.append(["Gout"])
        book.save(path)
    else:
        write_records(read_records(CASES / "greek.pubtator"), path, format)
    data = path.read_bytes()
    for _ in range(TRIES):
        path.write_bytes(damaged(data, rng))
        read_every_way(path)
        if format not in ("docbin", "xlsx"):
            path.write_text(json.dumps(with_an_odd_value(json.loads(data), rng)))
            read_every_way(path)

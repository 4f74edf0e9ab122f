import gzip
import io
import subprocess
import sys

import pytest

from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats import input_file, reading
from nearner.formats.listing import input_files
from nearner.formats.reading import read_records
from nearner.formats.record import Record


def test_compressed_standard_input(monkeypatch):
    data = gzip.compress("1|t|Sjögren\r\n1|a|B\r\n".encode("utf-16"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(read_records("-")) == [Record("1", "Sjögren B", title_end=7)]


@pytest.mark.parametrize(
    "content",
    [
        "Řez",
        "id,title\n1,Řez\n",
        '[{"text": "Řez"}]',
        '<?xml version="1.0" encoding="ISO-8859-5"?><collection><document><passage>'
        "<offset>0</offset><text>Řez</text></passage></document></collection>",
    ],
)
def test_a_named_encoding(tmp_path, content):
    (tmp_path / "a").write_bytes(content.encode("cp1250"))
    assert [record.text for record in read_records(tmp_path / "a", encoding="cp1250")] == ["Řez"]


@pytest.mark.parametrize("name", ["utf-9", "hex", ""])
def test_an_unknown_encoding(tmp_path, name):
    (tmp_path / "a").write_text("Gout")
    with pytest.raises(NearnerError, match=f"unknown encoding '{name}'"):
        list(read_records(tmp_path / "a", encoding=name))


def test_a_folder_stands_for_its_documents(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    names = "b.txt b.ann a.xml.gz a.xml.gz.md5 .x annotation.conf README.txt sub/c"
    for name in names.split():
        (tmp_path / name).touch()
    assert input_files(tmp_path) == [tmp_path / name for name in ("a.xml.gz", "b.txt", "sub/c")]


@pytest.mark.parametrize(
    ("name", "content", "format", "cause"),
    [
        ("a.xml.gz", "", None, "empty"),
        ("a", "<?xml version='1.0'?><article/>", None, "not a format that nearner reads"),
        ("a", "Just prose.", "ris", "no records in the ris format"),
        ("a", "Just prose.", "medline", "no records in the medline format"),
        ("a", "Just prose.", "docbin", "not a spaCy DocBin"),
        ("a", "Just prose.", "word", "unknown input format 'word'; choose from"),
    ],
)
def test_input_that_cannot_be_read(tmp_path, name, content, format, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(NearnerError, match=cause):
        list(read_records(tmp_path / name, format, on_error=print))


def test_an_empty_text_file_gets_a_warning(tmp_path):
    (tmp_path / "a.txt").write_text("\n")
    with pytest.warns(NearnerWarning, match="is empty"):
        assert list(read_records(tmp_path / "a.txt")) == []


def test_a_text_past_the_limit_is_a_bad_record(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_TEXT", 5)
    (tmp_path / "a").write_text('{"text": "too long"}\n{"text": "short"}\n')
    errors = []
    assert len(list(read_records(tmp_path / "a", on_error=errors.append))) == 1
    assert "record 1: its text is over the limit of 5" in str(errors[0])


def test_the_limit_on_bytes_is_for_a_record_not_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(input_file, "MAX_RECORD_BYTES", 600_000)
    (tmp_path / "a").write_text(("word " * 200 + "\n") * 2000)
    assert len(list(read_records(tmp_path / "a", "lines"))) == 2000
    with pytest.raises(InputError, match="over the limit of 600,000 bytes"):
        list(read_records(tmp_path / "a", on_error=print))


def test_reading_does_not_import_spacy():
    code = "import sys, nearner.formats.corpus; sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

import gzip
import io
import os
import stat
import sys
import threading
from dataclasses import replace

import pytest

from nearner.files.errors import InputError, NearnerError
from nearner.formats.record import Mention, Record
from nearner.formats.writers import WRITERS, write_records

RECORD = Record("1", "Lupus flares", [Mention(0, 5, "DIS", "MONDO:0004670")])


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("format", WRITERS)
def test_a_failure_leaves_nothing(format, tmp_path):
    def failing():
        yield replace(RECORD, layers={"phenotypes": []})
        raise InputError("in.xml", None, "cut short")

    with pytest.raises(InputError, match="cut short"):
        write_records(failing(), tmp_path / "out", format)
    assert not list(tmp_path.iterdir())


def test_corrections_in_brat_are_never_replaced(tmp_path):
    write_records([RECORD], tmp_path / "brat", "brat")
    (tmp_path / "brat/1.ann").write_text("corrected")
    with pytest.raises(InputError, match="may hold corrections"):
        write_records([RECORD], tmp_path / "brat", "brat")
    assert (tmp_path / "brat/1.ann").read_text() == "corrected"


def test_gzip_by_extension(tmp_path):
    write_records([RECORD], tmp_path / "a.PubTator.gz")
    assert gzip.decompress((tmp_path / "a.PubTator.gz").read_bytes()).startswith(b"1|t|Lupus")


def test_an_unknown_format_names_the_known_ones(tmp_path):
    with pytest.raises(NearnerError, match="give --to, one of jsonl, pubtator"):
        write_records([], tmp_path / "a.docx")
    with pytest.raises(NearnerError, match="choose from jsonl, pubtator"):
        write_records([], "-", "docx")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_written_to_not_replaced(tmp_path):
    pipe, got = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: got.append(pipe.read_text()), daemon=True)
    reader.start()
    write_records([RECORD], pipe)
    reader.join(10)
    assert got[0].startswith('{"id": "1"') and stat.S_ISFIFO(pipe.stat().st_mode)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_text(no_color, monkeypatch):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Terminal()))
    write_records([RECORD], None)
    shown = sys.stdout.buffer.getvalue()
    if no_color:
        assert shown == b"1\n[Lupus | DIS MONDO:0004670] flares\n\n"
    else:
        assert b"\x1b[31m\x1b[1m[Lupus" in shown
    with pytest.raises(NearnerError, match="not for a terminal"):
        write_records([RECORD], None, "parquet")

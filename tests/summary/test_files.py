"""What `nearner summarize` reads, what it refuses, and what it may replace."""

import gzip
import io
import json
import sys

import pytest

from nearner.formats.reading import read_records
from nearner.formats.writers import WRITERS, write_records
from nearner.summary import run

pytestmark = pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")

REFUSED = {"csv", "tsv", "html", "text", "phenopacket"}
COUNTS = {"gout": (2, 3), "aspirin": (1, 1)}


@pytest.fixture
def records(document):
    return [
        document("On {gout|DIS D:1}. We gave {aspirin|CHE} for {gout|DIS D:1}.", "12345678"),
        document("More {gout|DIS D:1} here.", "12345679"),
    ]


@pytest.mark.parametrize("format", WRITERS.built_in)
def test_every_output_is_summarised_or_refused(format, records, save, summarize, command, tmp_path):
    if format == "parquet":
        pytest.importorskip("pyarrow")
    if format == "phenopacket":
        records = [{**record, "phenotypes": []} for record in records]
    extension = (*WRITERS[format].extensions, "")[0]
    write_records(read_records(save(records)), file := tmp_path / f"output{extension}", format)
    if format in REFUSED:
        message = command("summarize", file, "-o", tmp_path / "summary")[0]
        assert str(file) in message and "nearner tag INPUT -o tagged.jsonl" in message
        assert not (tmp_path / "summary").exists()
    else:
        summary = summarize(file)
        assert (summary.counts, summary.partners) == (COUNTS, {("aspirin", "gout")})


def test_what_the_starter_tags_is_summarised(command, summarize, tmp_path):
    (tmp_path / "notes").mkdir()
    for name in "ab":
        (tmp_path / f"notes/{name}.txt").write_text("PTPN11 is mutated in Noonan syndrome.")
    assert command("tag", tmp_path / "notes", "-m", "nearner", "-o", tmp_path / "tagged")[0] == 0
    assert summarize(tmp_path / "tagged").counts["PTPN11"] == (2, 2)


def test_a_pipe_may_be_compressed_and_in_any_encoding(document, summarize, monkeypatch):
    line = json.dumps(document("{痛風|DIS}"), ensure_ascii=False).encode("shift_jis")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(line))))
    assert summarize("-", "--from", "jsonl", "--encoding", "shift_jis").counts == {"痛風": (1, 1)}


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.jsonl", "", "has no documents"),
        ("a.jsonl", '{"id": "1", "text": "Gout."}\n', "holds no tags"),
        ("a.tsv", "pmid\tabstract\n" + "1\tGout.\n" * 1500, "holds no tags"),
        ("a.csv", "name,count\ngout,3\n", "not tagged documents"),
        ("a.txt", "Gout.", "holds no tags"),
        ("a.pubtator", "1|t|Gout.\n1|a|More.\n", "has no mentions"),
    ],
)
def test_untagged_input_is_refused(name, content, cause, command, tmp_path):
    (tmp_path / name).write_text(content)
    message = command("summarize", tmp_path / name, "-o", tmp_path / "summary")[0]
    assert name in message and cause in message and "nearner tag" in message
    assert not (tmp_path / "summary").exists()


def test_bad_and_untagged_records_are_skipped_and_named(records, save, summarize):
    file = save([{"id": "bare", "text": "Gout."}, *records, ["no record"]])
    summary = summarize(file, status=3)
    assert summary.counts == COUNTS
    assert "document 'bare': it is not tagged" in summary.messages
    assert "tagged.jsonl, line 4" in summary.messages
    assert "are left out: 2." in summary.page


def test_a_document_that_is_given_twice_counts_once(records, save, summarize):
    summary = summarize(records, save(records, "again.jsonl"))
    assert summary.counts == COUNTS
    assert "Copies left out: 2." in summary.page


def test_a_pmid_is_known_by_its_title_and_other_ids_by_their_text(document, summarize):
    texts = ["{Gout|DIS}. It hurts.", "{Gout|DIS}. It hurts. Copyright."]
    for name, documents in [("12345678", 1), ("7", 2)]:
        summary = summarize([document(text, name, title_end=5) for text in texts])
        assert summary.counts["Gout"][0] == documents
        assert ("share an id" in summary.messages) == (documents == 2)


def test_update_files_revise_and_withdraw(document, save, summarize):
    def version(pmid, number, word):
        return document(f"On {{{word}|DIS}}.", pmid, version=number)

    def deletion(pmid, number):
        return {"id": pmid, "text": "", "entities": [], "deleted": True, "version": number}

    baseline = [version("1", 1, "old"), version("2", 1, "gone"), version("3", 1, "first")]
    baseline += [version("4", 2, "second"), version("4", 1, "superseded"), version("5", 1, "lost")]
    update = [version("1", 1, "revised"), deletion("2", 1), version("3", 2, "withdrawn")]
    update += [deletion("3", 2), deletion("5", 1), version("5", 1, "back"), deletion("9", 1)]
    save(baseline, "tagged/1.jsonl")
    summary = summarize(save(update, "tagged/2.jsonl").parent)
    assert sorted(summary.named) == ["back", "first", "revised", "second"]
    assert "Documents: 4." in summary.messages
    assert "withdraws are left out: 3." in summary.page


def test_a_summary_is_replaced_but_never_a_file_of_the_user(records, save, summarize, command):
    folder = summarize(records).folder
    (folder / "mine.txt").write_text("mine")
    assert summarize(records[1:]).counts == {"gout": (1, 1)}
    (folder / "pairs.csv").write_text("my remarks")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert "holds 'pairs.csv'" in command("summarize", save(records), "-o", folder)[0]
    assert "is a file" in command("summarize", save(records), "-o", folder / "mine.txt/a")[0]
    assert "both an input" in command("summarize", folder / "concepts.csv", "-o", folder)[0]
    assert before == {file: file.read_bytes() for file in folder.iterdir()}


def test_a_summary_inside_its_input_folder_is_not_read(records, save, command):
    folder = save(records, "tagged/a.jsonl").parent
    for output in (folder / "summary", folder, folder / "summary"):
        assert command("summarize", folder, "-o", output)[0] == 0


def test_a_failed_run_leaves_the_last_summary(records, save, summarize, command, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    folder = summarize(records).folder
    before = {file: file.read_bytes() for file in folder.iterdir()}
    (cut := folder.parent / "cut.gz").write_bytes(gzip.compress(save(records).read_bytes())[:-9])
    assert "cut short" in command("summarize", cut, "-o", folder)[0]
    monkeypatch.setattr(run, "write_page", fill_the_disk)
    assert "No space" in command("summarize", save(records[1:]), "-o", folder)[0]
    assert before == {file: file.read_bytes() for file in folder.iterdir()}

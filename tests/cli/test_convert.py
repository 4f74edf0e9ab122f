import pytest
import typer
from typer.testing import CliRunner

from nearner.cli.convert import convert
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.reading import read_records
from nearner.formats.record import Mention

PUBTATOR = "1|t|Bad gout\n1\t0\t8\tBad gout\tD\n1\t4\t8\tgout\tD\n"


def run(*arguments):
    app = typer.Typer()
    app.command()(convert)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_several_inputs_become_one_docbin(tmp_path):
    (tmp_path / "a").write_text(PUBTATOR)
    (tmp_path / "b").write_text("PMID- 2\nTI  - Asthma\n")
    result = run(tmp_path / "a", tmp_path / "b", "-o", tmp_path / "c.spacy", "--domain", "joints")
    assert (result.exit_code, result.output) == (0, "2 documents, 2 mentions\n")
    first, second = read_records(tmp_path / "c.spacy")
    assert first.mentions == [Mention(0, 8, "D"), Mention(4, 8, "D")]
    assert (second.text, second.domain) == ("Asthma", "joints")


def test_bad_input_leaves_the_output_as_it_was(tmp_path):
    (tmp_path / "a").write_text(PUBTATOR + "2|t|x\n2\t0\t9\tx\tD\n")
    (tmp_path / "b").write_text(PUBTATOR)
    run(tmp_path / "b", "-o", tmp_path / "out.jsonl")
    before = (tmp_path / "out.jsonl").read_text()
    with pytest.raises(InputError, match="line 5"):
        run(tmp_path / "a", "-o", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == before


def test_unannotated_brat_documents_are_kept_on_request(tmp_path):
    folder, out = tmp_path / "brat", tmp_path / "out.jsonl"
    folder.mkdir()
    for name, content in {"a.txt": "Gout", "a.ann": "T1\tD 0 4\tGout", "b.txt": "Asthma"}.items():
        (folder / name).write_text(content)
    with pytest.warns(NearnerWarning, match="skipped 1 of 2"):
        run(folder, "-o", out)
    assert [record.id for record in read_records(out)] == ["a"]
    run(folder, "-o", out, "--keep-unannotated")
    assert [record.id for record in read_records(out)] == ["a", "b"]

"""nearner replaces or deletes only what it wrote itself, and never an input."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import nearner
from study_helpers import blank_base, corpus_file

RELEASE = Path(__file__).parent.parent / "releases/0.1.0"
GOLD = '{"id": "1", "text": "Gout", "entities": [{"start": 0, "end": 4, "label": "DIS"}]}\n'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    monkeypatch.chdir(tmp_path)
    Path("gold.jsonl").write_text(GOLD)


@pytest.fixture(params=["tag", "convert", "evaluate", "python"])
def write(request, command, trained_folder):
    """Each way to write one file. It gives the error, if any."""

    def write(output, given="gold.jsonl"):
        if request.param == "python":
            try:
                nearner.tag(given, model=trained_folder, output=output, to="jsonl")
            except nearner.NearnerError as error:
                return str(error)
            return 0
        arguments = {
            "tag": [given, "-m", trained_folder, "--to", "jsonl", "-o"],
            "convert": [given, "--to", "jsonl", "-o"],
            "evaluate": [trained_folder, given, "--json"],
        }
        return command(request.param, *arguments[request.param], output)[0]

    return write


def test_its_own_output_is_replaced_and_keeps_its_mode(write):
    Path("out.json").touch(0o600)
    assert write("out.json") == 0
    Path("out.json").rename("moved.json")
    assert write("moved.json") == 0
    assert stat.S_IMODE(os.stat("moved.json").st_mode) == 0o600
    assert sorted(os.listdir()) == [".state", "gold.jsonl", "moved.json"]


def test_a_user_s_file_and_an_edited_output_are_not(write):
    Path("mine.json").write_text(GOLD)
    assert "nearner did not write it" in write("mine.json")
    assert write("out.json") == 0
    edited = Path("out.json").read_text() + "\n"
    for name in ("out.json", "copy.json"):
        Path(name).write_text(edited)
        os.utime(name, (2e9, 2e9))
        assert "has been changed since" in write(name)
        assert Path(name).read_text() == edited
    assert Path("mine.json").read_text() == GOLD


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_an_input_is_not_even_if_nearner_wrote_it(write, command, link):
    command("convert", "gold.jsonl", "-o", "made.jsonl")
    made = Path("made.jsonl").read_text()
    if link:
        link("made.jsonl", "other.jsonl")
    assert "both an input and the output" in write(
        "other.jsonl" if link else "made.jsonl", "made.jsonl"
    )
    assert Path("made.jsonl").read_text() == made


def test_nor_is_the_file_that_docs_came_from(command, trained):
    command("convert", "gold.jsonl", "-o", "made.jsonl")
    made = Path("made.jsonl").read_text()
    with pytest.raises(nearner.NearnerError, match="both an input and the output"):
        nearner.tag(nearner.read("made.jsonl"), model=trained, output="made.jsonl")
    with pytest.raises(nearner.NearnerError, match="both an input and the output"):
        nearner.evaluate(trained, nearner.read("made.jsonl"), json="made.jsonl")
    assert Path("made.jsonl").read_text() == made


@pytest.mark.parametrize("suffix", [".ann", ".a1"])
def test_nor_are_the_annotations_beside_a_text(write, suffix):
    Path("x.txt").write_text("Gout")
    Path(f"x{suffix}").write_text("T1\tDIS 0 4\tGout\n")
    assert "both an input and the output" in write(f"x{suffix}", f"x{suffix}")


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.xml", "a.tsv", "a.html", "a.spacy", "a.parquet"])
def test_an_output_from_before_the_list_is_known_by_its_look(command, name):
    assert command("convert", "gold.jsonl", "-o", name)[0] == 0
    shutil.rmtree(".state")
    assert command("convert", "gold.jsonl", "-o", name)[0] == 0


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "-"])
def test_a_log_on_standard_output_is_added_to(trained_folder, name):
    Path("log").write_text("before\n")
    arguments = ["-m", "nearner", "evaluate", trained_folder, "gold.jsonl", "--json", name]
    with open("log", "a") as log:
        subprocess.run([sys.executable, *arguments], stdout=log, check=True)
    before, _, scores = Path("log").read_text().partition("\n")
    assert before == "before" and json.JSONDecoder().raw_decode(scores)[0]["documents"] == 1


@pytest.mark.parametrize("name", ["a.parquet.gz", "a.jsonl.bz2"])
def test_a_name_that_would_mislead_is_refused(command, name):
    assert ".gz" in command("convert", "gold.jsonl", "-o", name, "--to", name.split(".")[1])[0]
    assert not Path(name).exists()


@pytest.fixture
def learn(command, tmp_path):
    usual = ["--base", blank_base(tmp_path), "--target", corpus_file(tmp_path, "immune")]
    quick = {"train": [], "compare": ["--repeats", 1, "--folds", 2, "-j", 1]}
    return lambda name, *more: command(name, *usual, *quick[name], "-o", "out", *more)[0]


@pytest.mark.parametrize("name", ["crf/notes.txt", "vocab/a/b", "README.md", "config.cfg"])
@pytest.mark.parametrize("is_old", [False, True])
def test_a_user_s_file_in_a_pipeline(learn, name, is_old):
    if is_old:
        shutil.copytree(RELEASE / "pipeline", "out")
    else:
        assert learn("train") == 0
    (file := Path("out", name)).parent.mkdir(exist_ok=True)
    file.write_text("mine")
    assert "nearner did not write it" in learn("train")
    assert file.read_text() == "mine"


def test_a_pipeline_is_replaced_unless_it_is_an_input(learn):
    shutil.copytree(RELEASE / "pipeline", "out")
    assert [learn("train"), learn("train")] == [0, 0]
    for option in ("--source", "--config"):
        given = "out" if option == "--source" else "out/config.cfg"
        assert "is or holds the input" in learn("train", option, given)


def test_a_user_s_report(learn):
    Path("out/folds").mkdir(parents=True)
    Path("out/report.html").write_text("mine")
    assert "holds 'report.html'" in learn("compare")
    Path("out/report.html").unlink()
    assert [learn("compare"), learn("compare")] == [0, 0]
    Path("out/.nearner-seal").unlink()  # As release 0.1.0 left it.
    assert learn("compare") == 0
    Path("out/labels.csv").write_text("edited")
    assert "holds 'labels.csv'" in learn("compare")
    assert Path("out/labels.csv").read_text() == "edited"

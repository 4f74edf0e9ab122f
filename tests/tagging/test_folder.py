import gzip
import hashlib
import json
import shutil
from dataclasses import replace

import pytest

from nearner.tagging.ledger import recipe_of
from nearner.tagging.options import TagOptions


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_a_rerun_does_only_what_is_missing(tag, abstracts, contents, out):
    abstracts("in/a.jsonl"), abstracts("in/sub/b.jsonl")
    assert tag("in", "-o", "out").status == 0
    first, written = contents(out), (out / "a.jsonl").stat().st_mtime_ns
    assert list(first) == ["a.jsonl", "sub/b.jsonl"]
    assert first["a.jsonl"].decode() == tag("in/a.jsonl").out
    (out / "sub/b.jsonl").unlink()
    (out / "sub/.b.jsonl.0123abcd.part").write_text("left by a killed run")
    assert "Files: 1 done, 1 done before, 0 failed" in tag("in", "-o", "out").err
    assert contents(out) == first and (out / "a.jsonl").stat().st_mtime_ns == written


@pytest.mark.parametrize("change", ["input", "options", "model", "output", "stamp"])
def test_what_changed_is_made_again(tag, abstracts, contents, ruler, tmp_path, out, change):
    model, file = shutil.copytree(ruler, tmp_path / "model"), abstracts("a.jsonl")
    tag(file, "-o", "out", model=model)
    edited = {
        "input": file,
        "model": model / "entity_ruler/patterns.jsonl",
        "output": out / "a.jsonl",
        "stamp": out / ".nearner/a.jsonl.json",
    }.get(change)
    if edited:
        text = edited.read_text("utf-8")
        cut = change in ("output", "stamp")
        edited.write_text(text[:20] if cut else text.replace("lupus", "lepus"), "utf-8")
    options = ["--labels", "GGP"] if change == "options" else []
    result = tag(file, "-o", "out", *options, model=model)
    assert ("was cut short" if change == "output" else "to be made again: 1") in result.err
    assert contents(out) == {"a.jsonl": tag(file, *options, model=model).out.encode()}


def test_outputs_left_from_other_options_are_pointed_out(tag, abstracts):
    tag(abstracts("a.jsonl"), "-o", "out")
    result = tag(abstracts("b.jsonl"), "-o", "out", "--labels", "DIS")
    assert "left as they are: 1, such as 'a.jsonl'" in result.err


def test_no_name_is_used_twice_or_taken_from_the_user(tag, abstracts, contents, out):
    out.mkdir()
    (out / "a.tsv").write_text("mine")
    files = [abstracts(name) for name in ["x/a.jsonl", "x/a.json", "y/a.jsonl", "z/a.jsonl"]]
    for given in (files[:3], files[3:], files[::-1]):
        assert tag(*given, "-o", "out", "--to", "tsv").status == 0
    made = contents(out)
    assert made.pop("a.tsv") == b"mine"
    assert sorted(made.values()) == sorted(tag(f, "--to", "tsv").out.encode() for f in files)


def test_a_moved_input_is_still_done(tag, abstracts, contents, tmp_path, out):
    abstracts("in/a.jsonl")
    tag("in", "-o", "out")
    (tmp_path / "in").rename(tmp_path / "elsewhere")
    assert "0 done, 1 done before" in tag("elsewhere", "-o", "out").err
    assert list(contents(out)) == ["a.jsonl"]


def test_outputs_inside_the_input_folder_are_not_inputs(tag, abstracts, contents, tmp_path):
    abstracts("in/a.jsonl")
    for _ in range(2):
        assert tag("in", "-o", "in/tagged").status == 0
    assert list(contents(tmp_path / "in")) == ["a.jsonl", "tagged/a.jsonl"]
    result = tag("in/a.jsonl", "in/tagged/a.jsonl", "-o", "in/tagged")
    assert result.status == 1 and "both an input and an output" in result.err


def test_a_truncated_file_is_never_done(tag, abstracts, contents, tmp_path, out):
    whole = gzip.compress(abstracts("whole.jsonl", 50).read_bytes())
    abstracts("in/good.jsonl")
    (tmp_path / "in/cut.jsonl.gz").write_bytes(whole[:-20])
    for _ in range(2):
        result = tag("in", "-o", "out")
        assert result.status == 1 and "cut.jsonl.gz: damaged, locked or cut short" in result.err
        assert list(contents(out)) == ["good.jsonl"]
    (tmp_path / "in/cut.jsonl.gz").write_bytes(whole)
    assert tag("in", "-o", "out").status == 0
    assert contents(out)["cut.jsonl"].count(b"\n") == 50


def test_a_rerun_still_tells_of_skipped_records(tag, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "lupus"}\n{"text": 5}\n')
    for done in ("1 tagged", "1 done before"):
        result = tag("a.jsonl", "-o", "out")
        assert result.status == 3 and "a.jsonl, line 2" in result.err and done in result.err


def test_a_stamp_from_a_later_release_is_refused(tag, abstracts, out):
    tag(abstracts("a.jsonl"), "-o", "out")
    (out / ".nearner/a.jsonl.json").write_text('{"version": 99}')
    assert "upgrade nearner" in tag("a.jsonl", "-o", "out").err


def test_a_half_finished_folder_of_release_0_1_0_resumes(tag, abstracts, ruler, out, monkeypatch):
    def sha256(*parts):
        return hashlib.sha256(b"".join(parts)).hexdigest()

    monkeypatch.setattr("nearner.__version__", "0.1.0")
    model = sha256(*(path.read_bytes() for path in sorted(ruler.rglob("*")) if path.is_file()))
    options = (
        f'"model": "{model}", "output_format": "jsonl", "input_format": null, "columns": [], '
        '"domain": null, "labels": [], "min_confidence": 0.0, "concepts": false, "run": ""'
    )
    recipe = sha256(f'["0.1.0", {{{options}}}]'.encode())
    (out / ".nearner").mkdir(parents=True)
    for name, size in [("done.jsonl", 5), ("begun.jsonl", None)]:
        digest = sha256(abstracts(f"in/{name}").read_bytes())
        stamp = {"source": f"../in/{name}", "digest": digest, "recipe": recipe, "size": size}
        stamp |= {"skipped": 0, "messages": [], "version": 1}
        (out / f".nearner/{name}.json").write_text(json.dumps(stamp))
    (out / "done.jsonl").write_bytes(b"kept\n")
    assert "Files: 1 done, 1 done before" in tag("in", "-o", "out").err
    assert (out / "done.jsonl").read_text() == "kept\n"
    assert (out / "begun.jsonl").read_text("utf-8") == tag("in/begun.jsonl").out
    written = json.loads((out / ".nearner/begun.jsonl.json").read_text())
    assert written.items() >= {**stamp, "size": (out / "begun.jsonl").stat().st_size}.items()


def test_a_newer_option_counts_once_it_is_set(ruler):
    plain = TagOptions(str(ruler))
    assert recipe_of(plain) != recipe_of(replace(plain, encoding="cp1251"))


@pytest.mark.parametrize("new", ["GGQ", "", "a longer label"])
def test_a_corrected_output_is_never_made_again(tag, abstracts, out, new):
    abstracts("in/a.jsonl"), abstracts("in/b.jsonl")
    tag("in", "-o", "out")
    corrected = (out / "a.jsonl").read_text("utf-8").replace("GGP", new)
    (out / "a.jsonl").write_text(corrected, "utf-8")
    for options in ([], ["--labels", "DIS"], []):
        result = tag("in", "-o", "out", *options)
        assert result.status == 1 and "a.jsonl: has been changed since" in result.err
        assert (out / "a.jsonl").read_text("utf-8") == corrected


def test_each_input_has_one_output_and_orphans_are_named(tag, abstracts, contents, tmp_path, out):
    for name in "abcd":
        abstracts(f"in/{name}.jsonl")
    tag("in", "-o", "out")
    moved = (tmp_path / "in").rename(tmp_path / "moved")
    (moved / "a.jsonl").write_text('{"text": "lupus"}')
    (moved / "b.jsonl.gz").write_bytes(gzip.compress((moved / "b.jsonl").read_bytes()))
    (moved / "b.jsonl").unlink(), (moved / "d.jsonl").unlink()
    result = tag("moved", "-o", "out")
    assert list(contents(out)) == [f"{name}.jsonl" for name in "abcd"]
    assert contents(out)["a.jsonl"].count(b"\n") == 1
    assert "whose inputs are gone, left as they are: 1, such as 'd.jsonl'" in result.err


def test_an_earlier_run_s_outputs_are_no_inputs(tag, abstracts):
    abstracts("h/a.jsonl")
    tag("h", "-o", "h/tagged")
    result = tag("h")
    assert len(result.rows) == 3 and "left out 1 output(s) of an earlier run" in result.err
    assert len(tag("h/tagged").rows) == 3


def test_files_of_one_name_give_two_ids(tag, tmp_path, out):
    for name in ("p1/note.txt", "p2/note.txt", "p2/other.txt"):
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("lupus")
    assert [row["id"] for row in tag("in").rows] == ["p1/note", "p2/note", "other"]
    tag("in", "-o", "out")
    assert '"id": "p2/note"' in (out / "p2/note.jsonl").read_text()

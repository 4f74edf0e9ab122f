"""The manual's path, with the sample's labels standing in for a curator's corrections."""

import json

import nearner
from study_helpers import corpus_file, sample


def correct(folder, gold):
    for file in folder.glob("*.txt"):
        record = gold[file.read_text("utf-8").strip()]
        lines = [
            f"T{n}\t{m.label} {m.start} {m.end}\t{record.text[m.start : m.end]}\n"
            for n, m in enumerate(record.mentions, 1)
        ]
        file.with_suffix(".ann").write_text("".join(lines), "utf-8")


def test_two_rounds_of_correction_beat_the_shipped_tagger(command, tmp_path):
    records, model, done = sample("cardiac", 30), "nearner", []
    pool, test = (
        corpus_file(tmp_path, "pool", records[:22]),
        corpus_file(tmp_path, "test", records[22:]),
    )

    def each(option):
        return [word for folder in done for word in (option, folder)]

    for name in ("round1", "round2"):
        arguments = [
            "-m",
            model,
            "-n",
            8,
            *each("--exclude"),
            "--to",
            "brat",
            "-o",
            tmp_path / name,
        ]
        assert command("select", pool, *arguments)[0] == 0
        done.append(tmp_path / name)
        correct(done[-1], {record.text: record for record in records})
        model = tmp_path / "model"
        assert command("train", *each("--target"), "--base", "nearner", "-o", model)[0] == 0
    assert len({doc.text for doc in nearner.read(done)}) == 16
    assert (
        nearner.evaluate(model, test)["ents_f"] > nearner.evaluate("nearner", test)["ents_f"] + 0.1
    )

    options = ["--base", "nearner", "--repeats", 1, "--folds", 4, "-j", 1, "-o", tmp_path / "study"]
    status, said, _ = command("compare", *each("--target"), *options)
    assert status == 0
    assert "Twice the annotation" in said
    assert "Twice the annotation" in (tmp_path / "study/report.html").read_text("utf-8")
    (target,) = json.loads((tmp_path / "study/results.json").read_text())["targets"]
    assert target["forecasts"]["general"]["documents"] == 24

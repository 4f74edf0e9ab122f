"""`nearner train` on 20 documents: from the general tagger, from nothing, and as release 0.1.0."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer
from spacy.tokens import Doc

from adapting import BASE, CORPORA, SEEDS, f1_on, pool_of, run_trials, save_table, test_set
from nearner.cli.app import run_script
from nearner.formats.docbin import from_doc
from nearner.formats.writers import write_records

DOCUMENTS = 20


def _saved(docs: list[Doc], file: Path) -> Path:
    write_records(map(from_doc, docs), file)
    return file


def _run(python: Path, *arguments: object) -> None:
    command = [python, "-m", "nearner", *arguments]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def few_documents(corpus: str, seed: int, strategy: str, release: str | None) -> dict[str, float]:
    """The command as a user runs it. A `release` runs its own code, on its own pipeline."""
    python = Path(release, ".venv/bin/python") if release else Path(sys.executable)
    base = Path(release, "training/run/model-best") if release else BASE
    with tempfile.TemporaryDirectory() as folder:
        target = _saved(pool_of(corpus, seed)[:DOCUMENTS], Path(folder, "target.pubtator"))
        model, scores = Path(folder, "model"), Path(folder, "scores.json")
        start = time.perf_counter()
        _run(
            python, "train", "--target", target, "--base", base, "--strategy", strategy, "-o", model
        )
        seconds = time.perf_counter() - start
        if not release:
            return {"f1": f1_on(model, test_set(corpus)), "seconds": seconds}
        test = _saved(test_set(corpus), Path(folder, "test.pubtator"))
        _run(python, "evaluate", model, test, "--json", scores)
        return {"f1": 100 * json.loads(scores.read_text())["ents_f"], "seconds": seconds}


def evaluate_general(
    release: Annotated[
        Path | None, typer.Option(help="A checkout of release 0.1.0, after its `make run`.")
    ] = None,
) -> None:
    systems = {"Release 0.1.0": ("auto", str(release))} if release else {}
    arms: dict[str, tuple[str, str | None]] = {
        **systems,
        "`in-domain`": ("in-domain", None),
        "`auto`, the default": ("auto", None),
    }
    tasks = [(corpus, seed, *arm) for corpus in CORPORA for seed in SEEDS for arm in arms.values()]
    found, rows = run_trials(few_documents, tasks, jobs=1), []  # One at a time, as they are timed.
    for name, arm in arms.items():
        f1 = [mean(found[(corpus, seed, *arm)]["f1"] for seed in SEEDS) for corpus in CORPORA]
        slowest = max(result["seconds"] for task, result in found.items() if task[2:] == arm)
        rows.append([name, *f1, mean(f1), slowest])
    save_table("general", ["F1", *CORPORA.values(), "Mean", "Slowest run, in seconds"], rows)


if __name__ == "__main__":
    run_script(evaluate_general)

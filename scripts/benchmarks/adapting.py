"""What the measurements of adapting share: their corpora, and trials that resume from disk."""

import hashlib
import json
import random
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

import nearner
from nearner.files.atomic import write_json, write_text
from nearner.running.progress import with_progress
from nearner.running.workers import start_workers

RESULTS = Path("metrics/adapting")
#: The full pipeline, trained without the `CORPORA`.
BASE = "training/held-out"
CORPORA = {"ncbi-disease": "NCBI-disease", "species-800": "Species-800", "nlm-gene": "NLM-Gene"}
SEEDS = (0, 1, 2)


@cache
def _split(corpus: str) -> tuple[list[Doc], list[Doc]]:
    """The pool and the test set. Without a test split, a third serves that tuning never scored."""
    docs = list(nearner.read(f"corpus/medline/train/{corpus}.spacy"))
    if (test := Path(f"corpus/{corpus}/test.spacy")).exists():
        return docs, list(nearner.read(test))
    random.Random(0).shuffle(docs)
    cut = 2 * len(docs) // 3
    return docs[:cut], docs[cut:]


def pool_of(corpus: str, seed: int) -> list[Doc]:
    """The documents that may be annotated, in a random order."""
    pool = _split(corpus)[0]
    return random.Random(seed).sample(pool, len(pool))


def test_set(corpus: str) -> list[Doc]:
    return _split(corpus)[1]


def f1_on(model: Language | Path, test: Iterable[Doc]) -> float:
    """In points."""
    scores = nearner.evaluate(model, test)
    if scores.get("seen_documents"):
        raise nearner.NearnerError("the pipeline has learnt from some of the test documents")
    return 100 * scores["ents_f"]


def _resumed(trial: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    code = Path("training/code.sha256").read_text()
    key = hashlib.sha256(f"{code}{arguments}".encode()).hexdigest()[:16]
    file = RESULTS / "trials" / f"{trial.__name__}-{key}.json"
    if not file.exists():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", nearner.NearnerWarning)
            write_json(file, trial(*arguments))
    return json.loads(file.read_text())


def run_trials(
    trial: Callable[..., Any], tasks: Sequence[tuple[Any, ...]], jobs: int | None = None
) -> dict[tuple[Any, ...], Any]:
    """`trial(*task)` for each task. What the same code has finished before is read back."""
    (RESULTS / "trials").mkdir(parents=True, exist_ok=True)
    with start_workers(jobs, most=len(tasks)) as workers:
        finished = workers.as_finished(partial(_resumed, trial), tasks)
        return dict(with_progress(finished, trial.__name__, "trial", len(tasks)))


def save_table(name: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print it in Markdown, and keep it."""
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    cells = ([f"{one:.1f}" if isinstance(one, float) else str(one) for one in x] for x in lines)
    table = "".join(f"| {' | '.join(line)} |\n" for line in cells)
    write_text(RESULTS / f"{name}.md", table)
    print(table)

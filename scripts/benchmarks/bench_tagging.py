"""Tagging speed against spaCy's `ner`, the time by stage, and the cost of loading.

Each pipeline is timed in a fresh process, so that every word and name after the warm-up may be new
to it. The pipelines take turns, on other abstracts in each round, and the medians are reported.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import spacy

from measuring import in_fresh_process
from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.study import speed

_LOAD = """
import json, resource, sys, time
start = time.perf_counter()
import spacy
imported = time.perf_counter()
nlp = spacy.load(sys.argv[1])
loaded = time.perf_counter()
nlp("PTPN11 is mutated in patients with LEOPARD syndrome.")
tagged = time.perf_counter()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
if sys.platform == "linux":  # There, ru_maxrss is in kB and starts from the parent's.
    peak = next(int(x.split()[1]) for x in open("/proc/self/status") if "VmHWM" in x) * 1024 / 1e6
print(json.dumps([imported - start, loaded - imported, tagged - loaded, peak]))
"""


def our_time(model: str, texts: list[str]) -> float:
    return speed.milliseconds(spacy.load(model), texts)


def ner_time(corpus: Path, texts: list[str]) -> float:
    return speed.milliseconds(speed.spacy_ner([corpus]), texts)


def stage_times(model: str, texts: list[str]) -> dict[str, float]:
    return speed.stage_milliseconds(spacy.load(model), texts)


def one_round(model: str, corpus: Path, texts: list[str]) -> dict[str, float]:
    """Ours run on both sides of `ner`, which takes far longer, and the mean of the two counts."""
    ours = {"full": model, "starter": "nearner"}
    before = {name: in_fresh_process(our_time, ours[name], texts) for name in ours}
    ner = in_fresh_process(ner_time, corpus, texts)
    after = {name: in_fresh_process(our_time, ours[name], texts) for name in reversed(ours)}
    times = {name: (before[name] + after[name]) / 2 for name in ours}
    stages = in_fresh_process(stage_times, model, texts)
    added = stages.get("phenotypes", 0) + stages.get("assertion", 0)
    return {
        **{f"{name}_ratio": ner / own for name, own in times.items()},
        **{f"{name}_ms": own for name, own in times.items()},
        "ner_ms": ner,
        **{f"stage_{name}_ms": own for name, own in stages.items()},
        "flags_and_phenotypes_add": added / (sum(stages.values()) - added),
    }


def loading(model: str) -> dict[str, float]:
    """Medians over fresh processes that import nothing of ours."""
    runs = [
        json.loads(subprocess.check_output([sys.executable, "-c", _LOAD, model])) for _ in range(5)
    ]
    imported, loaded, first, peak = map(statistics.median, zip(*runs, strict=True))
    seconds = {"import_spacy_s": imported, "load_s": loaded, "first_text_s": first}
    return {**seconds, "load_ratio": loaded / imported, "peak_mb": peak}


def bench_tagging(
    model: str = "training/en_nearner_md",
    texts: Path = Path("assets/unlabelled"),
    corpus: Path = Path("corpus/train.spacy"),
    rounds: int = 3,
    output: Path = Path("metrics/tagging.json"),
) -> None:
    distinct, size = speed.abstracts(texts), speed.WARM_UP + speed.TIMED
    loaded = loading(model)  # This also compiles the kernels, if need be.
    runs = [one_round(model, corpus, distinct[n * size :][:size]) for n in range(rounds)]
    medians = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    results: dict[str, Any] = {**medians, **loaded, "rounds": runs}
    write_json(output, results)
    print(json.dumps({**medians, **loaded}, indent=2))


if __name__ == "__main__":
    run_script(bench_tagging)

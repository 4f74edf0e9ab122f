"""Tagging speed against spaCy's `ner`, the time by stage, and the cost of loading."""

import json
import random
import statistics
import subprocess
import sys
from pathlib import Path

import spacy

from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.study.speed import abstracts, speed_ratio, stage_times

#: Roughly how many of PubMed's records have an abstract.
PUBMED_ABSTRACTS = 30_000_000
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
_TAG = """
import json, sys, time, spacy
nlp, texts = spacy.load(sys.argv[1], exclude=sys.argv[2:]), json.load(sys.stdin)
list(nlp.pipe(texts[:100]))
start = time.process_time()
for doc in nlp.pipe(texts[100:]):
    doc.ents
print(time.process_time() - start)
"""


def added_time(model: str, components: list[str], texts: list[str]) -> float:
    """The share of CPU time that components add, on 3,000 abstracts after 100.

    Fresh processes take turns, and the quickest of each kind has met the least other load.
    """

    def seconds(*without: str) -> float:
        command = [sys.executable, "-c", _TAG, model, *without]
        return float(subprocess.check_output(command, input=json.dumps(texts[:3100]), text=True))

    whole, less = zip(*[(seconds(), seconds(*components)) for _ in range(5)], strict=True)
    return min(whole) / min(less) - 1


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
    every: int = 10,
    output: Path = Path("metrics/tagging.json"),
) -> None:
    distinct, nlp = abstracts(texts, sys.maxsize), spacy.load(model)
    random.Random(0).shuffle(distinct)
    speed = speed_ratio(nlp, distinct[:-2000], [corpus], every)
    by_stage = stage_times(nlp, distinct[-2000:])
    hours = speed["nearner_ms"] * PUBMED_ABSTRACTS / 3.6e6
    results = {**speed, "pubmed_core_hours": hours, "stages_ms": by_stage, **loading(model)}
    if linking := by_stage.get("linker"):
        results["linking_ratio"] = linking / (sum(by_stage.values()) - linking)
    results["flags_and_phenotypes_add"] = added_time(model, ["phenotypes", "assertion"], distinct)
    write_json(output, results)
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    run_script(bench_tagging)

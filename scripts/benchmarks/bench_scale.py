"""Measure `nearner tag` at scale: memory, long documents, two workers, and recovery from kills.

The input is real abstracts, repeated as needed, each with ten words that were never seen before.
Every part but "document" runs the command itself, start-up included. Needs Linux or macOS.
"""

from __future__ import annotations

import filecmp
import gzip
import itertools
import json
import os
import random
import signal
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from xml.sax.saxutils import escape

import typer

from measuring import peak_mb
from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.files.errors import NearnerError, import_extra
from nearner.formats.reading import read_records
from nearner.formats.record import Record
from nearner.formats.writers.safe import printable

NEW_WORDS = 10
FILES = 12
ARTICLE = (
    "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><ArticleTitle>{}</ArticleTitle>"
    "<Abstract><AbstractText>{}</AbstractText></Abstract></Article></MedlineCitation>"
    "</PubmedArticle>\n"
)


@dataclass
class Bench:
    model: str
    abstracts: list[Record]
    scratch: Path

    def write_input(self, name: str, count: int) -> Path:
        """A gzipped PubMed XML file. Its name seeds its new words."""
        rng, path = random.Random(name), self.scratch / f"{name}.xml.gz"
        path.parent.mkdir(exist_ok=True)
        with gzip.open(path, "wt", 1, "utf-8") as file:
            file.write("<PubmedArticleSet>\n")
            for pmid, record in zip(range(1, count + 1), itertools.cycle(self.abstracts)):
                cut = record.title_end or 0
                words = record.text[cut:].split()
                for _ in range(NEW_WORDS):
                    new = "".join(rng.choices(string.ascii_lowercase, k=9))
                    words.insert(rng.randrange(len(words) + 1), new)
                title, abstract = record.text[:cut], " ".join(words)
                file.write(ARTICLE.format(pmid, *map(escape, map(printable, (title, abstract)))))
            file.write("</PubmedArticleSet>\n")
        return path

    def start(
        self, source: Path, output: str, *options: str, verb: str = "tag"
    ) -> subprocess.Popen[bytes]:
        target = str(self.scratch / output)
        command = ["nearner", verb, str(source), "-m", self.model, "-o", target, *options]
        return subprocess.Popen([sys.executable, "-m", *command])

    def run(self, source: Path, output: str, *options: str, verb: str = "tag") -> dict[str, float]:
        started, process = time.perf_counter(), self.start(source, output, *options, verb=verb)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise NearnerError(f"nearner {verb} ended with status {process.returncode}")
        return {
            "seconds": time.perf_counter() - started,
            "cpu_seconds": usage.ru_utime + usage.ru_stime,
            "peak_mb": peak_mb(usage),
        }

    def start_up(self) -> float:
        """Seconds to tag one abstract, once the kernels are compiled."""
        source = self.write_input("one", 1)
        return min(self.run(source, "one.jsonl")["seconds"] for _ in range(2))

    def same(self, first: str, second: str) -> bool:
        """Whether two folders hold the same outputs, and nothing else."""
        folders = self.scratch / first, self.scratch / second
        names = {path.name for folder in folders for path in folder.iterdir()} - {".nearner"}
        return len(filecmp.cmpfiles(*folders, names, shallow=False)[0]) == len(names) == FILES


def memory(bench: Bench, small: int, large: int) -> dict[str, Any]:
    start_up, runs = bench.start_up(), []
    for count in (small, large):
        run = bench.run(bench.write_input(f"memory{count}", count), "memory.jsonl")
        each = 1000 * (run["seconds"] - start_up) / count
        runs.append({"abstracts": count, **run, "ms_each_after_start_up": each})
    return {
        "start_up_seconds": start_up,
        "runs": runs,
        "peak_ratio": runs[1]["peak_mb"] / runs[0]["peak_mb"],
        "time_each_ratio": runs[1]["ms_each_after_start_up"] / runs[0]["ms_each_after_start_up"],
    }


def selecting(bench: Bench, pool: int) -> dict[str, Any]:
    """The memory of `nearner select`, on a pool and on a tenth of it."""
    runs = []
    for count in (pool // 10, pool):
        source = bench.write_input(f"pool{count}", count)
        runs.append({"abstracts": count, **bench.run(source, "chosen.jsonl", verb="select")})
    return {"runs": runs, "peak_ratio": runs[1]["peak_mb"] / runs[0]["peak_mb"]}


def document(bench: Bench, characters: int, repeats: int) -> dict[str, Any]:
    from nearner.running.workers import Workers
    from nearner.tagging.stream import tag_to
    from nearner.tagging.tagger import TagOptions

    texts, size = [], 0
    for record in itertools.cycle(bench.abstracts):
        if (size := size + len(record.text) + 1) > characters:
            break
        texts.append(record.text)
    settings = TagOptions(bench.model, "jsonl")

    def seconds(documents: list[str]) -> float:
        started, records = time.process_time(), [Record("1", text) for text in documents]
        tag_to(bench.scratch / "document.jsonl", records, settings, Workers(), lambda _: None)
        return time.process_time() - started

    seconds(texts)  # Loads the pipeline, and fills its caches for both alike.
    times = [(seconds([" ".join(texts)]), seconds(texts)) for _ in range(repeats)]
    whole, pieces = map(statistics.median, zip(*times, strict=True))
    return {
        "characters": len(" ".join(texts)),
        "pieces": len(texts),
        "whole_cpu_seconds": whole,
        "pieces_cpu_seconds": pieces,
        "ratio": whole / pieces,
    }


def workers(bench: Bench, count: int, repeats: int) -> dict[str, Any]:
    start_up, source = bench.start_up(), bench.write_input("workers", count)
    runs = [[bench.run(source, f"j{j}.jsonl", "-j", j) for j in "12"] for _ in range(repeats)]
    one, two = (statistics.median(pair[j]["seconds"] for pair in runs) for j in (0, 1))
    return {
        "abstracts": count,
        "start_up_seconds": start_up,
        "runs": runs,
        "speed_up": one / two,
        "speed_up_after_start_up": (one - start_up) / (two - start_up),
        "identical": filecmp.cmp(bench.scratch / "j1.jsonl", bench.scratch / "j2.jsonl", False),
    }


def _await_midway(folder: Path, process: subprocess.Popen[bytes]) -> int:
    """Wait until some outputs are whole and one is under way; give how many are whole."""
    while process.poll() is None:
        done = len(list(folder.glob("*.jsonl")))
        if done >= FILES // 4 and any(folder.glob(".*.part")):
            return done
        time.sleep(0.01)
    raise NearnerError("the run ended before it could be killed; give more abstracts")


def kill(bench: Bench, count: int) -> dict[str, Any]:
    distributed = import_extra("distributed", "dask")
    files = [bench.write_input(f"files/{number}", count // FILES) for number in range(FILES)]
    source = files[0].parent
    bench.run(source, "undisturbed", "-j", "2")
    with bench.start(source, "killed", "-j", "2") as process:
        done_at_kill = _await_midway(bench.scratch / "killed", process)
        process.kill()
    bench.run(source, "killed", "-j", "2")
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": http}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())
        with bench.start(source, "dask", "--scheduler", cluster.scheduler_address) as process:
            done_at_dask_kill = _await_midway(bench.scratch / "dask", process)
            os.kill(victim, signal.SIGKILL)
    return {
        "abstracts": count // FILES * FILES,
        "files": FILES,
        "run": {"files_done": done_at_kill, "identical": bench.same("undisturbed", "killed")},
        "dask_worker": {
            "files_done": done_at_dask_kill,
            "exit_status": process.returncode,
            "identical": bench.same("undisturbed", "dask"),
        },
    }


def _distinct_abstracts(path: Path) -> Iterator[Record]:
    seen = set()
    for record in read_records(path, on_error=lambda _: None):
        if len(record.text) > (record.title_end or 0) and record.text not in seen:
            seen.add(record.text)
            yield record


def main(
    model: str,
    abstracts: Annotated[Path, typer.Argument(help="A file or folder of real abstracts.")],
    output: Annotated[Path, typer.Argument(help="A JSON file; parts not run stay as they are.")],
    part: Annotated[
        list[str] | None, typer.Option(help="memory, select, document, workers or kill; else all.")
    ] = None,
    small: Annotated[int, typer.Option(help="Abstracts in memory's first run.")] = 30_000,
    large: Annotated[int, typer.Option(help="Abstracts in memory's second run.")] = 300_000,
    characters: Annotated[int, typer.Option(help="The long document's size.")] = 1_000_000,
    pool: Annotated[int, typer.Option(help="Abstracts to select from.")] = 100_000,
    worker_abstracts: int = 60_000,
    kill_abstracts: int = 12_000,
    repeats: Annotated[int, typer.Option(help="For workers; document gets 3 times as many.")] = 1,
) -> None:
    parts: dict[str, Callable[[Bench], dict[str, Any]]] = {
        "memory": lambda bench: memory(bench, small, large),
        "select": lambda bench: selecting(bench, pool),
        "workers": lambda bench: workers(bench, worker_abstracts, repeats),
        "kill": lambda bench: kill(bench, kill_abstracts),
        # Last, since a child's peak memory counts from ours, and this loads the pipeline here.
        "document": lambda bench: document(bench, characters, 3 * repeats),
    }
    if unknown := set(part or ()) - parts.keys():
        raise NearnerError(f"unknown part {min(unknown)!r}; choose from {', '.join(parts)}")
    records = list(_distinct_abstracts(abstracts))
    if not records:
        raise NearnerError(f"no abstracts in {abstracts}")
    results = json.loads(output.read_bytes()) if output.exists() else {}
    for name in (name for name in parts if not part or name in part):
        with tempfile.TemporaryDirectory() as scratch:
            measured = parts[name](Bench(model, records, Path(scratch)))
        results[name] = {"model": model, "cores": os.cpu_count(), **measured}
        write_json(output, results)
        print(json.dumps({name: results[name]}, indent=2))


if __name__ == "__main__":
    run_script(main)

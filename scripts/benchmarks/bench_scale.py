"""Measure `nearner tag` at scale: the cost of files, two workers, memory, and recovery from kills.

Every part but "document" runs the command itself, start-up included. Needs Linux or macOS.
"""

from __future__ import annotations

import filecmp
import itertools
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.files.errors import NearnerError, import_extra
from nearner.formats.reading import read_records
from nearner.formats.record import Record
from tagging_runs import FILES, Bench, citations_in, distinct_abstracts, measured

#: Roughly how many of PubMed's records have an abstract.
PUBMED_ABSTRACTS = 30_000_000
_PIPE = """
import json, sys, spacy
nlp = spacy.load(sys.argv[1])
for doc in nlp.pipe(map(json.loads, open(sys.argv[2]))):
    doc.ents
"""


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


def _pipe(bench: Bench, source: Path) -> Callable[[], dict[str, float]]:
    """A run of `nlp.pipe` on a file's texts."""
    texts = source.with_suffix(".texts")
    texts.write_text("".join(f"{json.dumps(record.text)}\n" for record in read_records(source)))
    return lambda: measured(subprocess.Popen([sys.executable, "-c", _PIPE, bench.model, texts]))


def speed(bench: Bench, count: int, repeats: int, citations: Path | None) -> dict[str, Any]:
    """The command beside `nlp.pipe`, and two workers beside one. They take turns."""
    one, source = bench.write_input("one", 1), bench.write_input("speed", count)
    jobs = {
        "pipe_start": _pipe(bench, one),
        "tag_start": lambda: bench.run(one, "one.jsonl"),
        "pipe": _pipe(bench, source),
        "tag": lambda: bench.run(source, "j1.jsonl"),
        "two_workers": lambda: bench.run(source, "j2.jsonl", "-j", "2"),
    }
    if citations:  # The same name gives the same texts.
        whole = Bench(bench.model, bench.abstracts, bench.scratch / "whole")
        path = whole.write_input("speed", count, citations_in(citations))
        jobs["tag_whole_records"] = lambda: bench.run(path, "whole.jsonl")
    runs = [{name: job() for name, job in jobs.items()} for _ in range(repeats)]
    cpu, wall = (
        {name: statistics.median(run[name][clock] for run in runs) for name in jobs}
        for clock in ("cpu_seconds", "seconds")
    )
    results: dict[str, Any] = {"abstracts": count, "runs": runs}
    for name in [name for name in ("tag", "tag_whole_records") if name in jobs]:
        seconds = cpu[name] - cpu["tag_start"]
        results[name] = {
            "ratio_to_pipe": cpu[name] / cpu["pipe"],
            "ratio_after_start_up": seconds / (cpu["pipe"] - cpu["pipe_start"]),
            "ms_each": 1000 * seconds / count,
            "pubmed_core_hours": seconds / count * PUBMED_ABSTRACTS / 3600,
        }
    results["two_workers"] = {
        "speed_up": wall["tag"] / wall["two_workers"],
        "after_start_up": (wall["tag"] - wall["tag_start"])
        / (wall["two_workers"] - wall["tag_start"]),
        "identical": filecmp.cmp(bench.scratch / "j1.jsonl", bench.scratch / "j2.jsonl", False),
    }
    return results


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


def main(
    model: str,
    abstracts: Annotated[Path, typer.Argument(help="A file or folder of real abstracts.")],
    output: Annotated[Path, typer.Argument(help="A JSON file; parts not run stay as they are.")],
    part: Annotated[
        list[str] | None, typer.Option(help="speed, memory, select, document or kill; else all.")
    ] = None,
    small: Annotated[
        int, typer.Option(help="Abstracts for speed, and in memory's first run.")
    ] = 30_000,
    large: Annotated[int, typer.Option(help="Abstracts in memory's second run.")] = 300_000,
    characters: Annotated[int, typer.Option(help="The long document's size.")] = 1_000_000,
    pool: Annotated[int, typer.Option(help="Abstracts to select from.")] = 100_000,
    citations: Annotated[
        Path | None, typer.Option(help="A gzipped PubMed file, to lend authors and references.")
    ] = None,
    kill_abstracts: int = 12_000,
    repeats: Annotated[int, typer.Option(help="For speed and document.")] = 3,
) -> None:
    parts: dict[str, Callable[[Bench], dict[str, Any]]] = {
        "speed": lambda bench: speed(bench, small, repeats, citations),
        "memory": lambda bench: memory(bench, small, large),
        "select": lambda bench: selecting(bench, pool),
        "kill": lambda bench: kill(bench, kill_abstracts),
        # Last, since a child's peak memory counts from ours, and this loads the pipeline here.
        "document": lambda bench: document(bench, characters, repeats),
    }
    if unknown := set(part or ()) - parts.keys():
        raise NearnerError(f"unknown part {min(unknown)!r}; choose from {', '.join(parts)}")
    records = list(distinct_abstracts(abstracts))
    if not records:
        raise NearnerError(f"no abstracts in {abstracts}")
    results = json.loads(output.read_bytes()) if output.exists() else {}
    for name in (name for name in parts if not part or name in part):
        with tempfile.TemporaryDirectory() as scratch:
            figures = parts[name](Bench(model, records, Path(scratch)))
        results[name] = {"model": model, "cores": os.cpu_count(), **figures}
        write_json(output, results)
        print(json.dumps({name: results[name]}, indent=2))


if __name__ == "__main__":
    run_script(main)

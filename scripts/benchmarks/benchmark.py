"""Train and score on the official splits of three corpora, beside two peers on the same data.

The peers take long to train, so they are kept and reused while their corpus stays the same. Times
are CPU seconds; set OMP_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1.
"""

from pathlib import Path
from typing import Annotated, Any

import typer

from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.pipes.assembly import Recipe
from nearner.study.benchmarks.official import score_systems

CORPORA = ["ncbi-disease", "bc5cdr", "bc2gm"]


def benchmark(
    corpus: Path = Path("corpus"),
    config: Path = Path("configs/default.cfg"),
    base: str = "training/base",
    peers: Annotated[Path, typer.Option(help="Keeps the trained peers.")] = Path("training/peers"),
    output: Path = Path("metrics/benchmark.json"),
    split: Annotated[str, typer.Option(help="dev, for tuning, or test.")] = "test",
    with_peers: Annotated[bool, typer.Option("--with-peers/--without-peers")] = True,
) -> None:
    recipe, peers_folder = Recipe(base, config), peers if with_peers else None
    results: dict[str, dict[str, Any]] = {name: {} for name in CORPORA}
    for name in CORPORA:
        for system, scores in score_systems(corpus / name, split, recipe, peers_folder):
            results[name][system] = scores
            print(name, system, ", ".join(f"{key} {value:.4g}" for key, value in scores.items()))
    write_json(output, results)


if __name__ == "__main__":
    run_script(benchmark)

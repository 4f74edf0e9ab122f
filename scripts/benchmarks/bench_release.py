"""The CPU time to train a fold of C1, beside that of an earlier release.

Both get the earlier release's starter and its config, so only the code differs. They take turns, in
fresh processes, and the medians are reported. It needs the git history.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from nearner.cli.app import run_script
from nearner.files.atomic import write_json

RELEASE_0_1_0 = "1288092588952f7379d480ea72ae79b038db7840"
_FOLDS = """
import json, sys, time
from pathlib import Path
from nearner.adapt.strategies import make_strategy
from nearner.formats.corpus import read_corpus
from nearner.pipes.assembly import Recipe, assemble, crf_of
release, *corpora = map(Path, sys.argv[1:])
recipe = Recipe(str(release / "components/nearner/starter"), release / "configs/starter.cfg")
crf = crf_of(nlp := assemble(recipe, []))
c1, c2 = map(read_corpus, corpora)
source = crf.featurise(nlp, c2)
start = time.process_time()
target = crf.featurise(nlp, c1)
seconds = {"featurise": time.process_time() - start}
for name, sources in [("in-domain", []), ("augment", source)]:
    strategy = make_strategy(name, sources, crf.settings)
    strategy.fit(target[:10])  # Loads the kernels.
    start = time.process_time()
    for fold in range(10):
        strategy.fit([document for n, document in enumerate(target) if n % 10 != fold])
    seconds[name] = (time.process_time() - start) / 10
print(json.dumps(seconds))
"""


def install(commit: str, source: Path, site: Path) -> None:
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", commit])
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", str(site), str(source)], check=True)


def bench_release(
    commit: Annotated[str, typer.Option(help="The earlier release's.")] = RELEASE_0_1_0,
    corpora: Path = Path("assets/phenominer"),
    repeats: int = 3,
    output: Path = Path("metrics/release.json"),
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, site = Path(folder, "source"), Path(folder, "site")
        install(commit, source, site)
        files = [source, corpora / "c1.corpus", corpora / "c2.corpus"]
        command = [sys.executable, "-W", "ignore", "-c", _FOLDS, *map(str, files)]
        one_core = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        both = [{**one_core, "PYTHONPATH": str(site)}, one_core]
        runs = [
            [json.loads(subprocess.check_output(command, env=env)) for env in both]
            for _ in range(repeats)
        ]
    results = {}
    for step in runs[0][0]:
        then, now = (median(pair[side][step] for pair in runs) for side in (0, 1))
        results[step] = {"seconds_then": then, "seconds_now": now, "ratio": now / then}
    write_json(output, results)
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    run_script(bench_release)

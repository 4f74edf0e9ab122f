"""How the time and the memory that the Medline tagger's training takes grow with its corpora."""

import time
from pathlib import Path
from statistics import median

from measuring import in_fresh_process, peak_mb
from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.pipes.assembly import crf_of
from nearner.study.medline.training import TrainingData, untrained_pipeline
from nearner.text.words import split_words


def train_on(config: Path, corpora: Path, every: int) -> dict[str, float]:
    """Featurise one document in `every`, and fit `crf` to them."""
    nlp, data = untrained_pipeline(config, {}), TrainingData.read(corpora, ["train", "dev"])
    target, sources = data.target()[::every], data.sources()[::every]
    start = time.process_time()
    crf_of(nlp, "crf").fit(nlp, target, sources)
    seconds, peak = time.process_time() - start, peak_mb()
    words = sum(len(split_words(record.text)) for record in target + sources)
    return {
        "words": words,
        "cpu_seconds": seconds,
        "words_a_second": words / seconds,
        "peak_gb": peak / 1000,
    }


def bench_corpus_size(
    config: Path = Path("configs/medline/pipeline.cfg"),
    corpora: Path = Path("corpus/medline"),
    repeats: int = 3,
    output: Path = Path("metrics/corpus-size.json"),
) -> None:
    results = []
    for every in (4, 2, 1):
        runs = [in_fresh_process(train_on, config, corpora, every) for _ in range(repeats)]
        results.append({key: median(run[key] for run in runs) for key in runs[0]})
        print(results[-1], flush=True)
    write_json(output, results)


if __name__ == "__main__":
    run_script(bench_corpus_size)

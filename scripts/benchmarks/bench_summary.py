"""Memory, time and page size of `nearner summarize` on a stand-in for many abstracts.

The stand-in repeats real tagged abstracts under new PMIDs. Repeats alone bring no new concepts or
pairs, so each round renames rare concepts, as many as Heaps' law foretells from the real ones,
and swaps the ids of concepts that are about equally common.
"""

import csv
import random
import string
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from math import log
from pathlib import Path

from measuring import in_fresh_process, peak_mb
from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.formats.reading import read_records
from nearner.formats.record import Mention, Record
from nearner.formats.writers import write_records
from nearner.summary.run import run

#: The commonest concepts stay as they are; the others are swapped within blocks of this many.
_KEPT, _BLOCK = 100, 50
_FIRST_PMID = 10_000_000


def _key(record: Record, mention: Mention) -> str:
    return mention.kb_id or record.text[mention.start : mention.end].lower()


def _concepts(records: list[Record]) -> Counter[str]:
    return Counter(_key(r, mention) for r in records for _, mention in r.all_mentions())


def _changed(record: Record, fresh: dict[str, str], swaps: dict[str, Mention]) -> Record:
    """A `fresh` concept gets new letters, as many as it had, and a new id if it had one."""
    letters = list(record.text)

    def changed(mention: Mention) -> Mention:
        key, length = _key(record, mention), mention.end - mention.start
        if word := fresh.get(key):
            letters[mention.start : mention.end] = (word * length)[:length]
            kb_id = mention.kb_id and f"{mention.kb_id}{word}"
            return replace(mention, kb_id=kb_id, attributes={"name": word} if kb_id else {})
        return (
            replace(swaps[key], start=mention.start, end=mention.end) if key in swaps else mention
        )

    mentions = list(map(changed, record.mentions))
    layers = {name: list(map(changed, layer)) for name, layer in record.layers.items()}
    return replace(record, text="".join(letters), mentions=mentions, layers=layers)


def stand_in(real: list[Record]) -> Iterator[Record]:
    chance, pmids = random.Random(0), count(_FIRST_PMID)
    chance.shuffle(real)
    concepts = [key for key, _ in _concepts(real).most_common()]
    exponent = log(len(concepts) / len(_concepts(real[: len(real) // 2]))) / log(2)
    samples = {m.kb_id: m for record in real for _, m in record.all_mentions() if m.kb_id}
    linked = [key for key in concepts[_KEPT:] if key in samples]
    fresh: dict[str, str] = {}
    swaps: dict[str, Mention] = {}
    for rounds in count(1):
        for record in real:
            yield replace(_changed(record, fresh, swaps), id=str(next(pmids)), version=None)
        needed = round(len(concepts) * ((rounds + 1) ** exponent - rounds**exponent))
        rarest = concepts[len(concepts) - needed :]
        fresh = {key: "".join(chance.choices(string.ascii_lowercase, k=12)) for key in rarest}
        for start in range(0, len(linked), _BLOCK):
            block = linked[start : start + _BLOCK]
            others = chance.sample(block, len(block))
            swaps.update((key, samples[other]) for key, other in zip(block, others, strict=True))


def _write(tagged: list[Path], abstracts: int, file: Path) -> int:
    real = [record for path in tagged for record in read_records(path) if record.text]
    write_records(islice(stand_in(real), abstracts), file)
    return len(real)


def _summarise(file: Path, folder: Path) -> dict[str, float]:
    started = time.process_time()
    run([file], folder, None, None, keep_generic=False)
    figures = {"cpu_seconds": round(time.process_time() - started), "peak_mb": round(peak_mb())}
    for name in ("concepts", "pairs"):
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as table:
            figures[name] = sum(1 for _ in csv.reader(table)) - 1
    sizes = {f"{f.name}_mb": round(f.stat().st_size / 1e6, 1) for f in sorted(folder.glob("[!.]*"))}
    return {**figures, **sizes}


def bench_summary(
    tagged: list[Path],
    abstracts: int = 300_000,
    output: Path = Path("metrics/bench_summary.json"),
    keep: Path | None = None,
) -> None:
    """TAGGED are real tagged abstracts. --keep names a folder for the summary."""
    with tempfile.TemporaryDirectory() as name:
        file = Path(name, "stand-in.jsonl")
        real = in_fresh_process(_write, tagged, abstracts, file)
        figures = in_fresh_process(_summarise, file, keep or Path(name, "summary"))
    figures = {"abstracts": abstracts, "real_abstracts": real, **figures}
    write_json(output, figures)
    print("\n".join(f"{name}: {value:,}" for name, value in figures.items()))


if __name__ == "__main__":
    run_script(bench_summary)

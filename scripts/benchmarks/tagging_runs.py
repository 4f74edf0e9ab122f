"""PubMed files of any size, and runs of `nearner tag` on them. It needs Linux or macOS.

The files are stand-ins: real abstracts, repeated as needed, each with ten words never seen before.
"""

from __future__ import annotations

import filecmp
import gzip
import itertools
import os
import random
import re
import string
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from measuring import peak_mb
from nearner.files.errors import NearnerError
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


def distinct_abstracts(path: Path) -> Iterator[Record]:
    seen = set()
    for record in read_records(path, on_error=lambda _: None):
        if len(record.text) > (record.title_end or 0) and record.text not in seen:
            seen.add(record.text)
            yield record


def citations_in(path: Path) -> list[str]:
    """The records of a gzipped PubMed file, with gaps like those of `ARTICLE`."""
    text = gzip.decompress(path.read_bytes()).decode().replace("{", "{{").replace("}", "}}")
    gaps = {"PMID": "{}", "ArticleTitle": "{}", "Abstract": "<AbstractText>{}</AbstractText>"}
    citations = []
    for record in re.findall(r"(?s)<PubmedArticle>.*?</PubmedArticle>\s*", text):
        if "<Abstract>" in record:
            for tag, gap in gaps.items():
                record = re.sub(
                    rf"(?s)<{tag}\b.*?</{tag}>", f"<{tag}>{gap}</{tag}>", record, count=1
                )
            citations.append(record)
    return citations


def measured(process: subprocess.Popen[bytes]) -> dict[str, float]:
    """Wait for a process that has just been started."""
    started = time.perf_counter()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise NearnerError(f"{process.args!r} ended with status {process.returncode}")
    return {
        "seconds": time.perf_counter() - started,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_mb": peak_mb(usage),
    }


@dataclass
class Bench:
    model: str
    abstracts: list[Record]
    scratch: Path

    def write_input(self, name: str, count: int, citations: Sequence[str] = (ARTICLE,)) -> Path:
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
                citation = citations[pmid % len(citations)]
                file.write(citation.format(pmid, *map(escape, map(printable, (title, abstract)))))
            file.write("</PubmedArticleSet>\n")
        return path

    def start(
        self, source: Path, output: str, *options: str, verb: str = "tag"
    ) -> subprocess.Popen[bytes]:
        target = str(self.scratch / output)
        command = ["nearner", verb, str(source), "-m", self.model, "-o", target, *options]
        return subprocess.Popen([sys.executable, "-m", *command])

    def run(self, source: Path, output: str, *options: str, verb: str = "tag") -> dict[str, float]:
        return measured(self.start(source, output, *options, verb=verb))

    def start_up(self) -> float:
        """Seconds to tag one abstract, once the kernels are compiled."""
        source = self.write_input("one", 1)
        return min(self.run(source, "one.jsonl")["seconds"] for _ in range(2))

    def same(self, first: str, second: str) -> bool:
        """Whether two folders hold the same outputs, and nothing else."""
        folders = self.scratch / first, self.scratch / second
        names = {path.name for folder in folders for path in folder.iterdir()} - {".nearner"}
        return len(filecmp.cmpfiles(*folders, names, shallow=False)[0]) == len(names) == FILES

"""Whether each reader's time is linear in its file, and its memory flat, on made-up documents."""

import json
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import openpyxl

from measuring import in_fresh_process, peak_mb
from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.formats.reading import read_records
from nearner.lexicon.sources import read_sources

_SENTENCE = "Gout was linked to β-cell loss in mice."
_TEXT = " ".join([_SENTENCE] * 30)
_STARTS = range(0, len(_TEXT), 3 * (len(_SENTENCE) + 1))
_SPANS = [[start, start + 4, "DIS"] for start in _STARTS]
_REGIONS = [
    {"to_name": "text", "value": {"start": a, "end": b, "text": "Gout", "labels": [label]}}
    for a, b, label in _SPANS
]
_OPENING, _CLOSING = "<article><front><article-meta/></front><body>", "</body></article>"


def _sentence(number: int) -> str:
    start = number * 10
    return f"#Text=Gout ow.\n1-1\t{start}-{start + 4}\tGout\tDIS\n\n"


#: What comes before the parts of a file, each part by its number, between them, and after them.
_FILES: dict[str, tuple[str, Callable[[int], str], str, str]] = {
    "jats": ("<set>", lambda _: f"{_OPENING}<p>{_TEXT}</p>{_CLOSING}", "", "</set>"),
    "jats, one article": (_OPENING, lambda _: f"<p>{_TEXT}</p>", "", _CLOSING),
    "europepmc": (
        '{"resultList": {"result": [',
        lambda n: json.dumps({"id": str(n), "abstractText": f"<p>{_TEXT}</p>"}),
        ",",
        "]}}",
    ),
    "pubmed-text": (
        "",
        lambda n: f"{n}. J Ex. 2020;1:1.\n\nGout.\n\nDoe J.\n\n{_TEXT}\n\nPMID: {n}\n",
        "\n\n",
        "",
    ),
    "wos": ("FN x\nVR 1.0\n", lambda n: f"PT J\nTI Gout\nAB {_TEXT}\nPM {n}\nER\n", "\n", "EF"),
    "wos, tabs": ("PT\tTI\tAB\tPM\n", lambda n: f'J\t"Gout\t{_TEXT}\t{n}', "\n", ""),
    "label-studio": (
        "[",
        lambda _: json.dumps({"data": {"text": _TEXT}, "annotations": [{"result": _REGIONS}]}),
        ",",
        "]",
    ),
    "doccano": (
        "",
        lambda _: json.dumps({"text": _TEXT, "label": _SPANS, "Comments": []}),
        "\n",
        "",
    ),
    "spaCy's pairs": ("[", lambda _: json.dumps([_TEXT, {"entities": _SPANS}]), ",", "]"),
    "webanno, one document": (
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=x.NamedEntity|value\n\n",
        _sentence,
        "",
        "",
    ),
    "obo graph": (
        '{"graphs": [{"nodes": [',
        lambda n: json.dumps({"id": f"X:{n}", "lbl": f"gout {n}", "meta": {"comments": [_TEXT]}}),
        ",",
        "]}]}",
    ),
}


def write(kind: str, path: Path, count: int) -> None:
    if kind == "xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [["id", "abstract"], *([n, f"{n} {_TEXT}"] for n in range(count))]:
            sheet.append(row)
        book.save(path)
    else:
        head, part, between, tail = _FILES[kind]
        path.write_text(head + between.join(map(part, range(count))) + tail, "utf-8")


def read(kind: str, path: Path) -> tuple[float, float]:
    """CPU seconds, and the peak of memory in MB."""
    warnings.simplefilter("ignore")
    start = time.process_time()
    assert sum(
        1 for _ in (read_sources({"x": path}) if kind == "obo graph" else read_records(path))
    )
    return time.process_time() - start, peak_mb()


def bench_readers(count: int = 1500, output: Path = Path("metrics/readers.json")) -> None:
    """Read `count` documents, paragraphs or sentences of each format, and ten times as many.

    Each figure is from the quickest of three runs.
    """
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for kind in [*_FILES, "xlsx"]:
            runs = []
            for size in (count, 10 * count):
                in_fresh_process(write, kind, Path(folder, "file"), size)
                runs.append(
                    min(in_fresh_process(read, kind, Path(folder, "file")) for _ in range(3))
                )
            (seconds, memory), (more_seconds, more_memory) = runs
            results[kind] = {"time": more_seconds / seconds, "memory": more_memory / memory}
            print(
                f"{kind}: " + ", ".join(f"{x:.1f} times the {y}" for y, x in results[kind].items())
            )
    write_json(output, results)


if __name__ == "__main__":
    run_script(bench_readers)

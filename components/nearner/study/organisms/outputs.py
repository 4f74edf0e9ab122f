"""The files that the experiment leaves."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from nearner.files.atomic import write_text
from nearner.files.errors import InputError
from nearner.files.tables import read_rows
from nearner.formats.writers.safe import spreadsheet_cell
from nearner.study.organisms.section import section

FORMAT = 1
_COLUMNS = ("model", "ranking", "weighting", "biased", "a", "b", "outside_penalty")
_PUBLISHED = ("target", "method", "precision", "recall", "f1")


def read_slides(path: Path) -> list[dict[str, str]]:
    """The published table, whose columns assets/published/README.md describes."""
    rows = [tuple(row) for _, row in read_rows(path)]
    if rows[:1] != [_PUBLISHED] or any(len(row) != len(_PUBLISHED) for row in rows):
        raise InputError(path, None, f"must have the columns {', '.join(_PUBLISHED)}")
    return [dict(zip(_PUBLISHED, row, strict=True)) for row in rows[1:]]


def _csv(results: Mapping[str, Any], rows: str, columns: Sequence[str]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(["target", *columns, "precision", "recall", "f1", "sample"])
    for run in results["runs"]:
        for row in run[rows]:
            settings, scores = (
                (row[key] for key in columns),
                (f"{100 * row[k]:.2f}" for k in "prf"),
            )
            writer.writerow(
                [spreadsheet_cell(run["target"]), *settings, *scores, results["sample"]]
            )
    return buffer.getvalue()


def write_outputs(
    folder: Path, results: Mapping[str, Any], slides: Sequence[Mapping[str, str]]
) -> None:
    write_text(folder / "results.json", json.dumps({"format": FORMAT, **results}, indent=1) + "\n")
    write_text(folder / "scores.csv", _csv(results, "scores", _COLUMNS))
    write_text(folder / "adapted.csv", _csv(results, "adapted", _COLUMNS[:2]))
    write_text(folder / "section.html", section(results, slides))

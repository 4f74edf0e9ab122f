"""BioCreative VIII track 3: short findings of physical examinations, with HPO ids."""

from __future__ import annotations

import csv
import os
import re

from nearner.files.decoding import read_lines
from nearner.formats.record import Mention, Record
from nearner.text.flags import NEGATED


def read_physical_exam(path: str | os.PathLike[str]) -> list[Record]:
    """A mention runs from its first fragment to its last. A normal finding is negated."""
    records: dict[str, Record] = {}
    for row in csv.DictReader(read_lines(path), delimiter="\t"):
        record = records.setdefault(row["StringID"], Record(row["StringID"], row["Text"]))
        fragments = sorted([int(a), int(b)] for a, b in re.findall(r"(\d+)-(\d+)", row["Spans"]))
        if fragments and row["Term"].startswith("HP:"):
            attributes = {NEGATED: True} if row["Negated"] == "X" else {}
            start, end = fragments[0][0], max(end for _, end in fragments)
            record.mentions.append(Mention(start, end, "PHE", row["Term"], None, attributes))
    return list(records.values())

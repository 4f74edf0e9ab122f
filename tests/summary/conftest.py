"""Tagged documents that are written by hand, and their summaries."""

import csv
import json
import re
from itertools import count
from types import SimpleNamespace

import pytest

MENTION = re.compile(r"\{(.*?)\|(.*?)\}")
FLAGS = {"negated", "uncertain", "family"}


def _mention(start, end, description):
    """`description` is "LABEL ID flag flag = name"; all but the label may be missing."""
    words, _, name = description.partition(" = ")
    label, *rest = words.split()
    ids = [word for word in rest if word not in FLAGS]
    fields = {"start": start, "end": end, "label": label, "kb_id": ids[0] if ids else None}
    fields |= dict.fromkeys(FLAGS & set(rest), True)
    return fields | ({"name": name} if name else {}) | ({"xrefs": ids[1:]} if ids[1:] else {})


@pytest.fixture(scope="session")
def document():
    """A record from "No {fever|PHE HP:1 negated}." `phenotypes` maps texts to descriptions."""
    numbers = count(1)

    def make(marked, id=None, phenotypes=None, **fields):
        text, entities, done = "", [], 0
        for found in MENTION.finditer(marked):
            text += marked[done : found.start()] + found[1]
            entities.append(_mention(len(text) - len(found[1]), len(text), found[2]))
            done = found.end()
        text += marked[done:]
        if phenotypes:
            fields["phenotypes"] = [
                _mention(*found.span(), f"PHE {description}")
                for words, description in phenotypes.items()
                for found in re.finditer(re.escape(words), text)
            ]
        return {"id": id or f"d{next(numbers)}", "text": text, "entities": entities, **fields}

    return make


@pytest.fixture
def save(tmp_path):
    def write(records, name="tagged.jsonl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return tmp_path / name

    return write


def _rows(file):
    with file.open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table))


@pytest.fixture
def summarize(command, save, tmp_path):
    """Summarise a list of records, or a path. Further arguments are the command's."""

    def run(tagged, *arguments, status=0):
        file, folder = save(tagged) if isinstance(tagged, list) else tagged, tmp_path / "summary"
        code, _, messages = command("summarize", file, *arguments, "-o", folder)
        assert code == status, messages
        concepts, pairs = _rows(folder / "concepts.csv"), _rows(folder / "pairs.csv")
        return SimpleNamespace(
            folder=folder,
            messages=messages,
            concepts=concepts,
            pairs=pairs,
            page=(folder / "index.html").read_text("utf-8"),
            named={row["name"]: row for row in concepts},
            counts={row["name"]: (int(row["documents"]), int(row["mentions"])) for row in concepts},
            partners={tuple(sorted([row["name_a"], row["name_b"]])) for row in pairs},
        )

    return run

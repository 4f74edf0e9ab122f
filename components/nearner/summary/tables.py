"""concepts.csv and pairs.csv."""

from __future__ import annotations

import csv
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nearner.formats.writers.safe import spreadsheet_cell
from nearner.summary.counting import EXAMPLE_STEP

EXAMPLES = 5

_COUNTS = [
    *("documents", "mentions", "negated_documents", "negated_mentions"),
    *("uncertain_mentions", "family_mentions", "unlinked_mentions"),
]
_CONCEPT_COLUMNS = [
    *("id", "name", "label", *_COUNTS),
    *("spellings", "example_documents", "other_labels", "other_ids"),
]
_CONCEPTS = f"""
SELECT number, spellings, other_labels, other_ids, id, name, label, {", ".join(_COUNTS)}
FROM concepts ORDER BY rowid
"""
_EXAMPLE_DOCUMENTS = f"""
SELECT id, mentions FROM occurrences CROSS JOIN records ON number = document
WHERE concept = ? ORDER BY mentions DESC, document LIMIT {EXAMPLES}
"""
_PAIR_COLUMNS = [
    *("id_a", "name_a", "label_a", "id_b", "name_b", "label_b"),
    *("documents", "sentences", "association", "example_document", "example_sentence"),
]
# The commoner concept comes first. The sentences are fetched after the sorting, as they are long.
_PAIRS = """
SELECT a.rowid < b.rowid, a.id, a.name, a.label, b.id, b.name, b.label,
    pairs.documents, pairs.sentences, association, example
FROM pairs JOIN concepts AS a ON a.number = first JOIN concepts AS b ON b.number = second
ORDER BY association DESC, min(a.rowid, b.rowid), max(a.rowid, b.rowid)
"""
_SENTENCE = """
SELECT id, text FROM sentences JOIN records ON records.number = document WHERE sentences.number = ?
"""


def _write(path: Path, columns: list[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        for row in rows:
            writer.writerow([spreadsheet_cell(c) if isinstance(c, str) else c for c in row])


def _concept_rows(database: sqlite3.Connection) -> Iterator[Sequence[object]]:
    for number, spellings, labels, ids, *cells in database.execute(_CONCEPTS):
        found = database.execute(_EXAMPLE_DOCUMENTS, [number]).fetchall()
        examples = [name for name, mentions in found if mentions] or [name for name, _ in found]
        lists = json.loads(spellings), examples, json.loads(labels), json.loads(ids)
        yield [*cells, *map(" | ".join, lists)]


def _pair_rows(database: sqlite3.Connection) -> Iterator[Sequence[object]]:
    for in_order, *names, documents, sentences, association, example in database.execute(_PAIRS):
        document, text = database.execute(_SENTENCE, [example % EXAMPLE_STEP]).fetchone()
        names = names if in_order else names[3:] + names[:3]
        yield [*names, documents, sentences, round(association, 2) or 0.0, document, text.strip()]


def write_concepts(database: sqlite3.Connection, path: Path) -> None:
    _write(path, _CONCEPT_COLUMNS, _concept_rows(database))


def write_pairs(database: sqlite3.Connection, path: Path) -> None:
    _write(path, _PAIR_COLUMNS, _pair_rows(database))

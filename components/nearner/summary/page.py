"""index.html: the concepts as JSON, with the style and the script that show them, in one file."""

from __future__ import annotations

import base64
import hashlib
import json
import sqlite3
from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from nearner.formats.public_records import address_of
from nearner.formats.writers.spans import colour_of
from nearner.summary.quotes import quote

#: The bytes of concepts that the page holds, and those of them that are given in full.
MOST_BYTES, FULL_BYTES = 16_000_000, 9_000_000

_LABELS = {
    "DIS": "Diseases",
    "PHE": "Phenotypes",
    "GGP": "Genes",
    "CHE": "Chemicals",
    "ANA": "Anatomy",
    "ORG": "Species",
    "VAR": "Variants",
    "CELL": "Cell lines",
}
_MOST_LABELS = 100

_INDEXES = """
CREATE INDEX pairs_by_first ON pairs (first);
CREATE INDEX pairs_by_second ON pairs (second);
"""
# The labels take turns, so that a rare label's first concepts are not crowded out.
_CONCEPTS = """
SELECT *, row_number() OVER (PARTITION BY label ORDER BY rowid) AS turn
FROM concepts ORDER BY turn, rowid
"""
# The commonest partners, and the commonest few of each label.
_PARTNERS = """
SELECT total, number, name, label, documents, association, example FROM (
    SELECT met.*, name, label, count(*) OVER () AS total,
        row_number() OVER (ORDER BY met.documents DESC, association DESC, number) AS place,
        row_number() OVER (
            PARTITION BY label ORDER BY met.documents DESC, association DESC, number
        ) AS place_in_label
    FROM (
        SELECT second AS number, documents, association, example FROM pairs WHERE first = :concept
        UNION ALL
        SELECT first, documents, association, example FROM pairs WHERE second = :concept
    ) AS met CROSS JOIN concepts USING (number)
)
WHERE place <= :partners OR place_in_label <= :partners_by_label ORDER BY place LIMIT 60
"""
_EXAMPLES = """
SELECT example FROM occurrences WHERE concept = ? AND mentions > 0
ORDER BY mentions DESC, document LIMIT ?
"""
_NEGATED_EXAMPLES = """
SELECT negated_example FROM occurrences WHERE concept = ? AND negated > 0
ORDER BY negated_example LIMIT ?
"""


class _Detail(NamedTuple):
    partners: int
    partners_by_label: int
    examples: int
    negated_examples: int
    quotes_partners: bool


_FULL, _BRIEF = _Detail(15, 5, 5, 2, True), _Detail(3, 0, 1, 1, False)


def _as_json(value: object) -> str:
    """With no "<", so that no text can end the element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _entry(database: sqlite3.Connection, row: sqlite3.Row, detail: _Detail) -> dict[str, Any]:
    concept = row["number"]
    found = database.execute(_PARTNERS, {"concept": concept, **detail._asdict()}).fetchall()
    partners = []
    for _, *partner, association, example in found:
        said = quote(database, example, concept, partner[0]) if detail.quotes_partners else None
        partners.append([*partner, round(association, 1), said])
    entry = {
        **{key: row[key] for key in ("number", "id", "name", "label", "documents", "mentions")},
        **{key: row[f"{key}_mentions"] for key in ("negated", "uncertain", "family")},
        **{key: json.loads(row[key])[:10] for key in ("spellings", "other_labels", "other_ids")},
        "address": address_of(row["id"]),
        "partners": partners,
        "partner_count": found[0][0] if found else 0,
    }
    for key, query, most in [
        ("examples", _EXAMPLES, detail.examples),
        ("negated_examples", _NEGATED_EXAMPLES, detail.negated_examples * bool(entry["negated"])),
    ]:
        examples = database.execute(query, [concept, most]).fetchall()
        entry[key] = [quote(database, example, concept) for (example,) in examples]
    return {key: value for key, value in entry.items() if value or key in ("number", "name")}


def _entries(database: sqlite3.Connection, labels: set[str]) -> tuple[list[str], int]:
    """As JSON, those that fit; and how many of them are given in full."""
    database.executescript(_INDEXES)
    rows = database.cursor()
    rows.row_factory = sqlite3.Row  # type: ignore[assignment]
    entries, size, in_full = [], 0, 0
    for row in rows.execute(_CONCEPTS):
        if row["label"] not in labels:
            continue
        is_full = size < FULL_BYTES
        entry = _as_json(_entry(database, row, _FULL if is_full else _BRIEF))
        size += len(entry.encode()) + 1
        if size > MOST_BYTES:
            break
        entries.append(entry)
        in_full += is_full
    rows.close()
    return entries, in_full


def _labels(database: sqlite3.Connection) -> list[dict[str, Any]]:
    """Ours in their usual order, then any others, the commonest first."""
    found = database.execute(
        "SELECT label, count(*) FROM concepts GROUP BY label ORDER BY sum(documents) DESC, label "
        f"LIMIT {_MOST_LABELS}"
    ).fetchall()
    found.sort(key=lambda row: [*_LABELS, row[0]].index(row[0]))
    return [
        {"label": label, "title": _LABELS.get(label, label), "colour": colour_of(label), "count": n}
        for label, n in found
    ]


def _page_notes(total: int, shown: int, in_full: int) -> list[str]:
    notes = []
    if shown < total:
        notes.append(
            f"To stay small, the page has {shown:,} of the {total:,} concepts, and leaves out "
            f"{total - shown:,}. They are the rarest of each label. All are in concepts.csv."
        )
    if in_full < shown:
        notes.append(
            f"The page gives the rarest {shown - in_full:,} of its concepts only one sentence and "
            f"{_BRIEF.partners} partners each. All pairs are in pairs.csv."
        )
    return notes


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def write_page(
    database: sqlite3.Connection, path: Path, source: str, counts: Counter[str], notes: list[str]
) -> list[str]:
    """`source` names the input. Returns the notes that it adds, on what did not fit."""
    labels = _labels(database)
    entries, in_full = _entries(database, {one["label"] for one in labels})
    page_notes = _page_notes(counts["concepts"], len(entries), in_full)
    template, style = _source("page.html"), _source("page.css")
    script = "\n".join(map(_source, ["parts.js", "concept.js", "overview.js"]))
    head = _as_json({"documents": counts["documents"], "labels": labels})
    page = jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        source=source,
        counts=counts,
        notes=page_notes + notes,
        is_cut=len(entries) < counts["concepts"],
        shown=len(entries),
        data=f'{head[:-1]},"concepts":[{",".join(entries)}]}}',
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )
    path.write_bytes(page.encode())
    return page_notes

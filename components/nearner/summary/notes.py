"""What a summary left out, in sentences, for the page and the terminal."""

from __future__ import annotations

import sqlite3
from collections import Counter

from nearner.formats.input_file import shown
from nearner.summary.counting import MOST_CONCEPTS

_BY_COUNT = {
    "skipped": "Records that could not be read, or were not tagged, are left out",
    "repeated": "A document that is given again or revised counts once. Copies left out",
    "withdrawn": "Documents that an update file withdraws are left out",
    "sharing_ids": "Documents that share an id but not their text are counted apart",
    "crowded": f"Sentences with over {MOST_CONCEPTS} concepts give no pairs. Such sentences",
}


def _generic_note(database: sqlite3.Connection) -> list[str]:
    rows = database.execute("SELECT name, uses FROM generic ORDER BY uses DESC, name").fetchall()
    examples = ", ".join(shown(name) for name, _ in rows[:4]) or "'drug' and 'gene'"
    mentions = sum(uses for _, uses in rows)
    return [
        f"Generic words, such as {examples}, are left out unless --generic is given. "
        f"Their mentions: {mentions:,}."
    ]


def notes(database: sqlite3.Connection, counts: Counter[str], keep_generic: bool) -> list[str]:
    found = [] if keep_generic else _generic_note(database)
    found += [f"{note}: {counts[key]:,}." for key, note in _BY_COUNT.items() if counts[key]]
    flagged = "SELECT 1 FROM mentions WHERE negated OR uncertain OR family LIMIT 1"
    if not database.execute(flagged).fetchone():
        found.append(
            "No mention is marked as negated. If the pipeline or the file's format has no such "
            "flags, 'no fever' is counted as fever."
        )
    return found

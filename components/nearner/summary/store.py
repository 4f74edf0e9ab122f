"""The documents' mentions in a temporary database, so that memory does not grow with them."""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import count, groupby
from operator import itemgetter

from nearner.files.errors import NearnerError
from nearner.formats.record import Record
from nearner.formats.writers.safe import encodable, one_line
from nearner.summary.copies import Copy, current, fingerprint
from nearner.summary.sentences import Term, sentences_of
from nearner.summary.words import folded, is_generic

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA temp_store = FILE;
PRAGMA cache_size = -100000;
CREATE TABLE records (
    number INTEGER PRIMARY KEY, id TEXT, version INTEGER, fingerprint BLOB, deleted, sentences
);
-- The records that are counted.
CREATE TABLE documents (number INTEGER PRIMARY KEY);
-- Only those that have mentions.
CREATE TABLE sentences (number INTEGER PRIMARY KEY, document INTEGER, text TEXT);
CREATE TABLE terms (
    number INTEGER PRIMARY KEY, key, id, label, spelling, name, xrefs, is_unlinked,
    folded, is_generic, uses DEFAULT 0,
    UNIQUE (key, id, label, spelling, name, xrefs, is_unlinked)
);
CREATE TABLE mentions (
    sentence INTEGER, place INTEGER, document INTEGER, term INTEGER,
    start, end, reach_start, reach_end, negated, uncertain, family,
    PRIMARY KEY (sentence, place)
) WITHOUT ROWID;
"""
_FIND_TERM = "SELECT number FROM terms WHERE " + " AND ".join(f"{key} = ?" for key in Term._fields)
_REMEMBERED_TERMS = 50_000


@contextmanager
def temporary_database() -> Iterator[sqlite3.Connection]:
    """A database with no name lies in a file that vanishes however the process ends."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript(_SCHEMA)
            yield database
    except sqlite3.OperationalError as error:
        raise NearnerError(
            f"the summary's temporary files failed ({error}); "
            "set TMPDIR to a folder with room for three times the documents' text"
        ) from error


def add_records(database: sqlite3.Connection, records: Iterable[Record]) -> None:
    @lru_cache(maxsize=_REMEMBERED_TERMS)
    def number_of(term: Term) -> int | None:
        if found := database.execute(_FIND_TERM, term).fetchone():
            return int(found[0])
        row = (*term, folded(term.spelling), is_generic(term.spelling))
        return database.execute(
            "INSERT INTO terms VALUES (NULL,?,?,?,?,?,?,?,?,?,0)", row
        ).lastrowid

    sentence_numbers = count()
    for document, record in enumerate(records):
        sentences = sentences_of(record)
        details = record.version, fingerprint(record), record.deleted, len(sentences)
        row = (document, encodable(record.id), *details)
        database.execute("INSERT INTO records VALUES (?,?,?,?,?,?)", row)
        texts, mentions = [], []
        for text, uses in sentences:
            if uses:
                sentence = next(sentence_numbers)
                shown = text if text.isprintable() else encodable(one_line(text))
                texts.append((sentence, document, shown))
                for place, use in enumerate(uses):
                    mentions.append((sentence, place, document, number_of(use.term), *use[1:]))
        database.executemany("INSERT INTO sentences VALUES (?,?,?)", texts)
        database.executemany("INSERT INTO mentions VALUES (?,?,?,?,?,?,?,?,?,?,?)", mentions)


def keep_current(database: sqlite3.Connection, counts: Counter[str]) -> None:
    """Drop the repeated and withdrawn records, and count the uses of each term in the others."""
    rows = database.execute(
        "SELECT id, number, version, fingerprint, deleted FROM records ORDER BY id, number"
    )
    for _, group in groupby(rows, itemgetter(0)):
        kept = current((Copy._make(row[1:]) for row in group), counts)
        counts.update(documents=len(kept), sharing_ids=len(kept) if len(kept) > 1 else 0)
        database.executemany("INSERT INTO documents VALUES (?)", zip(kept))
    if counts["repeated"] or counts["withdrawn"]:
        database.execute("DELETE FROM mentions WHERE document NOT IN documents")
    uses = database.execute("SELECT count(*), term FROM mentions GROUP BY term")
    database.executemany("UPDATE terms SET uses = ? WHERE number = ?", uses)
    database.execute("DELETE FROM terms WHERE uses = 0")
    counts["sentences"] = database.execute(
        "SELECT coalesce(sum(sentences), 0) FROM records JOIN documents USING (number)"
    ).fetchone()[0]

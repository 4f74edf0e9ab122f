"""The candidates, kept on disk so that memory does not grow with their number."""

from __future__ import annotations

import hashlib
import pickle
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from nearner.files.errors import NearnerError
from nearner.formats.overlap import content_key
from nearner.formats.record import Record
from nearner.selection.worth import cost, worth

# A document's key is a hash of its text. It breaks ties, so the pool's order does not matter.
_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE records (key BLOB UNIQUE, record BLOB);
    CREATE TABLE queue (key BLOB UNIQUE, cost INTEGER, doubts BLOB, worth REAL);
    CREATE TABLE names (name BLOB PRIMARY KEY, holders INTEGER) WITHOUT ROWID;
"""


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()


class Pool:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(_TABLES)

    def add(self, record: Record, doubts: Mapping[str, float]) -> None:
        """A second copy of a text is ignored."""
        key, execute = _key(content_key(record.text)), self._database.execute
        stored = execute("INSERT OR IGNORE INTO records VALUES (?, ?)", (key, pickle.dumps(record)))
        if stored.rowcount:
            execute(
                "INSERT INTO queue VALUES (?, ?, ?, 0)", (key, cost(record), pickle.dumps(doubts))
            )
            self._database.executemany(
                "INSERT INTO names VALUES (?, 1) "
                "ON CONFLICT (name) DO UPDATE SET holders = holders + 1",
                [(_key(name),) for name in doubts],
            )

    def _worth(self, pickled: bytes, its_cost: int) -> float:
        doubts, query = pickle.loads(pickled), "SELECT holders FROM names WHERE name = ?"
        holders = {n: self._database.execute(query, (_key(n),)).fetchone()[0] for n in doubts}
        return worth(doubts, holders, its_cost)

    def best_first(self) -> Iterator[Record]:
        """Each is the best of the rest, given that the names of those before it are worth nothing.

        Worth only falls, so just the document at the head of the queue needs valuing again.
        """
        execute = self._database.execute
        self._database.create_function("worth_of", 2, self._worth)
        execute("UPDATE queue SET worth = worth_of(doubts, cost)")
        execute("CREATE INDEX best ON queue (worth DESC, key)")
        head = "SELECT key, cost, doubts, worth FROM queue ORDER BY worth DESC, key LIMIT 1"
        while row := execute(head).fetchone():
            key, its_cost, doubts, before = row
            if (now := self._worth(doubts, its_cost)) < before:
                execute("UPDATE queue SET worth = ? WHERE key = ?", (now, key))
                continue
            execute("DELETE FROM queue WHERE key = ?", (key,))
            for name in pickle.loads(doubts):
                execute("UPDATE names SET holders = 0 WHERE name = ?", (_key(name),))
            stored = execute("SELECT record FROM records WHERE key = ?", (key,)).fetchone()
            yield pickle.loads(stored[0])


@contextmanager
def temporary_pool() -> Iterator[Pool]:
    with (
        tempfile.TemporaryDirectory(prefix="nearner-") as folder,
        closing(sqlite3.connect(Path(folder, "pool.db"))) as database,
    ):
        try:
            yield Pool(database)
        except sqlite3.OperationalError as error:
            cause = f"the pool cannot be kept in {Path(folder).parent}: {error}"
            raise NearnerError(f"{cause}; set TMPDIR to a folder with more room") from error

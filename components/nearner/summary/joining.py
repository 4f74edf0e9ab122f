"""Joining the keys that stand for one concept, so that it gets one row.

The table `groups` gives each key its `root`, which is the key of its concept.
"""

from __future__ import annotations

import json
import sqlite3
from collections import Counter

from nearner.summary.mentions import COORDINATOR, FINDINGS
from nearner.summary.profiles import Profile, commonest, profiles
from nearner.summary.words import folded, in_any_order, is_short_form

#: The share of a spelling's known meanings that one must have, to be taken for the unknown ones.
_AGREEMENT = 0.8
#: A meaning that is known this much more rarely than it is unknown may be the linker's slip.
_RAREST = 0.25
#: Their concepts may be broader than those that name them as xrefs.
_BROAD = ("MESH:", "UMLS:")

_SCHEMA = """
CREATE TABLE groups (key TEXT PRIMARY KEY, root TEXT) WITHOUT ROWID;
INSERT INTO groups SELECT DISTINCT key, key FROM terms;
CREATE INDEX groups_by_root ON groups (root);
CREATE INDEX terms_by_spelling ON terms (folded);
CREATE TABLE unlinked (key TEXT, label TEXT, uses INTEGER);
CREATE TABLE findings (key TEXT, uses INTEGER, aliases TEXT);
CREATE TABLE aliases (alias TEXT, key TEXT, rank INTEGER, PRIMARY KEY (alias, rank)) WITHOUT ROWID;
"""


def _root(database: sqlite3.Connection, key: str) -> str:
    return str(database.execute("SELECT root FROM groups WHERE key = ?", [key]).fetchone()[0])


def _join(database: sqlite3.Connection, key: str, other: str) -> None:
    database.execute("UPDATE groups SET root = ? WHERE root = ?", [_root(database, other), key])


def _aliases(profile: Profile) -> list[str]:
    """Two findings of different vocabularies are one if they share any of these."""
    # A short form has many meanings, and so has "arterial and venous thrombosis".
    usual = commonest(profile.spellings, 10)
    spellings = [one for one in usual if not is_short_form(one) and not COORDINATOR.search(one)]
    names = [*commonest(profile.names, 1), *spellings[:1]]
    aliases = [f"name {folded(name)}" for name in names]
    for one in [profile.id, *"".join(commonest(profile.xrefs, 1)).split()]:
        if not one.startswith(_BROAD):
            aliases.append(f"id {one}")
        else:
            called = names if one == profile.id else spellings
            aliases += [f"id {one} {in_any_order(name)}" for name in called]
    # An id is better evidence than a name, and sorts before it.
    return sorted(set(aliases))


def _vocabulary(key: str) -> str:
    return key.partition(":")[0]


def _join_findings(database: sqlite3.Connection) -> None:
    """The linker gives "anemia" a MONDO id as a disease and an HP id as a phenotype."""
    findings = database.execute("SELECT key, aliases FROM findings ORDER BY uses DESC, key")
    for rank, (key, listed) in enumerate(findings):
        aliases = json.loads(listed)
        others = "SELECT key FROM aliases WHERE alias = ? ORDER BY rank LIMIT 5"
        for (other,) in (row for one in aliases for row in database.execute(others, [one])):
            members = "SELECT key FROM groups WHERE root = ?"
            taken = database.execute(members, [_root(database, other)]).fetchall()
            if all(_vocabulary(member) != _vocabulary(key) for (member,) in taken):
                _join(database, key, other)
                break
        rows = ((alias, key, rank) for alias in aliases)
        database.executemany("INSERT INTO aliases VALUES (?,?,?)", rows)


def _meaning(database: sqlite3.Connection, key: str, label: str, uses: int) -> str | None:
    """What a text with no id is known to stand for elsewhere: an id, or a long form."""
    text, labels = key.removeprefix("text "), FINDINGS if label in FINDINGS else (label,)
    meanings: Counter[str] = Counter()
    named = set()
    for root, other_label, name, count in database.execute(
        "SELECT root, label, name, uses FROM terms JOIN groups USING (key) "
        "WHERE folded = ? AND root != ?",
        [text, key],
    ):
        if other_label in labels:
            meanings[root] += count
            if not name or folded(name) == text:  # Else two rows would have one name.
                named.add(root)
    if not meanings:
        return None
    best = commonest(meanings)[0]
    is_usual = meanings[best] >= _AGREEMENT * meanings.total()
    return best if is_usual and (best in named or meanings[best] >= _RAREST * uses) else None


def join_keys(database: sqlite3.Connection) -> None:
    database.executescript(_SCHEMA)
    for profile in profiles(database):
        if not profile.id:
            row = profile.key, profile.label, profile.uses
            database.execute("INSERT INTO unlinked VALUES (?,?,?)", row)
        elif profile.label in FINDINGS and ":" in profile.id:
            finding = profile.key, profile.uses, json.dumps(_aliases(profile))
            database.execute("INSERT INTO findings VALUES (?,?,?)", finding)
    _join_findings(database)
    for key, label, uses in database.execute("SELECT * FROM unlinked ORDER BY uses DESC, key"):
        if meaning := _meaning(database, key, label, uses):
            _join(database, key, meaning)

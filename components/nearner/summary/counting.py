"""From mentions to the tables `concepts` and `pairs`."""

from __future__ import annotations

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby
from operator import attrgetter
from typing import NamedTuple

from nearner.summary.association import association
from nearner.summary.profiles import commonest, profiles

#: A sentence with more concepts is a list, and would give too many pairs that mean too little.
MOST_CONCEPTS = 50
SPELLINGS = 5
#: An example is one number, its sentence's plus this times a penalty, so that the least is best.
EXAMPLE_STEP = 1 << 40
_BEST_LENGTH = 160

_SCHEMA = """
CREATE TABLE named (
    number INTEGER PRIMARY KEY, key TEXT UNIQUE, id, name, label, other_labels, other_ids, spellings
);
CREATE TABLE generic (name TEXT, uses INTEGER);
CREATE TABLE concept_of (term INTEGER PRIMARY KEY, concept INTEGER, is_generic, is_unlinked);
-- A row for each concept of each document.
CREATE TABLE occurrences (
    concept INTEGER, document INTEGER, mentions, negated, uncertain, family, unlinked, sentences,
    example, negated_example
);
-- A row for each pair of each sentence.
CREATE TABLE meetings (first INTEGER, second INTEGER, document INTEGER, example INTEGER);
"""
_CONCEPT_OF = """
INSERT INTO concept_of SELECT terms.number, named.number, is_generic, is_unlinked
FROM terms JOIN groups USING (key) JOIN named ON named.key = root
"""
_MENTIONS = """
SELECT document, sentence, concept, start, end, reach_start, reach_end,
    negated, uncertain, family, is_generic, is_unlinked
FROM mentions CROSS JOIN concept_of USING (term) ORDER BY sentence, place
"""
_TOTALS = """
CREATE INDEX occurrences_by_concept ON occurrences (concept, mentions DESC, document);
CREATE TABLE concepts AS
    SELECT number, id, name, label, other_labels, other_ids, spellings, totals.*
    FROM named JOIN (
        SELECT concept, sum(mentions > 0) AS documents, sum(mentions) AS mentions,
            sum(negated > 0) AS negated_documents, sum(negated) AS negated_mentions,
            sum(uncertain) AS uncertain_mentions, sum(family) AS family_mentions,
            sum(unlinked) AS unlinked_mentions, sum(sentences) AS sentences
        FROM occurrences NOT INDEXED GROUP BY concept
    ) AS totals ON concept = number
    ORDER BY documents DESC, mentions DESC, negated_mentions DESC, lower(name), key;
CREATE UNIQUE INDEX concepts_by_number ON concepts (number);
"""
_PAIRS = """
CREATE TABLE pairs AS
SELECT first, second, met.documents, met.sentences, example,
    association(met.sentences, a.sentences, b.sentences, ?, met.documents) AS association
FROM (
    SELECT first, second, count(DISTINCT document) AS documents, count(*) AS sentences,
        min(example) AS example
    FROM meetings GROUP BY first, second
) AS met JOIN concepts AS a ON a.number = first JOIN concepts AS b ON b.number = second
"""


class _Row(NamedTuple):
    document: int
    sentence: int
    concept: int
    start: int
    end: int
    reach_start: int
    reach_end: int
    negated: int
    uncertain: int
    family: int
    is_generic: int
    is_unlinked: int


@dataclass(slots=True)
class _Occurrence:
    mentions: int = 0
    negated: int = 0
    uncertain: int = 0
    family: int = 0
    unlinked: int = 0
    #: Those in which it could be paired.
    sentences: int = 0
    example: int | None = None
    negated_example: int | None = None

    def add(self, row: _Row, example: int) -> None:
        if row.negated:
            self.negated += 1
            self.negated_example = _least(self.negated_example, example)
        else:
            self.mentions += 1
            self.uncertain += row.uncertain
            self.family += row.family
            self.unlinked += row.is_unlinked
            self.example = _least(self.example, example)


_values = attrgetter(*_Occurrence.__dataclass_fields__)


def _least(known: int | None, example: int) -> int:
    return example if known is None else min(known, example)


def _name_concepts(database: sqlite3.Connection, keep_generic: bool) -> None:
    for profile in profiles(database):
        # "patients" is generic, but Homo sapiens is a species like any other.
        is_generic = 2 * profile.generic_uses > profile.uses and "NCBITaxon:" not in profile.id
        if is_generic and not keep_generic:
            row = commonest(profile.spellings)[0], profile.uses
            database.execute("INSERT INTO generic VALUES (?,?)", row)
            continue
        label, *other_labels = commonest(profile.labels)
        lists = other_labels, sorted(profile.other_ids), commonest(profile.spellings, SPELLINGS)
        named = profile.key, profile.id, profile.name, label, *map(json.dumps, lists)
        database.execute("INSERT INTO named VALUES (NULL,?,?,?,?,?,?,?)", named)
    database.execute(_CONCEPT_OF)


def _without_repeats(rows: Iterator[_Row]) -> list[_Row]:
    """Overlapping mentions of one concept are one mention."""
    ends: dict[int, int] = {}
    kept = []
    for row in rows:
        if row.start >= ends.get(row.concept, 0):
            ends[row.concept] = row.end
            kept.append(row)
    return kept


def _example(rows: list[_Row]) -> int:
    """A good example is sure, about the patient, of middling length and not crowded."""
    penalty = abs(rows[-1].end - _BEST_LENGTH) // 20 + len(rows)
    penalty += 10 * any(row.uncertain or row.family for row in rows)
    return penalty * EXAMPLE_STEP + rows[0].sentence


def _reaches(rows: list[_Row], keep_generic: bool) -> dict[int, tuple[int, int]]:
    """For each concept that can be paired, the first end and the last start of its mentions."""
    reaches: dict[int, tuple[int, int]] = {}
    for row in rows:
        if not row.negated and (keep_generic or not row.is_generic):
            end, start = reaches.get(row.concept, (row.reach_end, row.reach_start))
            reaches[row.concept] = min(end, row.reach_end), max(start, row.reach_start)
    return reaches


def count(database: sqlite3.Connection, keep_generic: bool, counts: Counter[str]) -> None:
    """The rows of `concepts` are in the order of concepts.csv."""
    database.executescript(_SCHEMA)
    _name_concepts(database, keep_generic)
    mentions = map(_Row._make, database.execute(_MENTIONS))
    for document, in_document in groupby(mentions, attrgetter("document")):
        occurrences: dict[int, _Occurrence] = defaultdict(_Occurrence)
        for _, in_sentence in groupby(in_document, attrgetter("sentence")):
            rows = _without_repeats(in_sentence)
            example, reaches = _example(rows), _reaches(rows, keep_generic)
            for row in rows:
                occurrences[row.concept].add(row, example)
            if len(reaches) > MOST_CONCEPTS:
                counts["crowded"] += 1
                continue
            for concept in reaches:
                occurrences[concept].sentences += 1
            meetings = [
                (a, b, document, example)
                for a, b in combinations(sorted(reaches), 2)
                if reaches[a][0] <= reaches[b][1] or reaches[b][0] <= reaches[a][1]
            ]
            database.executemany("INSERT INTO meetings VALUES (?,?,?,?)", meetings)
        found = ((concept, document, *_values(one)) for concept, one in occurrences.items())
        database.executemany("INSERT INTO occurrences VALUES (?,?,?,?,?,?,?,?,?,?)", found)
    database.executescript(_TOTALS)
    database.create_function("association", 5, association)
    database.execute(_PAIRS, [counts["sentences"] - counts["crowded"]])
    for table in ("concepts", "pairs"):
        counts[table] = database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

"""Which of the records that share an id are counted."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nearner.formats.record import Record
from nearner.formats.writers.safe import utf8

# Shorter numbers are more often those of rows.
_PMID = re.compile(r"(?i)(?:(?:pmid|pubmed)[: _-]*(?=[1-9])|(?=[1-9][0-9]{4}))([0-9]{1,8})")
_NOT_IN_A_WORD = re.compile(r"\W+")


class Copy(NamedTuple):
    number: int
    version: int | None
    fingerprint: bytes
    deleted: bool


def pmid_of(document_id: str, version: int | None) -> str | None:
    """Only PubMed's own records have a version, so then any number is a PMID."""
    found = _PMID.fullmatch(document_id if version is None else f"PMID{document_id}")
    return found[1] if found else None


def fingerprint(record: Record) -> bytes:
    """Of the text; for a PMID, of the title, as two exports seldom agree on all of an abstract."""
    has_title = record.title_end and pmid_of(record.id, record.version)
    text = record.text[: record.title_end] if has_title else record.text
    return hashlib.blake2b(utf8(_NOT_IN_A_WORD.sub("", text).lower()), digest_size=8).digest()


def current(copies: Iterable[Copy], counts: Counter[str]) -> list[int]:
    """The numbers of those to count, given one id's records in the order in which they were read.

    A later record replaces one with the same text or version, and a deletion withdraws its version.
    Of a PMID's versions the highest counts. `counts` gets those "repeated" and "withdrawn".
    """
    versions: dict[int, int] = {}
    others: dict[bytes, int] = {}
    read = withdrawn = 0
    for copy in copies:
        if copy.deleted:
            before = len(versions) + len(others)
            if copy.version is None:
                versions.clear()
            else:
                versions.pop(copy.version, None)
            if copy.version in (None, 1):  # Formats with no place for a version hold the first.
                others.clear()
            withdrawn += before - len(versions) - len(others)
            continue
        read += 1
        if copy.version is None:
            others[copy.fingerprint] = copy.number
        else:
            versions[copy.version] = copy.number
    kept = [versions[max(versions)]] if versions else list(others.values())
    counts.update(withdrawn=withdrawn, repeated=read - withdrawn - len(kept))
    return kept

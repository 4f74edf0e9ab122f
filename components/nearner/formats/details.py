"""What a record says beside its id, text and mentions, as JSON.

They are keys of JSON Lines. Formats with no place for them keep them as one JSON value.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nearner.files.errors import NearnerError
from nearner.formats.attributes import value_from_text
from nearner.formats.json_values import offset, string
from nearner.formats.record import ONTOLOGIES, PHENOTYPES, Mention, Record, Stretch

KEYS = (
    "domain",
    "predicted_domain",
    "title_end",
    "sections",
    "version",
    "annotated",
    "unannotated",
    ONTOLOGIES,
)
#: Where they are kept in the records of annotation tools, which hand unknown keys back.
TOOLS_KEY = "nearner"
#: Where they are kept in a brat folder, with each document's id. brat ignores the file.
DOCUMENTS = "documents.conf"


def details_of(record: Record) -> dict[str, Any]:
    """Those that are set. A predicted domain is the `domain` too, for those who only read."""
    sections = [{"start": s.start, "end": s.end, "label": s.label} for s in record.sections]
    details = {
        "domain": record.predicted_domain if record.domain is None else record.domain,
        "predicted_domain": record.predicted_domain if record.domain is None else None,
        "title_end": record.title_end,
        "sections": sections or None,
        "version": record.version,
        "annotated": None if record.annotated is None else sorted(record.annotated),
        "unannotated": [list(stretch) for stretch in record.unannotated] or None,
        ONTOLOGIES: (dict(record.ontologies) or None) if PHENOTYPES in record.layers else None,
    }
    return {key: value for key, value in details.items() if value is not None}


def _unannotated(value: Any, text: str) -> tuple[Stretch, ...]:
    """Anything but a list of pairs of whole numbers is someone else's use of the key."""
    if not isinstance(value, list) or not all(
        isinstance(pair, list) and list(map(type, pair)) == [int, int] for pair in value
    ):
        return ()
    for start, end in value:
        if not 0 <= start < end <= len(text):
            raise NearnerError(f"'unannotated' {start}-{end} is no span of the text")
    return tuple((start, end) for start, end in value)


def _sections(value: Any, text: str) -> list[Mention]:
    keys = {"start", "end", "label"}
    if not isinstance(value, list) or not all(
        isinstance(s, dict) and s.keys() >= keys for s in value
    ):
        return []
    parts = [
        Mention(offset(s["start"]), offset(s["end"]), string(s["label"], "a label")) for s in value
    ]
    for part in parts:
        if not 0 <= part.start < part.end <= len(text):
            raise NearnerError(f"the section at {part.start}-{part.end} is no span of the text")
    return parts


def ontologies_in(fields: Mapping[str, Any]) -> dict[str, str]:
    """Anything but a version for each prefix is someone else's use of the key."""
    given = fields.get(ONTOLOGIES)
    if not isinstance(given, Mapping) or not all(isinstance(v, str) for v in given.values()):
        return {}
    return {string(prefix, "a prefix"): string(given[prefix], "a version") for prefix in given}


def set_details(record: Record, fields: Mapping[str, Any]) -> None:
    """The record has its layers already."""
    if PHENOTYPES in record.layers:
        record.ontologies = ontologies_in(fields)
    if fields.get("title_end") is not None:
        record.title_end = offset(fields["title_end"])
        if not 0 <= record.title_end <= len(record.text):
            raise NearnerError(f"'title_end' {record.title_end} is outside the text")
    domain = string(fields.get("domain"), "'domain'") or None
    if domain and domain == fields.get("predicted_domain"):
        record.predicted_domain = domain
    else:
        record.domain = domain
    record.sections = _sections(fields.get("sections"), record.text)
    if type(version := fields.get("version")) is int and 0 <= version < 2**31:
        record.version = version
    labels = fields.get("annotated")
    if isinstance(labels, list) and all(isinstance(label, str) for label in labels):
        record.annotated = frozenset(string(label, "a label").strip() for label in labels)
    record.unannotated = _unannotated(fields.get("unannotated"), record.text) or record.unannotated


def kept_details(value: Any) -> dict[str, Any]:
    """From the one value that holds them, which a table or an infon has as text."""
    value = value_from_text(value) if isinstance(value, str) else value
    return value if isinstance(value, dict) else {}


def restore_details(record: Record, kept: Mapping[str, Any]) -> None:
    """For a record that is back from an annotation tool, where it may have been annotated."""
    set_details(record, kept)
    if record.mentions and (0, len(record.text)) in record.unannotated:
        record.unannotated = ()

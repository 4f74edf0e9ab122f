"""Checking the values of a JSON record, and making mentions of its lists."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from nearner.files.errors import NearnerError
from nearner.formats.attributes import plain_attributes
from nearner.formats.input_file import InputFile, shown
from nearner.formats.mentions import concept_id, locate
from nearner.formats.offsets import CHARACTERS, in_characters
from nearner.formats.record import Mention

#: Any other key of one of our entities is an attribute.
ENTITY_KEYS = {"start", "end", "label", "text", "confidence", "kb_id"}
_SURROGATES = re.compile(r"[\ud800-\udfff]")


def string(value: Any, what: str) -> str:
    if value is None or value != value:  # Data frames write NaN for nothing.
        return ""
    if not isinstance(value, str):
        raise NearnerError(f"{what} must be a string, not {shown(value)}")
    # Half a surrogate pair cannot be written as UTF-8; one character for one keeps the offsets.
    return value if value.isascii() else _SURROGATES.sub("\ufffd", value)


def identifier(value: Any) -> str:
    if isinstance(value, dict | list):
        raise NearnerError(f"an id must be a string or a number, not {shown(value)}")
    if isinstance(value, float):  # As from a data frame's column that has gaps.
        value = int(value) if value.is_integer() else None if value != value else value
    return "" if value is None else string(str(value), "an id")


def offset(value: Any) -> int:
    if not re.fullmatch(r"-?\d{1,12}(\.0)?", str(value)):
        raise NearnerError(f"an offset must be a whole number, not {shown(value)}")
    return int(float(value))


def _confidence(value: Any) -> float | None:
    if value is None:
        return None
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= float(value) <= 1:
            return float(value)
    raise NearnerError(f"a confidence must be a number from 0 to 1, not {shown(value)}")


def _entity(given: Any) -> dict[str, Any]:
    """With our keys, from any of the shapes that tools write."""
    if isinstance(given, list) and len(given) in (3, 4):
        return dict(zip(("start", "end", "label", "kb_id"), given, strict=False))
    if isinstance(given, dict) and given.keys() >= {"start", "end", "label"}:
        return given
    if isinstance(given, dict) and given.keys() >= {"start_offset", "end_offset", "label"}:
        return {"start": given["start_offset"], "end": given["end_offset"], "label": given["label"]}
    raise NearnerError(f"an entity needs start, end and label: {shown(given)}")


def mentions_in(
    source: InputFile,
    line: int,
    entries: list[Any],
    text: str,
    *,
    with_attributes: bool = False,
    unit: str = CHARACTERS,
    is_certain: bool = False,
) -> list[Mention]:
    """`unit` is what the offsets usually count in this kind of file; always, if it `is_certain`."""
    entities = list(map(_entity, entries))
    quotes = [string(entity.get("text"), "an entity's text") for entity in entities]
    notes = [
        ([(offset(e["start"]), offset(e["end"]))], q) for e, q in zip(entities, quotes, strict=True)
    ]
    places = in_characters(source, line, text, notes, unit, is_certain)
    mentions = []
    for entity, spans, quoted in zip(entities, places, quotes, strict=True):
        start, end = locate(source, text, spans, quoted, line)
        if not (label := string(entity["label"], "a label").strip()):
            raise NearnerError(f"the entity at {start}-{end} has an empty label")
        kb_id = concept_id(string(str(entity.get("kb_id")), "an id"))
        others = {key: entity[key] for key in entity if with_attributes and key not in ENTITY_KEYS}
        confidence = _confidence(entity.get("confidence"))
        mentions.append(Mention(start, end, label, kb_id, confidence, plain_attributes(others)))
    return mentions

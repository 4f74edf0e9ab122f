"""The lines of a brat or BioNLP annotation file. The brat reader fits them to their text."""

from __future__ import annotations

import json
import re
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from nearner.files.decoding import read_lines
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.attributes import value_from_text
from nearner.formats.input_file import shown
from nearner.formats.writers.safe import one_line
from nearner.text.concepts import NAME, PART_IDS, XREFS

_SPAN = r"\d{1,12} +\d{1,12}"
_ENTITY = re.compile(rf"(T\S*)\s+(\S+) +({_SPAN}(?: *; *{_SPAN})*)(?:\s(.*))?")
_NORMALISATION = re.compile(r"N\S*\s+\S+ +(?:Annotation:)?(T\S*) +(?:Referent:)?(\S+)\s*(.*)")
_EVENT = re.compile(r"E\S*\s+[^\s:]+:(T\S*)")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+)\s+(T\S*)(?:\s+(.+))?")
_NOTE = re.compile(r"#\S*\s+AnnotatorNotes\s+(T\S*)\s(.*)")
# In a note, nearner writes an id that is no reference, and the attributes that are not flags.
_NOTED_ID = re.compile(r'(?:confidence [\d.e-]+, )?id ("(?:[^"\\]|\\.)*"|\S+)(?:, attributes |$)')
_NOTED_ATTRIBUTES = re.compile(r'(?:^|,\s)attributes\s(\{".*)')
# Relations, the attributes of events, other notes, equivalences, and BioNLP's words.
_IGNORED = re.compile(r"[RAMW]\S*\t|[RAM]\d+\s|[#*]")
_DECODER = json.JSONDecoder()


class Entity(NamedTuple):
    line: int
    label: str
    spans: list[tuple[int, int]]
    quoted: str | None
    kb_id: str | None
    attributes: dict[str, Any]


def _noted_attributes(note: str, place: str) -> dict[str, Any]:
    try:
        return _DECODER.raw_decode(found[1])[0] if (found := _NOTED_ATTRIBUTES.search(note)) else {}
    except (ValueError, RecursionError):
        cause = "the attributes in this note are not valid JSON; left out"
        warnings.warn(f"{place}: {cause}", NearnerWarning, stacklevel=2)
        return {}


def _for_concept(attributes: dict[str, Any], name: str) -> dict[str, Any]:
    """Without what described another concept, if the id has been changed in brat to `name`'s."""
    saved = attributes.get(NAME) if XREFS in attributes else None
    if saved and isinstance(saved, str) and one_line(saved).split() != name.split():
        return {k: v for k, v in attributes.items() if k not in (NAME, XREFS, PART_IDS)}
    return attributes


def read_entities(file: Path, encoding: str | None) -> list[Entity]:
    """Without the triggers of events. An entity's several references become a list of ids."""
    lines, triggers, noted_ids = [], set(), {}
    references: dict[str, dict[str, str]] = defaultdict(dict)
    attributes: dict[str, dict[str, Any]] = defaultdict(dict)
    for number, line in enumerate(read_lines(file, encoding), 1):
        line = line.strip()
        if match := _ENTITY.fullmatch(line):
            lines.append((number, match))
        elif match := _NORMALISATION.match(line):
            references[match[1]][match[2]] = match[3]
        elif match := _EVENT.match(line):
            triggers.add(match[1])
        elif match := _ATTRIBUTE.fullmatch(line):
            attributes[match[2]][match[1]] = match[3] or True
        elif match := _NOTE.match(line):
            note = match[2]
            if noted := _NOTED_ID.match(note):
                noted_ids[match[1]] = (
                    str(value_from_text(noted[1])) if noted[1][0] == '"' else noted[1]
                )
                note = note[noted.end(1) :]
            # A flag that was set in brat outranks the note.
            attributes[match[1]] = (
                _noted_attributes(note, f"{file}, line {number}") | attributes[match[1]]
            )
        elif line and not _IGNORED.match(line):
            raise InputError(file, f"line {number}", f"not a brat annotation: {shown(line)}")
    entities = []
    for number, match in lines:
        if (name := match[1]) not in triggers:
            spans = [(int(start), int(end)) for start, end in map(str.split, match[3].split(";"))]
            kb_id, own = ",".join(references[name]) or noted_ids.get(name), attributes[name]
            for concept in references[name].values():
                own = _for_concept(own, concept)
            entities.append(Entity(number, match[2], spans, match[4], kb_id, own))
    return entities

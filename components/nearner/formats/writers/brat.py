"""brat standoff: a folder with a .txt and an .ann file for each record, ready for correction."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from nearner.files.atomic import atomic_path
from nearner.files.errors import InputError, NearnerError
from nearner.formats.attributes import LAYER_MARK, value_as_json
from nearner.formats.details import DOCUMENTS, details_of
from nearner.formats.public_records import address_of
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Expected, Writer
from nearner.formats.writers.jsonl import json_line
from nearner.formats.writers.safe import file_stem, one_line, printable, utf8
from nearner.formats.writers.spans import concept_name

_CONFIGURATION = """\
[entities]
{types}

[relations]
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
{attributes}"""

_TOOLS = """\
[options]
Validation\tvalidate:none
Sentences\tsplitter:regex

[search]

[annotators]

[disambiguators]

[normalization]
"""
#: An id that can be a reference, which must name one database and one entry. Others go in a note.
_REFERENCE = re.compile(r"([A-Za-z][\w.-]*):[^\s,;|]+", re.ASCII)


class _Document(NamedTuple):
    id: str
    text: str
    annotations: str
    types: set[str]
    flags: set[str]
    layers: set[str]
    databases: set[str]
    details: dict[str, Any]


class Brat(Writer):
    holds_details = True
    makes_folder = True

    def holds_layer(self, name: str) -> bool:
        return _type(name) == name

    def holds_attribute(self, name: str, value: Any) -> bool:
        return name != LAYER_MARK

    def check(self, path: Path | None) -> None:
        if path is None:
            raise NearnerError("brat output is a folder; name it with -o")
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            cause = "exists and may hold corrections; name a new folder, or remove this one"
            raise InputError(path, None, cause)
        if path.resolve() == Path.cwd():
            raise InputError(path, None, "is the current folder; name a new one")

    def encode(self, record: Record, losses: Counter[str]) -> _Document:
        text = _with_mentions_on_one_line(record)
        lines: list[str] = []
        types, flags, attribute_numbers = set(), set(), itertools.count(1)
        for number, (layer, mention) in enumerate(record.all_mentions(), 1):
            types.add(_type(mention.label))
            if _type(mention.label) != mention.label:
                losses["mentions whose label was respelt to suit brat"] += 1
            lines += _annotation(number, mention, text[mention.start : mention.end])
            for flag in _flags(mention):
                flags.add(flag)
                lines.append(f"A{next(attribute_numbers)}\t{flag} T{number}\n")
            if layer:
                lines.append(f"A{next(attribute_numbers)}\t{LAYER_MARK} T{number} {layer}\n")
        ids = (_REFERENCE.fullmatch(mention.kb_id or "") for _, mention in record.all_mentions())
        databases, layers = {found[1] for found in ids if found}, set(record.layers)
        details = details_of(replace(record, sections=[]))
        return _Document(record.id, text, "".join(lines), types, flags, layers, databases, details)

    def save(self, pieces: Iterable[_Document], path: Path | None, expected: Expected) -> None:
        assert path is not None
        types = set(map(_type, expected.labels))
        flags, layers = set(expected.flags), set(expected.layers)
        databases: set[str] = set()
        names: Counter[str] = Counter()
        with atomic_path(path) as folder, ExitStack() as files:
            folder.mkdir()
            listed = files.enter_context((folder / DOCUMENTS).open("wb"))
            listed.write(b"# For nearner: the id of each document, and what brat cannot hold.\n")
            for document in pieces:
                name = file_stem(document.id, names)
                (folder / f"{name}.txt").write_bytes(utf8(document.text))
                (folder / f"{name}.ann").write_bytes(utf8(document.annotations))
                types |= document.types
                flags |= document.flags
                layers |= document.layers
                databases |= document.databases
                fields = {"file": name, "id": document.id, **document.details}
                listed.write(utf8(json_line(fields) + "\n"))
            (folder / "annotation.conf").write_bytes(utf8(_configuration(types, flags, layers)))
            (folder / "tools.conf").write_bytes(utf8(_tools(databases)))
            self.check(path)  # Someone may have put files there meanwhile.


def _configuration(types: set[str], flags: set[str], layers: set[str]) -> str:
    attributes = [f"{flag}\tArg:<ENTITY>\n" for flag in sorted(flags)]
    if layers:
        attributes.append(f"{LAYER_MARK}\tArg:<ENTITY>, Value:{'|'.join(sorted(layers))}\n")
    return _CONFIGURATION.format(types="\n".join(sorted(types)), attributes="".join(attributes))


def _tools(databases: set[str]) -> str:
    """brat warns of a reference to any database that is not declared with an address."""
    lines = []
    for name in sorted(databases):
        address = address_of(f"{name}:0") or f"https://bioregistry.io/{name}:0"
        home = "/".join(address.split("/")[:3])
        lines.append(f"{name}\t<URL>:{home}/, <URLBASE>:{address[:-1]}%s\n")
    return _TOOLS + "".join(lines)


def _with_mentions_on_one_line(record: Record) -> str:
    """An annotation quotes its text on one line, so breaks inside mentions become spaces."""
    characters = list(printable(record.text))
    for _, mention in record.all_mentions():
        characters[mention.start : mention.end] = one_line(record.text[mention.start : mention.end])
    return "".join(characters)


def _annotation(number: int, mention: Mention, quoted: str) -> Iterator[str]:
    yield f"T{number}\t{_type(mention.label)} {mention.start} {mention.end}\t{quoted}\n"
    notes = [] if mention.confidence is None else [f"confidence {mention.confidence}"]
    if mention.kb_id and _REFERENCE.fullmatch(mention.kb_id) and mention.kb_id.isprintable():
        name = one_line(concept_name(mention)) or quoted
        yield f"N{number}\tReference T{number} {mention.kb_id}\t{name}\n"
    elif mention.kb_id:
        is_plain = re.fullmatch(r"[\w.:,;|+-]*\w", mention.kb_id)
        notes.append(f"id {mention.kb_id if is_plain else value_as_json(mention.kb_id)}")
    flags = _flags(mention)
    if others := {name: value for name, value in mention.attributes.items() if name not in flags}:
        notes.append(f"attributes {value_as_json(others)}")
    if notes:
        yield f"#{number}\tAnnotatorNotes T{number}\t{', '.join(notes)}\n"


def _flags(mention: Mention) -> list[str]:
    """The attributes that brat can show as check boxes. It has none for free text."""
    attributes = mention.attributes.items()
    return [name for name, value in attributes if value is True and _type(name) == name]


def _type(label: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]|^-", "_", label) or "_"

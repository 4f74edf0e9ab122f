"""Parquet: a row for each record, with the fields of JSON Lines.

A file has one schema, and a layer or an attribute may first occur in the last record. So rows go
to a scratch file, and a new one is begun whenever the schema grows. Usually there is just one,
which is copied as it is.
"""

from __future__ import annotations

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

from nearner.files.errors import InputError, import_extra
from nearner.formats.attributes import value_as_json
from nearner.formats.record import CONCEPTS, ONTOLOGIES, PHENOTYPES, Record
from nearner.formats.writers.base import Expected
from nearner.formats.writers.jsonl import DictWriter, as_dict
from nearner.formats.writers.opening import opened, scratch_file
from nearner.formats.writers.safe import encodable

#: Characters of text to a row group, which is held in memory until it is full.
_GROUP_CHARACTERS = 4_000_000
_GROUP_ROWS = 10_000
#: These get a column only where they occur.
_RARE = ("annotated", "unannotated", "version", "predicted_domain", ONTOLOGIES)

_Row = dict[str, Any]
#: The columns that occur, each with the further fields of its mentions, and their kinds.
_Layout = dict[str, dict[str, str]]


class _Piece(NamedTuple):
    row: _Row
    layout: _Layout


class Parquet(DictWriter):
    extensions = (".parquet",)
    binary = True

    def check_installed(self) -> None:
        import_extra("pyarrow", "parquet")

    def check(self, path: Path | None) -> None:
        super().check(path)
        if path is not None and path.suffix.lower() == ".gz":
            cause = "Parquet is compressed inside, and no tool opens it gzipped; leave out the .gz"
            raise InputError(path, None, cause)

    def encode(self, record: Record, losses: Counter[str]) -> _Piece:
        row = {**as_dict(record), "deleted": record.deleted}
        layout: _Layout = {key: {} for key in row if key in _RARE}
        for column, mentions in {"entities": record.mentions, **record.layers}.items():
            fields = layout[column] = {}
            if column != "entities" and any(m.confidence is not None for m in mentions):
                fields["confidence"] = "float"
            for mention in mentions:
                for name, value in mention.attributes.items():
                    fields[name] = _common_kind(fields.get(name), _kind(value))
        return _Piece(row, layout)

    def save(self, pieces: Iterable[_Piece], path: Path | None, expected: Expected) -> None:
        with opened(path) as file, ExitStack() as scratch:
            parts, first = [], _first_layout(expected)
            for layout, groups in groupby(_with_layouts(pieces, first), key=lambda pair: pair[0]):
                part = scratch.enter_context(scratch_file(path))
                _write((_with_json(rows, layout, {}) for _, rows in groups), layout, part)
                part.seek(0)
                parts.append((layout, part))
            if len(parts) == 1:
                shutil.copyfileobj(parts[0][1], file)
            else:
                final = parts[-1][0] if parts else first
                _write(_read_again(parts, final), final, file)


def _kind(value: Any) -> str:
    """The type of a field that can hold the value. A "json" field holds any, as text."""
    if isinstance(value, list):
        return "strings" if all(isinstance(item, str) for item in value) else "json"
    if type(value) is int:
        return "int" if abs(value) <= 2**53 else "json"  # So that a float can hold it too.
    return {bool: "bool", float: "float", str: "string"}.get(type(value), "json")


def _common_kind(known: str | None, kind: str) -> str:
    if known in (None, kind):
        return kind
    return "float" if {known, kind} == {"int", "float"} else "json"


def _first_layout(expected: Expected) -> _Layout:
    flagged = ["entities", *({PHENOTYPES} & set(expected.layers))]
    return {CONCEPTS: {}} | {column: dict.fromkeys(expected.flags, "bool") for column in flagged}


def _with_layouts(
    pieces: Iterable[_Piece], layout: _Layout
) -> Iterator[tuple[_Layout, list[_Row]]]:
    """Each row group, with the layout that holds it and all those before it."""
    for group in _row_groups(pieces):
        layout = {column: dict(fields) for column, fields in layout.items()}
        for piece in group:
            for column, fields in piece.layout.items():
                known = layout.setdefault(column, {})
                for name, kind in fields.items():
                    known[name] = _common_kind(known.get(name), kind)
        yield layout, [piece.row for piece in group]


def _with_json(rows: list[_Row], layout: _Layout, before: _Layout) -> list[_Row]:
    """Turn into text the values of each "json" field that was not one in the layout `before`."""
    for column, fields in layout.items():
        for name, kind in fields.items():
            if kind == "json" and before.get(column, {}).get(name) != "json":
                for mention in (mention for row in rows for mention in row.get(column) or ()):
                    if mention.get(name) is not None:
                        mention[name] = value_as_json(mention[name])
    return rows


def _read_again(parts: list[tuple[_Layout, IO[bytes]]], final: _Layout) -> Iterator[list[_Row]]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    for layout, part in parts:
        table = parquet.ParquetFile(part)
        for number in range(table.num_row_groups):
            yield _with_json(table.read_row_group(number).to_pylist(), final, layout)


def _write(groups: Iterable[list[_Row]], layout: _Layout, file: IO[bytes]) -> None:
    arrow = import_extra("pyarrow", "parquet")
    parquet = import_extra("pyarrow.parquet", "parquet")
    schema = _schema(arrow, layout)
    with parquet.ParquetWriter(file, schema, compression="zstd") as table:
        for rows in groups:
            try:
                table.write_table(arrow.Table.from_pylist(rows, schema))
            except UnicodeEncodeError:
                table.write_table(arrow.Table.from_pylist(_mended(rows), schema))


def _schema(arrow: Any, layout: _Layout) -> Any:
    string, strings = arrow.string(), arrow.list_(arrow.string())
    types = {"bool": arrow.bool_(), "int": arrow.int64(), "float": arrow.float64()}
    types |= {"string": string, "strings": strings, "json": string}
    span = [("start", arrow.int32()), ("end", arrow.int32()), ("label", string)]

    def mentions(column: str) -> Any:
        confidence = [("confidence", arrow.float64())] if column == "entities" else []
        further = [(name, types[kind]) for name, kind in layout.get(column, {}).items()]
        fields = [*span, ("text", string), *confidence, ("kb_id", string), *further]
        return arrow.list_(arrow.struct(fields))

    columns = {
        "id": string,
        "text": string,
        "entities": mentions("entities"),
        CONCEPTS: mentions(CONCEPTS),
        "domain": string,
        "title_end": arrow.int32(),
        "sections": arrow.list_(arrow.struct(span)),
        "deleted": arrow.bool_(),
    }
    rare = {"annotated": strings, "unannotated": arrow.list_(arrow.list_(arrow.int32()))}
    rare |= {"version": arrow.int32(), "predicted_domain": string}
    rare[ONTOLOGIES] = arrow.map_(string, string)
    for column in layout:
        columns[column] = rare[column] if column in rare else mentions(column)
    return arrow.schema(columns.items())


def _row_groups(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    group, size = [], 0
    for piece in pieces:
        group.append(piece)
        size += len(piece.row["text"])
        if size >= _GROUP_CHARACTERS or len(group) >= _GROUP_ROWS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _mended(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item) for item in value]
    return encodable(value) if isinstance(value, str) else value

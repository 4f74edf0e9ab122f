"""brat standoff: a document's text in NAME.txt, and its annotations in NAME.ann.

BioNLP's shared tasks have the same lines, with their entities in NAME.a1.
"""

from __future__ import annotations

import codecs
import json
import re
import warnings
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from nearner.files.decoding import read_lines
from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.attributes import LAYER_MARK, plain_attributes
from nearner.formats.details import DOCUMENTS, ontologies_in, restore_details
from nearner.formats.input_file import InputFile, Items
from nearner.formats.mentions import Spans, locate
from nearner.formats.offsets import BYTES, CHARACTERS, UTF16, best_reading, to_characters
from nearner.formats.readers.standoff import Entity, read_entities
from nearner.formats.record import PHENOTYPES, Mention, Record

SUFFIXES = (".ann", ".a1")
#: BioNLP's tasks on bacteria mark the parts of a document as if they were entities.
_PARTS = ("Title", "Paragraph")


def beside(path: Path, suffix: str) -> Path | None:
    """The file with the same name as `path` and this suffix, in either letter case."""
    if not path.suffix:
        return None
    candidates = (path.with_suffix(suffix), path.with_suffix(suffix.upper()))
    return next((file for file in candidates if file.is_file()), None)


def annotations_of(text: Path) -> Path | None:
    return next(filter(None, (beside(text, suffix) for suffix in SUFFIXES)), None)


def recognises(source: InputFile) -> bool:
    return source.suffix == ".txt" and annotations_of(source.path) is not None


@lru_cache(maxsize=4)
def _documents(file: Path, modified: int) -> dict[str, dict[str, Any]]:
    """By the stems of their files. `modified` keeps an edited file out of the cache."""
    documents = {}
    for number, line in enumerate(read_lines(file), 1):
        try:
            if line.startswith("{"):
                fields = json.loads(line)
                documents[fields["file"]] = fields
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                file, f"line {number}", "damaged; mend it, or remove the file"
            ) from error
    return documents


def _details(text: Path) -> dict[str, Any]:
    if not (file := text.with_name(DOCUMENTS)).is_file():
        return {}
    return _documents(file.absolute(), file.stat().st_mtime_ns).get(text.stem, {})


def _places(source: InputFile, entities: list[Entity], raw: str, text: str) -> list[Spans]:
    """Tools differ on what offsets count, and on whether CRs and a byte-order mark do."""
    has_mark = source.first_block.startswith(codecs.BOM_UTF8)
    counted = {"": raw, " without CRs": text} | (
        {" and a mark": f"\ufeff{raw}"} if has_mark else {}
    )
    readings: dict[str, list[Spans]] = {}
    for unit in [CHARACTERS] if raw.isascii() and not has_mark else [CHARACTERS, UTF16, BYTES]:
        for variant, its in counted.items():
            first, second = to_characters(its, unit), _without_returns(its)
            readings[unit + variant] = [
                [(second(first(start)), second(first(end))) for start, end in entity.spans]
                for entity in entities
            ]
    return best_reading(source, 0, text, readings, [entity.quoted for entity in entities])


def _without_returns(raw: str) -> Callable[[int], int]:
    """From an offset in `raw` to one in its text without a byte-order mark or the CRs of CRLFs."""
    gone = [found.start() for found in re.finditer("^\ufeff|\r(?=\n)", raw)]
    return lambda offset: offset - bisect_left(gone, offset)


def _entities(source: InputFile, file: Path) -> list[Entity]:
    entities = read_entities(file, source.encoding)
    if file.suffix.lower() != ".a1":
        return entities
    if (more := beside(file, ".a2")) and read_entities(more, source.encoding):
        cause = (
            "the entities of its .a2 files are not read; to use them, add their lines to the .a1"
        )
        warnings.warn(f"{file.parent}: {cause}", NearnerWarning, stacklevel=2)
    return [entity for entity in entities if entity.label not in _PARTS]


def _record(source: InputFile, raw: str) -> Record:
    kept = _details(source.path)
    record = Record(
        str(kept.get("id") or source.stem), raw.replace("\r\n", "\n").replace("\r", "\n")
    )
    if source.with_mentions and (file := annotations_of(source.path)):
        entities = _entities(source, file)
        if ontologies_in(kept):  # Phenotypes were looked for, though there may be none.
            record.layers[PHENOTYPES] = []
        for entity, spans in zip(
            entities, _places(source, entities, raw, record.text), strict=True
        ):
            start, end = locate(source, record.text, spans, entity.quoted, entity.line, file)
            values = plain_attributes(entity.attributes)
            layer = values.pop(LAYER_MARK, None)
            mentions = record.layers.setdefault(str(layer), []) if layer else record.mentions
            mentions.append(Mention(start, end, entity.label, entity.kb_id, attributes=values))
        is_blank = not entities and not any(map(str.strip, read_lines(file, source.encoding)))
    else:
        is_blank = True
    restore_details(record, kept)
    return record.mark_unannotated() if is_blank else record


def read(source: InputFile) -> Items:
    raw = "".join(source.chunks())
    try:
        yield _record(source, raw)
    except NearnerError as error:
        yield (
            error if isinstance(error, InputError) else source.error(None, f"{DOCUMENTS}: {error}")
        )

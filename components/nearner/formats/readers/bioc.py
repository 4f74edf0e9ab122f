"""BioC, in XML and in JSON. The XML is first given the JSON's shape."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from nearner.files.errors import InputError, NearnerError
from nearner.formats import xml_stream
from nearner.formats.attributes import (
    ATTRIBUTES_INFON,
    LAYER_MARK,
    LAYERS_INFON,
    plain_attributes,
    value_from_text,
)
from nearner.formats.details import TOOLS_KEY, kept_details, restore_details
from nearner.formats.input_file import InputFile, Items, shown
from nearner.formats.json_stream import json_documents
from nearner.formats.mentions import Spans, concept_id, locate
from nearner.formats.offsets import BYTES, CHARACTERS, UTF16, best_reading, to_characters
from nearner.formats.record import Mention, Record
from nearner.formats.xml_stream import Element, entity_text
from nearner.text.flags import FLAGS

_LABEL_KEYS = ["type", "entity_type", "label"]
_ID_KEYS = ["identifier", "kb_id", "concept_id", "mesh", "ncbi gene", "ncbi taxonomy"]
_IN_CHARACTERS = f'<infon key="offsets">{CHARACTERS}</infon>'
_Node = dict[str, Any]


class _Piece(NamedTuple):
    """A passage or sentence: its offset in the file, and its start in our text."""

    offset: int
    start: int
    text: str


def recognises(source: InputFile) -> bool:
    if source.head.startswith("<"):
        return bool(re.search(r"<collection[\s>/]|<passage[\s>]", source.head))
    marks = r'(?<!\\)"passages"\s*:|"documents"\s*:\s*\[\s*\]'
    return source.head.startswith(("{", "[")) and bool(re.search(marks, source.head))


def _node(source: InputFile, element: Element) -> _Node:
    node: _Node = {"infons": {}, "line": element.sourceline, **element.attrib}
    for child in element.iterchildren("{*}*"):
        tag = child.tag.rpartition("}")[2]
        if tag in ("passage", "sentence", "annotation", "location"):
            node.setdefault(f"{tag}s", []).append(_node(source, child))
            continue
        text = child.text or ""
        for inner in child:
            is_element = isinstance(inner.tag, str)
            text += "".join(inner.itertext()) if is_element else entity_text(source, inner)
            text += inner.tail or ""
        if tag == "infon":
            node["infons"][child.get("key", "")] = text
        else:
            node[tag] = text
    return node


def _infon(node: _Node, keys: list[str]) -> str:
    infons = {key.lower(): value for key, value in (node.get("infons") or {}).items()}
    return next((str(infons[key]).strip() for key in keys if infons.get(key) is not None), "")


def _listed(node: _Node, key: str) -> list[str]:
    """The names that one of nearner's infons lists."""
    names = value_from_text(written) if (written := _infon(node, [key])) else None
    return [str(name) for name in names] if isinstance(names, list) else []


def _take_attributes(note: _Node) -> dict[str, Any]:
    """Remove the infons that are listed as attributes. Of other tools' infons, only flags are."""
    names = _listed(note, ATTRIBUTES_INFON)
    taken = {name: note["infons"].pop(name, None) for name in names}
    taken |= {flag: True for flag in FLAGS if _infon(note, [flag]).lower() == "true"}
    return plain_attributes(
        {name: value_from_text(v) if isinstance(v, str) else v for name, v in taken.items()}
    )


def _parts(document: _Node) -> Iterator[tuple[_Node, _Node]]:
    """Each passage, and each of its sentences, beside the passage."""
    for passage in document["passages"]:
        yield passage, passage
        for sentence in passage.get("sentences") or []:
            yield passage, sentence


def _id(document: _Node) -> str:
    """A full text comes with its bare PMC number, which would pass for another paper's PMID."""
    own = str(document.get("id") or "").strip()
    front: _Node = next(iter(document["passages"]), {})
    pmcid = str(document.get("pmcid") or _infon(front, ["article-id_pmc"]))
    if own.isdigit() and own == pmcid.removeprefix("PMC"):
        return str(document.get("pmid") or _infon(front, ["article-id_pmid"]) or f"PMC{own}")
    return own


def _join(document: _Node) -> tuple[Record, list[_Piece]]:
    record = Record(_id(document), "")
    record.deleted = _infon(document, ["deleted"]) == "true"
    pieces: list[_Piece] = []
    texts: list[str] = []
    length = 0
    for passage, part in _parts(document):
        if not part.get("text") or (part is not passage and passage.get("text")):
            continue
        if texts:
            # After the title, a line end keeps a heading apart from its paragraph.
            texts.append("\n" if part is passage and length != record.title_end else " ")
            length += 1
        pieces.append(_Piece(int(part["offset"]), length, part["text"]))
        texts.append(part["text"])
        length += len(part["text"])
        is_title = _infon(passage, ["type"]).lower() in ("title", "front")
        if is_title and passage is document["passages"][0]:
            record.title_end = length
    record.text = "".join(texts)
    return record, sorted(pieces)


def _spans(note: _Node, pieces: list[_Piece], places: list[Callable[[int], int]]) -> Spans:
    """`places` has, for each piece, the function from its offsets to its characters."""
    spans = []
    for location in note["locations"]:
        offset, length = int(location["offset"]), int(location["length"])
        number = max(bisect_right(pieces, offset, key=lambda piece: piece.offset) - 1, 0)
        piece, place = pieces[number], places[number]
        start, end = place(offset - piece.offset), place(offset - piece.offset + length)
        spans.append((piece.start + start, piece.start + end))
    return spans


def _concept(note: _Node) -> str | None:
    """Corpora name this infon in many ways, such as "NCBI Gene identifier"."""
    names = [key.lower() for key in note.get("infons") or {}]
    others = [name for name in names if re.search(r"identifier|^(omim|cui|umls)$", name)]
    return next(filter(None, (concept_id(_infon(note, [key])) for key in _ID_KEYS + others)), None)


def _add_mentions(source: InputFile, document: _Node, record: Record, pieces: list[_Piece]) -> None:
    holders = [document, *(part for _, part in _parts(document))]
    # An annotation with no location speaks of the document as a whole.
    notes = [n for part in holders for n in part.get("annotations") or [] if n.get("locations")]
    # BioC counts UTF-8 bytes, but many tools count characters or UTF-16 units.
    units = [CHARACTERS, BYTES] if _IN_CHARACTERS in source.head[:1000] else [BYTES, CHARACTERS]
    readings = {}
    for unit in [CHARACTERS] if record.text.isascii() else [*units, UTF16]:
        places = [to_characters(piece.text, unit) for piece in pieces]
        readings[unit] = [_spans(note, pieces, places) for note in notes]
    quotes = [note.get("text") for note in notes]
    chosen = best_reading(source, document["line"], record.text, readings, quotes)
    record.layers = {name: [] for name in _listed(document, LAYERS_INFON)}
    for note, spans in zip(notes, chosen, strict=True):
        line = note.get("line", document["line"])
        attributes = _take_attributes(note)
        if not (label := _infon(note, _LABEL_KEYS)):
            raise source.error(line, f"an annotation of {shown(record.id)} has no 'type' infon")
        start, end = locate(source, record.text, spans, note.get("text"), line)
        written = _infon(note, ["confidence"])
        confidence = float(written) if re.fullmatch(r"0(\.\d*)?|1(\.0*)?", written) else None
        layer = _infon(note, [LAYER_MARK])
        mentions = record.layers.setdefault(layer, []) if layer else record.mentions
        mentions.append(Mention(start, end, label, _concept(note), confidence, attributes))


def _records(source: InputFile, line: int, document: _Node) -> Items:
    try:
        document = {**document, "line": line}
        record, pieces = _join(document)
        if source.with_mentions:
            _add_mentions(source, document, record, pieces)
        kept = kept_details(_infon(document, [TOOLS_KEY]))
        restore_details(record, {**kept, "domain": _infon(document, ["domain"])})
        yield record
    except NearnerError as error:
        yield error if isinstance(error, InputError) else source.error(line, str(error))
    except KeyError as error:
        yield source.error(line, f"this BioC document lacks a field: {error}")
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        cause = f"a passage or annotation lacks its text or a whole-number offset ({error})"
        yield source.error(line, cause)


def read(source: InputFile) -> Items:
    def of_element(element: Element) -> Items:
        return _records(source, element.sourceline, {"passages": [], **_node(source, element)})

    if source.head.startswith("<"):
        return xml_stream.records(source, ["document"], of_element)
    documents = json_documents(source, ["documents", "PubTator3"])
    return (item for line, document in documents for item in _records(source, line, document))

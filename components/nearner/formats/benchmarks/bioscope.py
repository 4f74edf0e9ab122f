"""BioScope (Vincze et al. 2008): sentences with the scopes of negation and speculation."""

from __future__ import annotations

from pathlib import Path

from lxml import etree

from nearner.formats.record import Mention, Record
from nearner.formats.xml_stream import Element


def _gather(element: Element, kinds: dict[str, str], record: Record) -> None:
    start = len(record.text)
    record.text += element.text or ""
    for child in element:
        _gather(child, kinds, record)
        record.text += child.tail or ""
    if element.tag == "xcope" and (kind := kinds.get(element.get("id", ""))):
        record.mentions.append(Mention(start, len(record.text), kind))


def _sentence(element: Element) -> Record:
    record = Record(element.get("id", ""), "")
    kinds = {cue.get("ref", ""): cue.get("type", "") for cue in element.iter("cue")}
    _gather(element, kinds, record)
    return record


def read_bioscope(path: Path) -> list[list[Record]]:
    """Each document's sentences. Their mentions are scopes, "negation" or "speculation"."""
    root = etree.parse(path, etree.XMLParser(resolve_entities=False)).getroot()
    return [list(map(_sentence, document.iter("sentence"))) for document in root.iter("Document")]

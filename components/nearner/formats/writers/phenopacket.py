"""GA4GH Phenopackets, version 2, as JSON: the phenotypes of each document, as one patient's."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import IO, Any

import nearner
from nearner.files.errors import NearnerError
from nearner.formats.attributes import flags_of
from nearner.formats.input_file import shown
from nearner.formats.record import PHENOTYPES, Mention, Record
from nearner.formats.writers import json_folder
from nearner.formats.writers.base import Expected, Writer, means_folder
from nearner.formats.writers.findings import findings
from nearner.formats.writers.jsonl import json_line
from nearner.formats.writers.safe import encodable, utf8
from nearner.formats.writers.spans import concept_name
from nearner.text.flags import FAMILY, UNCERTAIN

_OBO = "http://purl.obolibrary.org/obo/"
_TITLES = {"HP": "Human Phenotype Ontology", "MP": "Mammalian Phenotype Ontology"}
_CURIE = re.compile(r"[A-Za-z][\w.-]*:[\w.-]+", re.ASCII)

_Packet = dict[str, Any]


class Phenopackets(Writer):
    """A packet a line."""

    extensions = (".json",)
    holds_details = True  # They describe the text, which a packet does not have.
    needs_layers = (PHENOTYPES,)

    def holds_layer(self, name: str) -> bool:
        return name == PHENOTYPES

    def holds_attribute(self, name: str, value: Any) -> bool:
        return True

    def for_output(self, name: str | os.PathLike[str] | None) -> Writer:
        return _PacketFolder() if means_folder(name) else self

    def encode(self, record: Record, losses: Counter[str]) -> _Packet:
        if PHENOTYPES not in record.layers:
            cause = "has no list of phenotypes to make a phenopacket of"
            advice = "tag it with `nearner tag --phenotypes`, or `--to phenopacket`"
            raise NearnerError(f"document {shown(record.id)} {cause}; {advice}")
        features = [
            _feature(record.text, mention, is_excluded, losses)
            for mention, is_excluded in findings(record.text, _terms(record, losses))
        ]
        used = {feature["type"]["id"].partition(":")[0]: "" for feature in features}
        versions = used | dict(record.ontologies)
        if not (versions and all(versions.values())):
            losses["phenopackets that lack the ontology's version, as it is not known"] += 1
        packet_id = encodable(record.id)
        return {
            "id": packet_id,
            "subject": {"id": packet_id},
            "phenotypicFeatures": features,
            "metaData": {
                "createdBy": f"nearner {nearner.__version__}",
                "resources": [_resource(*pair) for pair in sorted(versions.items())],
                "phenopacketSchemaVersion": "2.0",
            },
        }

    def write(self, pieces: Iterable[_Packet], file: IO[bytes]) -> None:
        for packet in _dated(pieces):
            file.write(utf8(json_line(packet) + "\n"))


class _PacketFolder(Phenopackets):
    """A file for each packet, as the programs that read them want."""

    makes_folder = True

    def check(self, path: Path | None) -> None:
        assert path is not None
        json_folder.check(path)

    def save(self, pieces: Iterable[_Packet], path: Path | None, expected: Expected) -> None:
        assert path is not None
        texts = ((packet["id"], json.dumps(packet, indent=2) + "\n") for packet in _dated(pieces))
        json_folder.save(texts, path)


def _terms(record: Record, losses: Counter[str]) -> list[Mention]:
    terms = []
    for mention in record.layers[PHENOTYPES]:
        if not _CURIE.fullmatch(mention.kb_id or ""):
            losses["phenotypes left out, as they have no single id such as HP:0001250"] += 1
            continue
        if {UNCERTAIN, FAMILY}.intersection(flags_of(mention)):
            losses["mentions left out of phenopackets, as uncertain or a relative's"] += 1
        terms.append(mention)
    return terms


def _feature(text: str, mention: Mention, is_excluded: bool, losses: Counter[str]) -> _Packet:
    if not (label := concept_name(mention)):
        losses["phenotypes whose text stands for the term's name, which is not known"] += 1
        label = encodable(text[mention.start : mention.end])
    feature = {"type": {"id": mention.kb_id, "label": label}}
    return {**feature, "excluded": True} if is_excluded else feature


def _resource(prefix: str, version: str) -> dict[str, str]:
    return {
        "id": prefix.lower(),
        "name": _TITLES.get(prefix, prefix),
        "url": f"{_OBO}{prefix.lower()}.owl",
        "version": version,
        "namespacePrefix": prefix,
        "iriPrefix": f"{_OBO}{prefix}_",
    }


def _dated(packets: Iterable[_Packet]) -> Iterator[_Packet]:
    """All get one time, whichever worker made them."""
    created = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
    for packet in packets:
        yield {**packet, "metaData": {"created": created, **packet["metaData"]}}

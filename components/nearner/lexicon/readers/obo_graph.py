"""OBO Graph JSON, such as hp.json. It is streamed, as its definitions and axioms are most of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import ijson

from nearner.files.errors import InputError
from nearner.lexicon.entry import xref
from nearner.lexicon.readers.ontology import Concept, Ontology
from nearner.lexicon.source import TermFile
from nearner.lexicon.term import NAME

_IRI = re.compile(r"https?://.*/(?:([A-Za-z][\w]*?)_([\w.-]+))")
#: By the end of a property's IRI, the link that its value is.
_PROPERTIES = {"hasAlternativeId": "alt_id", "IAO_0100001": "replaced_by"}
_PROPERTIES |= {"UBPROP_0000007": "adjective"}
_NO_CLASS = ("PROPERTY", "INDIVIDUAL")
_IS_A = ("is_a", "subClassOf", "rdfs:subClassOf")


def recognises(head: list[str]) -> bool:
    start = "".join(line[:5000] for line in head)
    return start.lstrip().startswith("{") and bool(re.search(r'"graphs"\s*:\s*\[', start))


def _items(file: TermFile, path: str) -> Iterator[Any]:
    blocks = map(str.encode, filter(None, file.chunks()))
    return ijson.items(SimpleNamespace(read=lambda size: next(blocks, b"") if size else b""), path)


def _id(iri: str) -> str:
    """As OBO text has it: HP:0000118 for http://purl.obolibrary.org/obo/HP_0000118."""
    found = _IRI.fullmatch(iri)
    return f"{found[1]}:{found[2]}" if found else iri


def _concept(node: dict[str, Any]) -> Concept:
    meta = node.get("meta") or {}
    concept = Concept(_id(node["id"]), bool(meta.get("deprecated")))
    concept.terms += [(node["lbl"].strip(), NAME)] if node.get("lbl") else []
    for synonym in meta.get("synonyms") or []:
        is_exact = synonym.get("pred", "").endswith("hasExactSynonym")
        concept.add_synonym(synonym["val"].strip(), is_exact, synonym.get("synonymType") or "")
    others = (other["val"] for other in meta.get("xrefs") or [])
    concept.links["xref"] = [xref(other) for other in others if re.match(r"[\w.-]+:[^/\s]", other)]
    for value in meta.get("basicPropertyValues") or []:
        if link := _PROPERTIES.get(re.split("[#/]", value["pred"])[-1]):
            concept.links[link].append(_id(value["val"]))
    return concept


def parse(file: TermFile) -> Ontology:
    try:
        nodes = _items(file, "graphs.item.nodes.item")
        concepts = [_concept(node) for node in nodes if node.get("type") not in _NO_CLASS]
        by_id = {concept.id: concept for concept in concepts}
        for edge in _items(file, "graphs.item.edges.item"):
            if edge["pred"] in _IS_A and (child := by_id.get(_id(edge["sub"]))):
                child.links["is_a"].append(_id(edge["obj"]))
        name = re.search(r"/obo/([A-Za-z]+)[./]", next(_items(file, "graphs.item.id"), ""))
    except ijson.JSONError as error:
        detail = str(error).partition("\n")[0]
        raise InputError(file.name, None, f"not valid JSON, or cut short ({detail})") from error
    except (KeyError, TypeError, AttributeError) as error:
        cause = f"a node or an edge is not as OBO Graph JSON has them ({error!r})"
        raise InputError(file.name, None, cause) from error
    return Ontology(name[1].lower() if name else "", concepts)
